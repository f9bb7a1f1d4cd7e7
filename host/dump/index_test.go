package dump_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

var files = []string{dump.ObjectsFile, dump.RequestsFile, dump.ResponsesFile}

func places(d *dump.Dump) string {
	damage, _ := d.Damage()
	var list []string
	for _, place := range damage {
		list = append(list, fmt.Sprint(place.File, ":", place.Line))
	}
	return strings.Join(slices.Compact(list), " ")
}

func TestEveryCaseOfLLMDumpVerifies(t *testing.T) {
	for name, want := range map[string]struct {
		calls  int
		damage string
	}{
		"plain": {3, ""}, "tools": {3, ""}, "title-call-last": {2, ""}, "compaction-mid-turn": {6, ""},
		"rewritten-history": {5, ""}, "interrupted": {3, ""}, "unicode-and-numbers": {1, ""}, "large-top-field": {3, ""},
		"tool-result-blocks": {2, ""}, "torn-tail": {2, "requests.jsonl:3"}, "torn-then-appended": {5, "requests.jsonl:3"},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, filepath.Join(dt.Cases(), name))
			defer d.Close()
			wantSound(t, d, want.calls)
			if places(d) != want.damage {
				t.Errorf("damage at %q, want %q", places(d), want.damage)
			}
		})
	}
}

func TestFilesAsEditorsSaveThemReadLikeCleanOnes(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"BOM":              func(text string) string { return "\uFEFF" + text },
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"blank lines":      func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", "\n \t\n") },
		"no final newline": strings.TrimSpace,
		"spaces":           strings.NewReplacer(`":`, `": `, `,"`, `, "`).Replace,
		"unknown fields":   strings.NewReplacer("}\n", `,"later":{"h":[1]}}`+"\n").Replace,
		"other escapes":    strings.NewReplacer("prompt", `pr\u006fmpt`).Replace,
	} {
		t.Run(name, func(t *testing.T) {
			s := dt.NewSession(t, t.TempDir())
			history := s.Chat(3)
			for _, file := range files {
				s.Edit(file, func(lines []string) []string { return []string{edit(strings.Join(lines, "\n"))} })
			}
			s.Add(dt.Call{Messages: history})
			d := open(t, s.Dir)
			defer d.Close()
			wantSound(t, d, 4)
			if last := d.Calls[3]; places(d) != "" || last.Kept != 6 || !d.Calls[0].Answered() || !d.Calls[2].Answered() {
				t.Errorf("damage at %q; the next call keeps %d messages", places(d), last.Kept)
			}
		})
	}
}

func replaceLine(number int, with ...string) func([]string) []string {
	return func(lines []string) []string { return slices.Replace(lines, number-1, number, with...) }
}

func TestALostLineIsBridgedWhenTheHashProvesIt(t *testing.T) {
	for name, edit := range map[string]func([]string) []string{
		"noise": replaceLine(2, `{"at":"2026`), "null": replaceLine(2, "null"), "deleted": replaceLine(2),
		"too deep": replaceLine(2, strings.Repeat("[", 100_000)),
		"wrong count": func(lines []string) []string {
			return replaceLine(2, strings.Replace(lines[1], `"prefixLen":2`, `"prefixLen":1`, 1))(lines)
		},
		"absurd count": replaceLine(2, `{"seq":2,"prefixLen":2000000000,"suffix":[]}`),
	} {
		t.Run(name, func(t *testing.T) {
			s := dt.NewSession(t, t.TempDir())
			history := s.Chat(4)
			s.Edit(dump.RequestsFile, edit)
			d := open(t, s.Dir)
			defer d.Close()
			wantSound(t, d, 3)
			if places(d) != "requests.jsonl:2" || !slices.Equal(messagesOf(d, d.Calls[2]), history[:8]) {
				t.Errorf("damage at %q, messages %q", places(d), messagesOf(d, d.Calls[2]))
			}
		})
	}
}

func TestALostRewriteLeavesAGapAndNoInventedHistory(t *testing.T) {
	s := dt.NewSession(t, t.TempDir())
	history := s.Chat(3)
	rewritten := []string{history[0], dt.Context("compact-checkpoint", "summary"), history[5]}
	s.Add(dt.Call{Messages: rewritten}, dt.Call{Messages: append(rewritten, dt.User("next"))})
	s.Edit(dump.RequestsFile, replaceLine(4, "garbage"))

	d := open(t, s.Dir)
	defer d.Close()
	lost := dump.Placeholder(dump.ErrLost.Error())
	_, err := d.Request(d.Calls[3])
	if got := messagesOf(d, d.Calls[3]); !slices.Equal(got, []string{lost, lost, lost, dt.User("next")}) || !errors.Is(err, dump.ErrLost) {
		t.Errorf("got %q (%v)", got, err)
	}
	if places(d) != "requests.jsonl:4 requests.jsonl:5" {
		t.Errorf("damage at %q", places(d))
	}
}

func TestWritersWithoutALockAreToldApartByHash(t *testing.T) {
	mine, other := dt.NewSession(t, t.TempDir()), dt.NewSession(t, t.TempDir())
	mine.Chat(2)
	other.Add(dt.Call{Messages: []string{dt.System("Other."), dt.User("intruder")}})
	for _, file := range files {
		mine.Edit(file, func(lines []string) []string { return slices.Insert(lines, 1, readFile(t, other.Dir, file)) })
	}
	d := open(t, mine.Dir)
	defer d.Close()
	if got := strings.Join(messagesOf(d, d.Calls[2]), ""); strings.Contains(got, "intruder") || !strings.Contains(got, "prompt 2") || places(d) == "" {
		t.Errorf("got %s, damage at %q", got, places(d))
	}
}

func TestADamagedObjectCostsOnlyItself(t *testing.T) {
	for name, test := range map[string]struct {
		edit   func([]string) []string
		damage string
		err    string
	}{
		"missing": {replaceLine(2), "requests.jsonl:1", "missing"},
		"null":    {replaceLine(2, "null"), "objects.jsonl:2 requests.jsonl:1", "missing"},
		"edited": {func(lines []string) []string {
			return replaceLine(2, strings.Replace(lines[1], "prompt 1", "prompt X", 1))(lines)
		}, "objects.jsonl:2", "altered"},
		"torn, with the next glued on": {func(lines []string) []string {
			return slices.Replace(lines, 1, 3, lines[1][:70]+lines[2])
		}, "objects.jsonl:2 requests.jsonl:1", "missing"},
	} {
		t.Run(name, func(t *testing.T) {
			s := dt.NewSession(t, t.TempDir())
			history := s.Chat(2)
			s.Edit(dump.ObjectsFile, test.edit)
			d := open(t, s.Dir)
			defer d.Close()
			for i, object := range d.Calls[1].Messages(0) {
				if raw, err := d.Read(object); i == 1 && !strings.Contains(fmt.Sprint(err), test.err) || i != 1 && (raw != history[i] || err != nil) {
					t.Errorf("message %d is %s (%v)", i, raw, err)
				}
			}
			if places(d) != test.damage {
				t.Errorf("damage at %q, want %q", places(d), test.damage)
			}

			s.Add(dt.Call{Messages: history}) // the writer stores it again
			mended := open(t, s.Dir)
			defer mended.Close()
			wantSound(t, mended, 3)
		})
	}
}

func TestAResponseGluedToATornOneIsKept(t *testing.T) {
	s := dt.NewSession(t, t.TempDir())
	s.Chat(2)
	s.Edit(dump.ResponsesFile, func(lines []string) []string { return []string{lines[0][:80] + lines[1], ""} })
	d := open(t, s.Dir)
	defer d.Close()
	response, err := d.Response(d.Calls[1])
	if d.Calls[0].Answered() || err != nil || response.Blocks != "["+dt.Text("answer 2")+"]" || places(d) != "responses.jsonl:1" {
		t.Errorf("got %+v (%v), damage at %q", response, err, places(d))
	}
}

func TestALinePastTheLimitIsSkipped(t *testing.T) {
	s := dt.NewSession(t, t.TempDir())
	history := s.Chat(1)
	if err := os.Truncate(filepath.Join(s.Dir, dump.ObjectsFile), 2*dump.MaxLine+1<<20); err != nil { // sparse, and past Node's longest string
		t.Fatal(err)
	}
	s.Add(dt.Call{Messages: history})
	d := open(t, s.Dir)
	defer d.Close()
	wantSound(t, d, 2)
	if damage, _ := d.Damage(); len(damage) != 1 || damage[0].Line != 3 || damage[0].Reason.String() != dump.ErrLineTooLong.Error() {
		t.Errorf("damage %v", damage)
	}
}

// However the bytes arrive, an index that follows along ends as one that reads the finished files.
func TestFollowingGrowthMatchesReadingAtOnce(t *testing.T) {
	source := dt.NewSession(t, t.TempDir())
	source.Add(dt.Call{Messages: append(source.Chat(4), dt.Tool(strings.Repeat("long ", 60_000)))})
	proptest.Check(t, func(rt *rapid.T) {
		dir := t.TempDir()
		defer os.RemoveAll(dir)
		index := dump.NewIndex(dir)
		for _, file := range files {
			text := readFile(t, source.Dir, file)
			cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 0, 3).Draw(rt, "cuts")
			for _, cut := range append(slices.Sorted(slices.Values(cuts)), len(text)) {
				err := os.WriteFile(filepath.Join(dir, file), []byte(text[:cut]), private.FileMode)
				d, openErr := index.Open()
				if err = errors.Join(err, openErr); err != nil {
					rt.Fatal(err)
				}
				d.Close()
			}
		}
		d, _ := index.Open()
		defer d.Close()
		wantSound(rt, d, 5)
		if places(d) != "" || slices.ContainsFunc(d.Calls, func(c *dump.Call) bool { return !c.Answered() }) {
			rt.Fatalf("damage at %q, or a response is lost", places(d))
		}
	})
}

// Whatever is done to one place in the files, a request that reads without an error is the one that was sent.
func checkDamageInventsNothing(t dt.T, dir string, file, at, length int, noise string) {
	s := dt.NewSession(t, dir)
	history := s.Chat(3)
	s.Add(dt.Call{Messages: history[1:4]}, dt.Call{Messages: history[1:6]})
	sent := [][]string{history[:2], history[:4], history[:6], history[1:4], history[1:6]}
	s.Edit(files[file], func(lines []string) []string {
		text := strings.Join(lines, "\n")
		at %= len(text)
		return []string{text[:at] + noise + text[min(at+length, len(text)):]}
	})
	d := open(t, dir)
	defer d.Close()
	for _, call := range d.Calls {
		got := messagesOf(d, call)
		if _, err := d.Request(call); err == nil && !slices.ContainsFunc(sent, func(want []string) bool { return sameValues(got, want) }) {
			t.Fatal("seq", call.Seq, "reads as", got)
		}
	}
}

func sameValues(a, b []string) bool {
	return slices.EqualFunc(a, b, func(a, b string) bool {
		first, _ := dump.NewValue(a)
		second, _ := dump.NewValue(b)
		return first.Hash == second.Hash
	})
}

func TestDamageInventsNothing(outer *testing.T) {
	proptest.Check(outer, func(t *rapid.T) {
		dir := outer.TempDir()
		checkDamageInventsNothing(t, dir, rapid.IntRange(0, 2).Draw(t, "file"), rapid.IntRange(0, 3000).Draw(t, "at"),
			rapid.IntRange(0, 900).Draw(t, "length"), rapid.SampledFrom([]string{"", "\n", "1", `"`, "}\n", "\x00"}).Draw(t, "noise"))
	})
}

func FuzzDamage(f *testing.F) {
	f.Add(uint8(1), uint16(500), uint16(400), "")
	f.Fuzz(func(t *testing.T, file uint8, at, length uint16, noise string) {
		checkDamageInventsNothing(t, t.TempDir(), int(file)%len(files), int(at), int(length), noise)
	})
}

func TestOneReusedSeqCostsOnlyTheCallsAroundIt(t *testing.T) {
	s := dt.NewSession(t, t.TempDir())
	s.Chat(30)
	s.Edit(dump.RequestsFile, func(lines []string) []string { return slices.Insert(lines, 3, lines[1]) })
	s.Edit(dump.ObjectsFile, replaceLine(2)) // so that no request can be proved
	d := open(t, s.Dir)
	defer d.Close()
	for _, call := range d.Calls[5:] {
		if call.Kept != call.Count-2 {
			t.Fatalf("seq %d keeps %d of %d messages", call.Seq, call.Kept, call.Count)
		}
	}
}

func TestDamageIsListedUpToALimitAndCountedBeyond(t *testing.T) {
	s := dt.NewSession(t, t.TempDir())
	s.Chat(250)
	s.Edit(dump.ObjectsFile, func([]string) []string { return slices.Repeat([]string{"noise\n"}, 300) })
	d := open(t, s.Dir)
	defer d.Close()
	if listed, total := d.Damage(); len(listed) != 400 || total != 550 {
		t.Errorf("%d listed of %d", len(listed), total)
	}
}
