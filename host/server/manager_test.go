package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func putFile(t *testing.T, content string, path ...string) string {
	t.Helper()
	file := filepath.Join(path...)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o700)); err != nil {
		t.Fatal(err)
	}
	return file
}

func fileText(path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		return err.Error()
	}
	return string(data)
}

func TestDeleteTouchesOnlyRealDumps(t *testing.T) {
	h := servertest.New(t)
	h.Session("real").Chat(1)
	h.Session("_hidden").Chat(1)
	outside := t.TempDir()
	kept := []string{
		putFile(t, "{}", outside, "requests.jsonl"), putFile(t, "{}", outside, "objects.jsonl"), putFile(t, "{}", h.Root, "ui.json"),
		putFile(t, "{}", h.Root, "photos", "a.txt"), putFile(t, "{}", h.Root, "project", "requests.jsonl"), putFile(t, "{}", h.Root, "project", "main.py"),
		putFile(t, "{}", h.Root, "batch", "requests.jsonl"), putFile(t, "{}", h.Root, "batch", "responses.jsonl"), putFile(t, "{}", h.Root, "batch", ".env"),
	}
	if err := errors.Join(os.Symlink(outside, filepath.Join(h.Root, "link")), os.Symlink(outside, filepath.Join(h.Root, "real", "link"))); err != nil {
		t.Fatal(err)
	}
	for id, status := range map[string]int{"": 400, ".": 400, "..": 400, "a/b": 400, "_hidden": 400, "ui.json": 404, "photos": 404, "project": 404, "batch": 404, "link": 404, "none": 404} {
		servertest.Call[api.Reply](h, status, "delete", fmt.Sprintf(`{"id":%q}`, id))
	}
	if got := servertest.Call[api.Deleted](h, http.StatusOK, "delete", `{"ids":[]}`); len(got.Sessions) != 1 {
		t.Errorf("an empty list: %+v", got)
	}
	got := servertest.Call[api.Deleted](h, http.StatusOK, "delete", `{"ids":["..","real","link"]}`)
	if !slices.Equal(got.Deleted, []string{"real"}) || len(got.Failed) != 2 || len(got.Sessions) != 0 {
		t.Errorf("%+v", got)
	}
	for _, path := range kept {
		if fileText(path) != "{}" {
			t.Errorf("%s is gone", path)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(h.Root, "_del*")); len(left) > 0 {
		t.Error(left)
	}
}

func TestDeleteByAgeAndCaptureAfterwards(t *testing.T) {
	h := servertest.New(t)
	h.Session("new").Chat(1)
	old, then := h.Session("old"), time.Now().AddDate(0, 0, -31)
	old.Chat(1)
	files, _ := filepath.Glob(filepath.Join(old.Dir, "*"))
	for _, file := range files {
		if err := os.Chtimes(file, then, then); err != nil {
			t.Fatal(err)
		}
	}
	servertest.Get[api.Stream](h, "stream?id=old")
	servertest.Call[api.Reply](h, http.StatusBadRequest, "delete", `{"olderThanDays":0}`)
	if got := servertest.Call[api.Deleted](h, http.StatusOK, "delete", `{"olderThanDays":30}`); !slices.Equal(got.Deleted, []string{"old"}) {
		t.Errorf("%+v", got)
	}
	old.Chat(2)
	if got := servertest.Get[api.Stream](h, "stream?id=old"); got.Total != 5 || got.DamageTotal > 0 {
		t.Errorf("%+v", got)
	}
}

func TestReveal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no opener to stand in for")
	}
	h, bin := servertest.New(t), t.TempDir()
	h.Session("s").Chat(1)
	t.Setenv("PATH", bin)
	if got := servertest.Call[api.Reply](h, http.StatusInternalServerError, "reveal", "{}"); !strings.Contains(got.Error, h.Root) {
		t.Errorf("without an opener: %+v", got)
	}
	for _, opener := range []string{"xdg-open", "open"} {
		putFile(t, "#!/bin/sh\nprintf %s \"$1\" > \"$PATH/opened\"\n", bin, opener)
	}
	for body, want := range map[string]string{"{}": h.Root, `{"id":"s"}`: filepath.Join(h.Root, "s"), `{"which":"exports"}`: filepath.Join(h.Home, "exports")} {
		got := servertest.Call[api.Revealed](h, http.StatusOK, "reveal", body)
		// The reply does not wait for an opener that is slow.
		for deadline := time.Now().Add(time.Minute); fileText(bin, "opened") != want && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
		}
		if got.Folder != want || fileText(bin, "opened") != want {
			t.Errorf("%s: %+v, opened %s", body, got, fileText(bin, "opened"))
		}
	}
	servertest.Call[api.Reply](h, http.StatusBadRequest, "reveal", `{"id":".."}`)
	servertest.Call[api.Reply](h, http.StatusNotFound, "reveal", `{"id":"none"}`)
}

func TestANewerFormatIsLoggedOnceAndStillRead(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	t.Setenv("DSH_LLM_DUMP_PACKAGE", putFile(t, `{"dsh":{"formatVersion":2}}`, t.TempDir(), "package.json"))
	h := servertest.New(t)
	h.Session("s").Chat(1)
	totals, overview := servertest.Get[api.Totals](h, "totals"), servertest.Get[api.Overview](h, "overview")
	if overview.Compatibility.Code != "NEWER" || len(overview.Sessions) != 1 || totals.Total != overview.Total || strings.Count(logged.String(), "format 2") != 1 {
		t.Errorf("%+v, logged %q", overview, logged.String())
	}
}

func TestWithoutDSHNoSessionIsCalledGone(t *testing.T) {
	if got := servertest.Call[api.Reply](servertest.New(t), http.StatusServiceUnavailable, "standings", ""); got.Code != "NO_DSH" {
		t.Errorf("%+v", got)
	}
}

func TestDeletingAPackedDumpEmptiesItsPack(t *testing.T) {
	h := servertest.New(t)
	h.Session("s").Chat(3)
	packed, err := h.Library.Store().Pack(t.Context(), []string{"s"}, time.Time{}, func(int64, int64) {})
	if err != nil || len(packed) != 1 {
		t.Fatal(packed, err)
	}
	servertest.Call[api.Deleted](h, http.StatusOK, "delete", `{"id":"s"}`)
	left, _ := filepath.Glob(filepath.Join(h.Root, "*", "[^.]*"))
	left = slices.DeleteFunc(left, func(file string) bool { return strings.HasSuffix(file, ".lock") })
	if len(left) > 0 {
		t.Error(left)
	}
}
