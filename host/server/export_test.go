package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestAnExportIsReviewedSentOrSaved(t *testing.T) {
	h := servertest.New(t)
	h.Session("s").Chat(2)
	review := servertest.Call[api.ExportResult](h, http.StatusOK, "export", `{"id":"s","all":true,"deliver":"review"}`)
	sent := h.Do("export", `{"id":"s","all":true,"deliver":"reply","job":"j"}`)
	if _, err := os.Stat(filepath.Join(h.Home, "exports")); err == nil {
		t.Error("something was written")
	}
	if progress := servertest.Get[api.Progress[api.ExportResult]](h, "progress?job=j"); progress.Total == 0 || progress.Done != progress.Total || progress.Result.Entries != 5 {
		t.Errorf("%+v", progress)
	}
	saved := servertest.Call[api.ExportResult](h, http.StatusOK, "export", `{"id":"s","entries":[0,1,2,3,4]}`)
	if fileText(saved.Files[0]) != sent.Body.String() || review.TotalBytes != int64(sent.Body.Len()) || saved.Files[0] != filepath.Join(saved.Folder, review.Files[0]) {
		t.Errorf("%+v\n%+v\n%s", review, saved, sent.Body)
	}
	if header := sent.Header().Get("Content-Disposition"); header != "attachment; filename="+review.Files[0] {
		t.Error(header)
	}
	latest := servertest.Call[api.ExportResult](h, http.StatusOK, "latest", `{"id":"s"}`)
	if latest.Messages != 2 || latest.Bytes != int64(len(fileText(latest.File))) || !strings.Contains(latest.File, "s_latest_") {
		t.Errorf("%+v", latest.TurnResult)
	}
}

func TestAnExportTellsItsSizeBeforeItIsWritten(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	var history []string
	for n := range 20 {
		history = append(history, dumptest.User(strings.Repeat("word ", 2000+n)))
		s.Add(dumptest.Call{Messages: history})
	}
	for _, kind := range []string{"transcript", "html", "json", "payload", "otlp"} {
		request := `{"id":"s","all":true,"content":true,"kind":"` + kind + `","deliver":`
		estimate := servertest.Call[api.ExportEstimate](h, http.StatusOK, "export", request+`"estimate"}`)
		sent := h.Do("export", request+`"reply"}`)
		if ratio := float64(estimate.Bytes) / float64(sent.Body.Len()); ratio < 0.8 || ratio > 1.25 {
			t.Errorf("%s: estimated %d, wrote %d", kind, estimate.Bytes, sent.Body.Len())
		}
		if header := sent.Header().Get(api.EstimateHeader); header != strconv.FormatInt(estimate.Bytes, 10) {
			t.Errorf("%s: the header says %s, the estimate %d", kind, header, estimate.Bytes)
		}
	}
	if _, err := os.Stat(filepath.Join(h.Home, "exports")); err == nil {
		t.Error("something was written")
	}
}

func TestExportFailures(t *testing.T) {
	h := servertest.New(t)
	dumptest.CopyCases(t, h.Root)
	putFile(t, "", h.Home, "exports")
	servertest.Call[api.Reply](h, http.StatusOK, "cancel", `{"job":"early"}`)
	for _, c := range []struct {
		route, body string
		status      int
		code        string
	}{
		{"export", `{"id":"..","all":true}`, 400, "BAD_REQUEST"},
		{"export", `{"id":"plain"}`, 400, "BAD_REQUEST"},
		{"export", `{"id":"plain","all":true,"mask":"no"}`, 400, "BAD_REQUEST"},
		{"export", `{"id":"plain","all":true,"deliver":"mail"}`, 400, "BAD_REQUEST"},
		{"export", `{"id":"none","all":true}`, 404, "NOT_FOUND"},
		{"export", `{"id":"plain","all":true,"job":"early"}`, 409, api.CodeCancelled},
		{"export", `{"id":"plain","all":true}`, 500, "WRITE"},
		{"latest", `{}`, 400, "BAD_REQUEST"},
		{"latest", `{"id":"none"}`, 404, api.CodeNoDump},
		{"latest", `{"id":"rewritten-history"}`, 409, api.CodeFork},
	} {
		if got := servertest.Call[api.Reply](h, c.status, c.route, c.body); got.Code != c.code || got.Error == "" {
			t.Errorf("%s %s: %+v", c.route, c.body, got)
		}
	}
}
