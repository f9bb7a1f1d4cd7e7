package export_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestNoExportHoldsASecret(t *testing.T) {
	f, made := newFixture(t), masktest.New(1)
	key, password := made.Key(), made.Random(masktest.Hex, 14)
	block, lines := made.PEM()
	f.Add(dumptest.Call{Reply: "it is " + password, Options: []string{"system", dumptest.Quote("for Acme")}, Messages: []string{
		dumptest.User(key + " or " + password),
		dumptest.Message("assistant", "model", reasoning(key), toolCall("bash", `{"command":`+dumptest.Quote("echo\n"+key+"\n"+block)+"}")),
		dumptest.Tool(block + "\nDB_PASSWORD=" + password + "\n" + key),
	}})
	f.title("acme " + key[:30])
	stored := must(os.ReadFile(filepath.Join(f.Dir, dump.ObjectsFile)))
	check := func(result *api.ExportResult) {
		content := string(must(os.ReadFile(result.Files[0])))
		everything := content + string(must(json.Marshal(result)))
		for _, secret := range append(lines, key[:12], password, "Acme", "acme") {
			if strings.Contains(everything, secret) {
				t.Errorf("%s is in %s", secret, everything)
			}
		}
		if result.Masking.Values != 4 || strings.Count(content, "[MASKED:api-key-1]") != 4 || strings.Count(content, "[MASKED:private-key-1]") != 2 {
			t.Errorf("%+v\n%s", result.Masking, content)
		}
		if strings.HasSuffix(result.Files[0], ".json") && !json.Valid([]byte(content)) {
			t.Errorf("not JSON: %s", content)
		}
	}
	for _, format := range []string{"md", "json"} {
		f.prefs(`{"export":{"format":"` + format + `"},"sharing":{"reasoning":true,"terms":["acme"]}}`)
		check(f.save(f.Latest(all("s", ""))))
	}
	check(f.save(f.Entries(all("s", "transcript"))))
	check(f.save(f.Entries(all("s", "payload"))))
	check(f.save(f.Entries(all("s", "payload")))) // without a rehearsal of its own

	exact, result := f.stream(f.Entries(&api.ExportRequest{ID: "s", All: true, Mask: new(false)}))
	if !strings.Contains(exact, block) || result.Masking.On || string(must(os.ReadFile(filepath.Join(f.Dir, dump.ObjectsFile)))) != string(stored) {
		t.Error("the exact copy or the dump was changed")
	}
}

func TestAPasswordIsKnownFromEntriesThatAreNotExported(t *testing.T) {
	f, password := newFixture(t), masktest.New(1).Random(masktest.Hex, 14)
	f.Add(dumptest.Call{Messages: []string{dumptest.Assistant("DB_PASSWORD=" + password), dumptest.User("log in")}, Reply: "with " + password})
	turn, _ := f.stream(f.Latest(all("s", "")))
	reply, result := f.stream(f.Entries(&api.ExportRequest{ID: "s", Ranges: [][2]int{{2, 2}}}))
	if strings.Count(turn+reply, "with [MASKED:password-1]") != 2 || result.Masking.Places != 1 {
		t.Error(turn, reply)
	}
}

func TestTermsThatCannotBeReadStopAMaskedExport(t *testing.T) {
	f := newFixture(t)
	f.prefs(`{"sharing":{"terms":["acme",]}}`)
	if _, err := f.Entries(all("plain", "")); !errors.Is(err, settings.ErrTermsUnreadable) {
		t.Errorf("got %v", err)
	}
	f.prefs(`{"export":`)
	if _, result := f.stream(f.Entries(all("plain", ""))); !strings.Contains(result.Warning.String(), "ui.json cannot be parsed") {
		t.Errorf("%+v", result)
	}
}

func TestFileNames(t *testing.T) {
	for title, want := range map[string]string{
		"Fix: a/b  标题?": "Fix_a_b_标题", "CON": "CON", "nul.txt": "nul_txt", "a:b/c?": "a_b_c", "x.": "x.", "../..": "s", "-rf\x00\u202e.x": "rf_.x",
		strings.Repeat("字", 200): strings.Repeat("字", 60), "a" + strings.Repeat("😀", 40): "a" + strings.Repeat("😀", 29),
	} {
		f := newFixture(t)
		f.Chat(1)
		f.title(title)
		for _, number := range []string{"", "-1", "-2"} {
			path := f.save(f.Entries(all("s", ""))).Files[0]
			if !regexp.MustCompile("^" + regexp.QuoteMeta(filepath.Join(f.exports, want)) + `_transcript_\d{8}-\d{6}` + number + `\.md$`).MatchString(path) {
				t.Errorf("%q gives %s", title, path)
			}
			if file, folder := must(os.Stat(path)).Mode().Perm(), must(os.Stat(f.exports)).Mode().Perm(); file != 0o600 || folder != 0o700 {
				t.Errorf("modes %o and %o", file, folder)
			}
		}
	}
}

// long adds segments that each fill several batches.
func (f *fixture) long() {
	for _, letter := range "abcdefghijkl" {
		f.Add(dumptest.Call{Messages: []string{dumptest.User(strings.Repeat(string(letter), 300<<10))}})
	}
}

func TestProgressRisesToItsTotalAndBatchesKeepTheirOrder(t *testing.T) {
	f := newFixture(t)
	f.long()
	x := must(f.Entries(all("s", "")))
	var last, whole int64
	x.Progress = func(done, total int64) {
		if done <= last || done > total {
			t.Errorf("%d of %d after %d", done, total, last)
		}
		last, whole = done, total
	}
	got, _ := f.stream(x, nil)
	order := ""
	for _, fence := range strings.Split(got, "```text\n")[1:] {
		order += fence[:1]
	}
	if last == 0 || last != whole || order != "abcdefghijkl" {
		t.Errorf("ended at %d of %d, in the order %s", last, whole, order)
	}
}

func TestACancelledExportLeavesNothing(t *testing.T) {
	f := newFixture(t)
	f.long()
	for _, kind := range []string{"transcript", "payload"} {
		x := must(f.Entries(&api.ExportRequest{ID: "s", All: true, Kind: kind, Mask: new(false)}))
		ctx, cancel := context.WithCancel(t.Context())
		x.Progress = func(int64, int64) { cancel() }
		if _, err := x.Save(ctx, f.exports); !errors.Is(err, context.Canceled) || len(must(os.ReadDir(f.exports))) > 0 {
			t.Errorf("%s: %v, leaving %v", kind, err, must(os.ReadDir(f.exports)))
		}
		cancel()
		x.Close()
	}
}

func TestAWriterThatFailsEndsTheExport(t *testing.T) {
	f := newFixture(t)
	f.long()
	x := must(f.Entries(all("s", "")))
	defer x.Close()
	r, w := io.Pipe()
	r.Close()
	if _, err := x.Stream(t.Context(), w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestOldDraftsAreCleared(t *testing.T) {
	f := newFixture(t)
	kept, old := f.save(f.Entries(all("plain", ""))).Files[0], time.Now().Add(-2*time.Hour)
	draft := filepath.Join(f.exports, ".dsh-retake-draft-1")
	if err := errors.Join(os.WriteFile(draft, nil, 0o600), os.Chtimes(draft, old, old), os.Chtimes(kept, old, old)); err != nil {
		t.Fatal(err)
	}
	f.save(f.Entries(all("plain", "")))
	if left := must(os.ReadDir(f.exports)); len(left) != 2 || strings.HasPrefix(left[0].Name(), ".") {
		t.Error(left)
	}
}
