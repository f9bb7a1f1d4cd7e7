package server_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// goldenRequests names each golden file, with the route and any POST body that must give it.
var goldenRequests = []struct{ file, route, body string }{
	{"stream.json", "stream?id=work", ""},
	{"outline.json", "outline?id=work", ""},
	{"entry.json", "entry?id=work&i=1", ""},
	{"preview.json", "entry?id=work&i=3&as=preview", ""},
	{"calls.json", "calls?id=work&plot=1", ""},
	{"calls-fork.json", "calls?id=retry", ""},
	{"calls-peer.json", "calls?id=compaction-mid-turn", ""},
	{"family.json", "family?id=retry", ""},
	{"call.json", "call?id=retry&message=a2", ""},
	{"request.json", "request?id=work&seq=3", ""},
	{"seen.json", "seen?id=work&seq=3", ""},
	{"cache.json", "cache?id=work&seq=5", ""},
	{"pruning.json", "compaction?id=work&seq=4", ""},
	{"compaction.json", "compaction?id=work&seq=7", ""},
	{"diff.json", "diff?id=work&seq=7&from=3", ""},
	{"compare.json", "compare?id=retry&seq=1", ""},
	{"search.json", "search?id=work&q=cart.js", ""},
	{"trace.json", "trace?id=work&seq=7&q=cart.js", ""},
	{"transcript.md", "export", `{"id":"work","all":true,"deliver":"reply"}`},
	{"transcript-zh.md", "export", `{"id":"tools","all":true,"deliver":"reply","lang":"zh"}`},
	{"payload.jsonl", "export", `{"id":"work","kind":"payload","all":true,"deliver":"reply"}`},
	{"report.html", "export", `{"id":"work","kind":"html","all":true,"deliver":"reply"}`},
	{"traces.jsonl", "export", `{"id":"work","kind":"otlp","all":true,"content":true,"deliver":"reply"}`},
	{"latest.md", "latest", `{"id":"compaction-mid-turn","deliver":"reply"}`},
}

func TestGolden(t *testing.T) {
	h := servertest.New(t)
	dumptest.CopyCases(t, h.Root)
	stageGoldenSessions(t, h)
	for _, request := range goldenRequests {
		t.Run(request.file, func(t *testing.T) {
			response := h.Do(request.route, request.body)
			if response.Code != http.StatusOK {
				t.Fatalf("status %d: %s", response.Code, response.Body)
			}
			got := steady(t, request.file, response.Body.Bytes())
			compareWithGolden(t, filepath.Join("testdata", "golden", request.file), got)
		})
	}
}

var (
	revisions = regexp.MustCompile(`"revision":"[^"]*"`)
	// The sessions are from January 2026, so a later time is that of the test's run.
	clock = regexp.MustCompile(`20(2[7-9]|[3-9]\d)-\d\d-\d\d[T ][\d:.]+Z?`)
)

// steady takes out what differs from run to run, and gives JSON a line for each value.
func steady(t *testing.T, file string, reply []byte) []byte {
	t.Helper()
	reply = revisions.ReplaceAll(reply, []byte(`"revision":""`))
	reply = clock.ReplaceAll(reply, []byte("NOW"))
	if filepath.Ext(file) != ".json" {
		return reply
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, reply, "", " "); err != nil {
		t.Fatal(err)
	}
	return indented.Bytes()
}

func compareWithGolden(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gotLines := strings.Split(string(got), "\n")
	wantLines := strings.Split(string(want), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d differs; -update accepts it\ngot  %.300s\nwant %.300s", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
}
