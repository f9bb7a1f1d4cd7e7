package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestEveryFormatIsMaskedUnlessAsked(t *testing.T) {
	h, key := newHome(t), masktest.New(1).Key()
	h.session("s", "Use "+key[:20], func(s *dumptest.Session) { s.Add(dumptest.Call{Messages: []string{dumptest.User("Use " + key)}}) })
	for format, ext := range map[string]string{"md": ".md", "payload": ".json", "html": ".html", "otlp --content": ".jsonl"} {
		h.run(0, "export s -o - -f "+format).has("Use [MASKED:", "1 value masked").lacks(key[:12])
		h.run(0, "export s -o - --no-mask -f "+format).has(key, "Masking is off")
		path := strings.TrimSpace(h.run(0, "export s -f "+format).lacks(key[:12]).out)
		if filepath.Dir(path) != filepath.Join(h.dir, "exports") || filepath.Ext(path) != ext || !strings.Contains(h.read(path), "[MASKED:") {
			t.Errorf("%s went to %s", format, path)
		}
	}
}

func TestALargeExportSaysItsSizeBeforeItSends(t *testing.T) {
	h := newHome(t)
	h.session("s", "", func(s *dumptest.Session) {
		s.Add(dumptest.Call{Messages: []string{dumptest.User(strings.Repeat("word ", 200_000))}})
		s.Edit(dump.RequestsFile, func(lines []string) []string { return slices.Repeat(lines[:1], 300) })
	})
	refusing := httptest.NewServer(http.NotFoundHandler())
	defer refusing.Close()
	h.run(0, "export s -f otlp --content --estimate").has("About 286.", "MB. Nothing was written")
	h.run(5, "export s -f otlp --content --no-mask --endpoint", refusing.URL).has("will be about 286.", "--new-only")
	h.run(0, "export s -o -").lacks("will be about")
}

func TestAnOutputFileIsNotOverwrittenUnlessAsked(t *testing.T) {
	h := newHome(t)
	s := h.chat("s", 2)
	path := h.write("out/kept.md", "mine")
	h.run(4, "export s -o", path).has("exists", "--force")
	h.run(4, "request s -o", path).has("exists")
	h.run(3, "export s --entries 1,99 --force -o", path).has("there is no message 99")
	if h.read(path) != "mine" {
		t.Error("it was overwritten")
	}
	result := decode[api.ExportResult](h.run(0, "export s --entries 3-4 --json --force -o", path))
	if text := h.read(path); strings.Contains(text, "prompt 1") || !strings.Contains(text, "answer 2") || result.Files[0] != path || result.TotalBytes != int64(len(text)) {
		t.Errorf("%+v\n%s", result, text)
	}
	h.run(0, "export s -o", filepath.Dir(path)).has("About_s_transcript")
	if info, _ := os.Stat(path); info.Mode().Perm() != private.FileMode {
		t.Error(info.Mode())
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 2 {
		t.Errorf("a draft is left: %v", files)
	}
	h.run(4, "export s -o", filepath.Join(h.dir, "none", "a.md")).has("a.md: no such file").lacks("draft")
	h.run(4, "export s --force -o", filepath.Join(s.Dir, dump.RequestsFile)).has("part of a dump")
	h.run(4, "export s --force -o", filepath.Join(s.Dir, "session.json")).has("part of a dump")
	maimed := h.chat("maimed", 1)
	h.check(os.Remove(filepath.Join(maimed.Dir, dump.RequestsFile)))
	h.run(4, "export s --force -o", filepath.Join(maimed.Dir, dump.ObjectsFile)).has("part of a dump")
	h.check(os.RemoveAll(maimed.Dir))
	link := filepath.Join(h.dir, "link.md")
	h.check(os.Symlink(filepath.Join(s.Dir, dump.ObjectsFile), link))
	h.run(4, "export s --force -o", link).has("part of a dump")
	h.run(0, "verify")
}

func TestTracesAreSentOnlyWhenAsked(t *testing.T) {
	h := newHome(t)
	h.chat("s", 3)
	var bodies, status atomic.Int32
	status.Store(http.StatusOK)
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bodies.Add(1); !strings.Contains(string(body), "my-team") || strings.Contains(string(body), "prompt 1") {
			t.Errorf("%q", body)
		}
		w.WriteHeader(int(status.Load()))
	}))
	defer store.Close()
	h.run(2, "export s -f otlp --send").has("no endpoint is named")
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", store.URL)
	t.Setenv("OTEL_SERVICE_NAME", "my-team")
	h.run(0, "export s -f otlp -o -").has(`"traceId"`)
	h.run(2, "export s -f otlp --endpoint", "").has("empty")
	h.run(2, "export s -f otlp --send -o x").has("either")
	if bodies.Load() != 0 {
		t.Fatal("something was sent")
	}
	h.run(0, "export s -f otlp --send").has(store.URL + "/v1/traces accepted 6 spans and rejected 0")
	status.Store(http.StatusBadRequest)
	h.run(5, "export s -f otlp --endpoint "+store.URL).has("accepted 0 spans and rejected 6", "400 Bad Request")
	status.Store(http.StatusUnauthorized)
	h.run(5, "export s -f otlp --send --json").has(`"ok":false`, "401 Unauthorized")
}
