package capture_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/capture"
	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/settings"
)

// step is a record for the host, or something to do between two.
type step any

func record(head string, parts ...string) string {
	return strings.Join(append([]string{fmt.Sprintf(`{%s,"parts":%d}`, head, len(parts))}, parts...), "\n") + "\n"
}

// begin starts a conversation call that keeps some messages of the last and adds others.
func begin(id string, kept int, added ...string) string {
	head := fmt.Sprintf(`"type":"call","id":%q,"session":"s","at":1767225600000,"base":true,"meta":{"workspace":"/w"},`+
		`"fields":[{"key":"model"}],"messages":[[0,%d],[-1,%d]]`, id, kept, len(added))
	return record(head, append([]string{`"m"`}, added...)...)
}

// chunks is a batch of the call "1".
func chunks(list ...string) string {
	return record(`"type":"chunks","id":"1"`, "["+strings.Join(list, ",")+"]")
}

func end(id string) string {
	return record(fmt.Sprintf(`"type":"end","id":%q,"ms":40.4,"firstTokenMs":7`, id))
}

// run plays steps to a new host over home until its input ends, and returns each acknowledgement's error.
func run(t *testing.T, home string, steps ...step) (acks []string) {
	t.Helper()
	var in strings.Builder
	var out bytes.Buffer
	var actions []func()
	for _, s := range steps {
		if action, ok := s.(func()); ok {
			actions, s = append(actions, action), record(`"type":"act"`)
		}
		fmt.Fprint(&in, s)
	}
	l := link.New(&out)
	l.Handle("act", func(*link.Record) error {
		l.Wait()
		actions[0]()
		actions = actions[1:]
		return nil
	})
	c := capture.Attach(l, library.New(settings.New(home)))
	if err := l.Serve(strings.NewReader(in.String()), 1<<16); err != nil {
		t.Fatal(err)
	}
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(&out); decoder.More(); {
		var ack struct{ Error string }
		if err := decoder.Decode(&ack); err != nil {
			t.Fatal(err)
		}
		acks = append(acks, ack.Error)
	}
	return acks
}

// stored reads the session's dump under root, and checks every hash.
func stored(t *testing.T, root ...string) *dump.Dump {
	t.Helper()
	d, err := dump.NewIndex(filepath.Join(append(root, "s")...)).Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	for _, call := range d.Calls {
		if err := new(dump.Verifier).Verify(d, call); err != nil || !call.Answered() {
			t.Fatalf("seq %d: %v, answered %t", call.Seq, err, call.Answered())
		}
	}
	return d
}

func counts(d *dump.Dump) string {
	var list []int
	for _, call := range d.Calls {
		list = append(list, call.Count)
	}
	return fmt.Sprint(list)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAReplyIsKeptAsDSHKeepsIt(t *testing.T) {
	const (
		thinking = `{"type":"reasoning-delta","index":0,"text":" "}`
		text     = `{"type":"text-delta","index":1,"text":"a\ud83d"},{"type":"text-delta","index":1,"text":"\ude00"}`
		call     = `{"type":"tool-call-delta","index":2,"id":"c","name":"ls","text":"{"},{"type":"tool-call-delta","index":2,"argumentsDelta":"}"}`

		keptThinking = `{"type":"reasoning","text":" "}`
		keptText     = `{"type":"text","text":"a😀"}`
		keptCall     = `{"type":"tool-call","id":"c","name":"ls","arguments":"{}"}`
	)
	finish := func(kind string) string { return `{"type":"finish","reason":{"kind":"` + kind + `"}}` }
	for name, test := range map[string]struct {
		last, blocks string
		interrupted  bool
	}{
		"finished":      {finish("tool-calls"), keptThinking + "," + keptText + "," + keptCall, false},
		"out of tokens": {finish("max-tokens"), keptThinking + "," + keptText, false},
		"failed":        {finish("error"), keptText, true},
		"aborted":       {finish("aborted"), keptText, true},
		"abandoned":     {"null", keptText, true},
		"closed blocks": {`{"type":"block-end","index":1,"block":{"type":"text","text":"final","sig":1}},` + text + "," + finish("max-tokens"), keptThinking + `,{"type":"text","text":"final","sig":1}`, false},
	} {
		home := t.TempDir()
		run(t, home, begin("1", 0, dt.User("hi")), chunks(thinking, text), chunks(call, `{"type":"usage","usage":{"outputTokens":2}}`, test.last), end("1"))
		d := stored(t, home, "llm-dumps")
		got, _ := d.Response(d.Calls[0])
		if got.Blocks != "["+test.blocks+"]" || got.Interrupted != test.interrupted || got.Usage != `{"outputTokens":2}` || got.Ms != 40 || *got.FirstTokenMs != 7 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAThrownErrorIsKept(t *testing.T) {
	home := t.TempDir()
	run(t, home, begin("1", 0), record(`"type":"end","id":"1","thrown":{"message":"no adapter","code":"E"}`))
	d := stored(t, home, "llm-dumps")
	if got, _ := d.Response(d.Calls[0]); got.Failure() != "no adapter" || !got.Interrupted || got.Usage != "" || got.FirstTokenMs != nil {
		t.Errorf("got %+v", got)
	}
}

func TestAStreamIsStoredWhenDSHDiesInIt(t *testing.T) {
	home := t.TempDir()
	run(t, home, begin("1", 0), chunks(`{"type":"text-delta","index":0,"text":"half"}`), `{"type":"chunks","id":"1","par`)
	d := stored(t, home, "llm-dumps")
	if got, _ := d.Response(d.Calls[0]); got.Blocks != "["+dt.Text("half")+"]" || got.Reason != "null" || !got.Interrupted {
		t.Errorf("got %+v", got)
	}
}

func TestASideCallDoesNotBecomeTheBase(t *testing.T) {
	home := t.TempDir()
	side := record(`"type":"call","id":"t","session":"s","fields":[{"key":"model","same":true},{"key":"purpose"}],"messages":[[1,1]]`, `"title"`)
	run(t, home, begin("1", 0, dt.User("a"), dt.User("b")), side, end("1"), begin("2", 2, dt.User("c")), end("2"), end("t"))
	if d := stored(t, home, "llm-dumps"); counts(d) != "[2 1 3]" || d.Calls[1].Purpose != "title" || d.Calls[1].Model != "m" {
		t.Errorf("got %s", counts(d))
	}
}

func TestANewHostStoresAResentCallOnce(t *testing.T) {
	home := t.TempDir()
	first := begin("1", 0, dt.User("a"))
	run(t, home, first, end("1"))
	acks := run(t, home, strings.Replace(first, `"base"`, `"resent":true,"base"`, 1), end("1"), begin("2", 1), end("2"))
	if d := stored(t, home, "llm-dumps"); counts(d) != "[1 1]" || fmt.Sprintf("%q", acks) != `["" ""]` {
		t.Errorf("got %s, acks %q", counts(d), acks)
	}
}

func TestANewOutputDirStartsWithTheWholeRequest(t *testing.T) {
	home, elsewhere := t.TempDir(), t.TempDir()
	move := func() {
		write(t, filepath.Join(home, "llm-dumps", "config.json"), "\uFEFF"+`{"outputDir":`+dt.Quote(elsewhere)+"}\r\n")
	}
	run(t, home, begin("1", 0, dt.User("a")), move, end("1"), begin("2", 1, dt.User("b")), end("2"))
	if before, after := counts(stored(t, home, "llm-dumps")), counts(stored(t, elsewhere)); before != "[1]" || after != "[2]" {
		t.Errorf("got %s and %s", before, after)
	}
}

func TestCaptureGoesOnAfterAnUnusableOrDeletedFolder(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "llm-dumps", "s")
	write(t, folder, "a file is in the way")
	remove := func() { _ = os.RemoveAll(folder) }
	acks := run(t, home, begin("1", 0, dt.User("a")), end("1"),
		begin("2", 1, dt.User("b")), remove, end("2"), // its request is written late
		begin("3", 2, dt.User("c")), remove, end("3"),
		begin("4", 3, dt.User("d")), end("4"))
	if !strings.Contains(acks[0], folder) || strings.Join(acks[1:], "") != "" || counts(stored(t, home, "llm-dumps")) != "[3 4]" {
		t.Errorf("acks %q, stored %s", acks, counts(stored(t, home, "llm-dumps")))
	}
}

func TestAValuePastALimitLosesOnlyTheCallsThatHoldIt(t *testing.T) {
	home := t.TempDir()
	acks := run(t, home, begin("1", 0, dt.User("a"), strings.Repeat("[", 1001)+strings.Repeat("]", 1001)), end("1"),
		begin("2", 1, dt.User(strings.Repeat("x", 1<<17))), end("2"), begin("3", 1, dt.User("b")), end("3"))
	if !strings.Contains(acks[0], "message 2: JSON nested") || !strings.Contains(acks[1], "message 2: the line is longer") || acks[2] != "" {
		t.Errorf("acks %q", acks)
	}
	if got := counts(stored(t, home, "llm-dumps")); got != "[2]" {
		t.Errorf("stored %s", got)
	}
}

func TestNothingIsWrittenWithCaptureOff(t *testing.T) {
	home := t.TempDir()
	config := filepath.Join(home, "llm-dumps", "config.json")
	write(t, config, `{"enabled":false}`)
	var whileOff error
	switchOn := func() {
		_, whileOff = os.Stat(filepath.Join(home, "llm-dumps", "s"))
		write(t, config, "{}")
	}
	run(t, home, begin("1", 0, dt.User("a")), record(`"type":"meta","session":"s","meta":{"title":"T"}`), switchOn, end("1"), begin("2", 1, dt.User("b")), end("2"))
	if got := counts(stored(t, home, "llm-dumps")); whileOff == nil || got != "[2]" {
		t.Errorf("while off: %v; stored %s", whileOff, got)
	}
}

func TestTheTitleFollowsDSH(t *testing.T) {
	home := t.TempDir()
	run(t, home, begin("1", 0), record(`"type":"meta","session":"s","meta":{"title":"Named","workspace":"/w"}`), end("1"), begin("2", 0), end("2"))
	if meta := library.New(settings.New(home)).Meta("s"); meta.Title != "Named" || meta.Workspace != "/w" {
		t.Errorf("got %+v", meta)
	}
}

func TestAFolderThatIsLostDuringACallComesBackWithItsWorkspace(t *testing.T) {
	home := t.TempDir()
	dir := filepath.Join(home, "llm-dumps", "s")
	run(t, home, begin("1", 0), func() { _ = os.RemoveAll(dir) }, end("1"))
	if meta := library.New(settings.New(home)).Meta("s"); meta.Workspace != "/w" {
		t.Errorf("got %+v", meta)
	}
}

// Whatever arrives, the host ends its link or goes on; it never panics or stores a wrong request.
func FuzzLink(f *testing.F) {
	f.Add(begin("1", 0, dt.User("a")) + chunks(`{"type":"text-delta","text":"x"}`) + end("1") + begin("2", 1) + begin("3", 5))
	f.Fuzz(func(t *testing.T, input string) {
		home := t.TempDir()
		l := link.New(new(bytes.Buffer))
		c := capture.Attach(l, library.New(settings.New(home)))
		_ = l.Serve(strings.NewReader(input), 1<<16)
		_ = c.Close()
		d, err := dump.NewIndex(filepath.Join(home, "llm-dumps", "s")).Open()
		if err != nil {
			t.Fatal(err)
		}
		defer d.Close()
		for _, call := range d.Calls {
			if err := new(dump.Verifier).Verify(d, call); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// DSH 0.2.2 and later record no parent, and the Node half knows it only until DSH restarts.
func TestAForkKeepsItsParentWhenDSHNoLongerNamesIt(t *testing.T) {
	home := t.TempDir()
	run(t, home, strings.Replace(begin("1", 0), `"workspace"`, `"parent":"p","workspace"`, 1), end("1"))
	run(t, home, begin("2", 0), end("2"))
	if meta := library.New(settings.New(home)).Meta("s"); meta.Parent != "p" {
		t.Errorf("got %+v", meta)
	}
}
