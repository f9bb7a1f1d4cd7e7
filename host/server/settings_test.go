package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }

func TestPrefsMergeAndKeepUnknownKeys(t *testing.T) {
	h := servertest.New(t)
	path := putFile(t, "\uFEFF"+`{"theme":1,"export":{"includeTools":false,"x":[],"includeUserInput":false}}`, h.Root, "ui.json")
	got := servertest.Call[api.PrefsReply](h, http.StatusOK, "prefs", `{"export":{"format":"json","includeUserInput":"no","y":1},"sharing":{"terms":[" a ","a","",7]}}`)
	if want := (api.TurnPrefs{IncludeUserInput: true, Format: "json"}); got.Prefs.Export != want || !slices.Equal(got.Prefs.Sharing.Terms, []string{"a", "7"}) {
		t.Errorf("%+v", got)
	}
	if want := `{"theme":1,"export":{"includeTools":false,"x":[],"includeUserInput":true,"format":"json"},"sharing":{"terms":["a","7"]}}`; withoutSpace(fileText(path)) != want {
		t.Error(fileText(path))
	}
	for _, edit := range [][2]string{{`{"addTerm":" b "}`, "a 7 b"}, {`{"addTerm":"a"}`, "a 7 b"}, {`{"removeTerm":"7"}`, "a b"}} {
		if got := servertest.Call[api.PrefsReply](h, http.StatusOK, "prefs", edit[0]).Prefs.Sharing.Terms; strings.Join(got, " ") != edit[1] {
			t.Errorf("%s gave %q", edit[0], got)
		}
	}
	var terms []string
	for i := range 201 {
		terms = append(terms, fmt.Sprint(i))
	}
	servertest.Call[api.Reply](h, http.StatusBadRequest, "prefs", `{"sharing":{"terms":[`+strings.Join(terms, ",")+`]}}`)
}

func TestValuesTypedByHandMeanWhatTheySay(t *testing.T) {
	h := servertest.New(t)
	putFile(t, `{"export":{"format":" JSON"},"sharing":{"terms":"acme"}}`, h.Root, "ui.json")
	putFile(t, `{"enabled":"false"}`, h.Root, "config.json")
	prefs := servertest.Get[api.PrefsReply](h, "prefs").Prefs
	if prefs.Export.Format != "json" || !slices.Equal(prefs.Sharing.Terms, []string{"acme"}) || h.Library.Settings.CaptureOn() {
		t.Errorf("%+v", prefs)
	}
}

func TestChangesAtOnceAreAllKept(t *testing.T) {
	h := servertest.New(t)
	var changes sync.WaitGroup
	for _, field := range []string{`"includeUserInput":false`, `"includeTools":false`, `"includeInjected":true`, `"format":"json"`} {
		changes.Go(func() { h.Do("prefs", `{"export":{`+field+`}}`) })
	}
	changes.Wait()
	if got := servertest.Get[api.PrefsReply](h, "prefs").Prefs.Export; got != (api.TurnPrefs{IncludeInjected: true, Format: "json"}) {
		t.Errorf("%+v", got)
	}
}

func TestCaptureSettings(t *testing.T) {
	h := servertest.New(t)
	const before = "\uFEFF" + `{"other":true}`
	path, dir := putFile(t, before, h.Root, "config.json"), filepath.Join(t.TempDir(), "新", "dumps")
	for typed, want := range map[string]string{" ": "blank", "dumps": "absolute", "/" + strings.Repeat("a", 1024): "longer", filepath.Join(path, "x"): "cannot be written"} {
		got := servertest.Call[api.Reply](h, http.StatusBadRequest, "capture", fmt.Sprintf(`{"outputDir":%q,"enabled":false}`, typed))
		if !strings.Contains(got.Error, want) || fileText(path) != before {
			t.Errorf("%.20q: %+v", typed, got)
		}
	}
	got := servertest.Call[api.CaptureReply](h, http.StatusOK, "capture", fmt.Sprintf(`{"outputDir":%q,"enabled":false}`, ` "`+dir+`/" `))
	if got.Capture.OutputDir != dir || got.Capture.Enabled || got.Defaults.OutputDir != h.Root || got.ExportsDir != filepath.Join(dir, "..", "exports") {
		t.Errorf("%+v", got)
	}
	if !strings.Contains(fileText(path), `"other": true`) || servertest.Get[api.Overview](h, "overview").Root != dir {
		t.Error(fileText(path))
	}
}

func TestAFileThatCannotBeParsedIsReportedAndKept(t *testing.T) {
	for _, content := range []string{`{"outputDir": `, `[1]`} {
		h := servertest.New(t)
		config, prefs := putFile(t, content, h.Root, "config.json"), putFile(t, content, h.Root, "ui.json")
		for _, said := range []string{
			servertest.Get[api.CaptureReply](h, "capture").Warning.String(), servertest.Get[api.PrefsReply](h, "prefs").Warning.String(),
			servertest.Call[api.Reply](h, http.StatusBadRequest, "capture", `{"enabled":true}`).Error,
			servertest.Call[api.Reply](h, http.StatusInternalServerError, "prefs", `{"export":{"format":"md"}}`).Error,
		} {
			if !strings.Contains(said, ".json cannot be parsed") || fileText(config) != content || fileText(prefs) != content {
				t.Errorf("%s: %q", content, said)
			}
		}
	}
}

func TestBrowsingFolders(t *testing.T) {
	h, home := servertest.New(t), t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range []string{".hidden", "B", "a"} {
		putFile(t, "", home, name, "file")
	}
	putFile(t, "", home, "file")
	got := servertest.Get[api.Folder](h, "folders?path=~")
	if len(got.Folders) != 3 || got.Folders[0].Name != "a" || got.Folders[2].Name != ".hidden" || got.Parent != filepath.Dir(home) {
		t.Errorf("%+v", got)
	}
	if made := servertest.Call[api.Folder](h, http.StatusOK, "folders", `{"path":"~","name":"new"}`); made.Path != filepath.Join(home, "new") {
		t.Errorf("%+v", made)
	}
	for _, name := range []string{"", ".", "..", "a/b", "new"} {
		servertest.Call[api.Reply](h, http.StatusBadRequest, "folders", fmt.Sprintf(`{"path":"~","name":%q}`, name))
	}
	servertest.Call[api.Reply](h, http.StatusBadRequest, "folders?path="+url.QueryEscape(filepath.Join(home, "none")), "")
	servertest.Call[api.Reply](h, http.StatusBadRequest, "shares?host=a+b", "")
	if runtime.GOOS == "windows" {
		return
	}
	roots, shares := servertest.Get[api.Roots](h, "roots"), servertest.Get[api.Shares](h, "shares?host=nas")
	if roots.Home != home || roots.Roots[0].Path != "/" || shares.OK || shares.Code != "SHARES" || servertest.Get[api.Folder](h, "folders?path=/").Parent != "" {
		t.Errorf("%+v %+v", roots, shares)
	}
}

func TestATypoDoesNotTurnCaptureBackOn(t *testing.T) {
	for content, want := range map[string]bool{
		`{"enabled": false,}`: false, `{"outputDir": "C:\dumps", "enabled" : "false"}`: false,
		"{\x00\"\x00e\x00n\x00a\x00b\x00l\x00e\x00d\x00\"\x00:\x00f\x00a\x00l\x00s\x00e\x00}\x00": false, // UTF-16, unmarked
		`{"enabled": true,}`: true, `{"outputDir": `: true,
	} {
		h := servertest.New(t)
		putFile(t, content, h.Root, "config.json")
		if got := servertest.Get[api.CaptureReply](h, "capture"); got.Capture.Enabled != want || !got.Warning.Exists() {
			t.Errorf("%q: %+v", content, got)
		}
	}
}
