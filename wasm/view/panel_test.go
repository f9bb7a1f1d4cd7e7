package view_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func typeInto(input *looptest.Element, value string) {
	input.Fire("Input", ui.Event{Value: jsonstr.String(value)})
}

// tickLabelled clicks the checkbox of the label with that text.
func tickLabelled(t *testing.T, view *looptest.View, label string) {
	t.Helper()
	for _, found := range view.All("<label>") {
		if found.Text() == label {
			found.Find("<input>").Click()
			return
		}
	}
	t.Fatalf("no label %q in %s", label, view.Text())
}

func (tab *viewerTab) putSettings(name, content string) {
	if err := os.WriteFile(filepath.Join(tab.host.Root, name), []byte(content), 0o600); err != nil {
		tab.t.Fatal(err)
	}
}

func (tab *viewerTab) exported() (all string) {
	files, _ := filepath.Glob(filepath.Join(tab.host.Home, "exports", "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		all += string(content)
	}
	return all
}

func (tab *viewerTab) openTurnMenu(id string) *looptest.View {
	tab.page.Effects["locate"] = func(json.RawMessage) (string, error) { return `{"left":10,"bottom":20}`, nil }
	header := tab.page.Mount("export-turn", loop.Input{"sessionId": id})
	header.Find("Export this turn").Click()
	return header
}

// openPanel shows a panel over dumps, each given as "id title parent".
func openPanel(t *testing.T, dumps ...string) (*viewerTab, *looptest.View) {
	tab := newViewerTab(t)
	if err := os.RemoveAll(tab.host.Root); err != nil {
		t.Fatal(err)
	}
	for i, described := range dumps {
		fields := append(strings.Fields(described), "")
		session := tab.host.Session(fields[0])
		session.Chat(1 + i%5)
		if err := dump.NewIndex(session.Dir).SaveMeta(api.Meta{Title: fields[1], Parent: fields[2]}); err != nil {
			t.Fatal(err)
		}
	}
	panel := tab.page.Mount("dumps", loop.Input{"wide": true})
	panel.Find(".rt-foot").Click()
	return tab, panel
}

func wantDumpRows(t *testing.T, panel *looptest.View, want string) {
	t.Helper()
	var got []string
	for _, row := range panel.All("<tr>") {
		if depth, ok := row.Props["data-depth"].(float64); ok {
			got = append(got, strings.Repeat(">", int(depth))+fmt.Sprint(row.Props["data-id"]))
		}
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("rows %q, want %q", got, want)
	}
}

func TestPanelNestsSortsAndFilters(t *testing.T) {
	_, panel := openPanel(t, "a Zebra", "b child a", "c grandchild b", "d orphan deleted", "e loop f", "f loop e")
	panel.Want("6 sessions · 16 calls")
	panel.Find("Session").Click()
	wantDumpRows(t, panel, "d a >b >>c e >f")
	panel.Find("Calls").Click()
	panel.Find("Calls").Click()
	wantDumpRows(t, panel, "a f b c d e")
	typeInto(panel.Find(".rt-panel-filter"), "GRAND chi")
	wantDumpRows(t, panel, "c")
	panel.Find("Session").Click()
	wantDumpRows(t, panel, "a >b >>c")
	typeInto(panel.Find(".rt-panel-filter"), "nothing")
	panel.Want("No session matches")
}

func TestPanelDeletesOnlyWhatIsListedAndConfirmed(t *testing.T) {
	tab, panel := openPanel(t, "a parent", "b child a", "c other")
	panel.Find("Select other").Click()
	typeInto(panel.Find(".rt-panel-filter"), "child")
	panel.Find("Select all sessions").Click()
	panel.Find("Delete 1 selected…").Click()
	panel.Find("Cancel").Click()
	tab.page.Tick()
	wantDumpRows(t, panel, "a >b")
	panel.Find("Delete 1 selected…").Click()
	panel.Find("Delete for good").Click()
	typeInto(panel.Find(".rt-panel-filter"), "")
	panel.Find("Session").Click()
	wantDumpRows(t, panel, "c a")

	panel.Find("Delete").Click()
	if err := os.RemoveAll(filepath.Join(tab.host.Root, "c")); err != nil {
		t.Fatal(err)
	}
	panel.Find("Delete for good").Click()
	panel.Want("Not everything could be deleted.", "c: not found")
}

func TestPanelTellsWhatIsWrongAndStopsItsViewer(t *testing.T) {
	tab, panel := openPanel(t)
	panel.Want("No dumps yet")
	tab.host.Session("s").Chat(1)
	tab.status.Missed = 3
	tab.putSettings("config.json", `{"enabled":false}`)
	tab.page.Tick()
	panel.Want("3 model calls could not be captured", "Capture is off")
	waiting := tab.page.Pending()
	panel.Find("View").Click()
	panel.Want("1 call")
	panel.Find("All dumps").Click()
	if tab.page.Pending() != waiting {
		t.Errorf("%d effects are under way, and %d were before", tab.page.Pending(), waiting)
	}
}

func TestASettingThatCannotBeStoredIsTakenBack(t *testing.T) {
	tab := newViewerTab(t)
	settings := tab.page.Mount("settings", nil)
	tab.putSettings("ui.json", "{")
	settings.Find("Include user input").Click()
	settings.Want("ui.json cannot be parsed")
	if settings.Find("Include user input").Props["checked"] != true {
		t.Error("it shows a value that is not stored")
	}
}

func TestADirectoryChangesOnlyAtTheSecondStep(t *testing.T) {
	tab, dir := newViewerTab(t), t.TempDir()
	settings := tab.page.Mount("settings", nil)
	wantRoot := func(want string) {
		t.Helper()
		if got, _ := tab.host.Library.Settings.Root(); got != want {
			t.Fatalf("the root is %s, want %s", got, want)
		}
	}
	settings.Find("Change…").Click()
	typeInto(settings.Find("Path"), filepath.Join(dir, "none"))
	settings.Find("Path").Press("Enter")
	settings.Want("cannot be opened", "plain")
	settings.Find("Use this directory").Click()
	wantRoot(tab.host.Root)
	settings.Find("Change directory").Click()
	wantRoot(filepath.Join(dir, "none"))
	settings.Find("Reset…").Click()
	settings.Want("Existing dumps stay in the old one")
	settings.Find("Change directory").Click()
	wantRoot(tab.host.Root)
}

// age dates a dump's files and gives it a workspace.
func (tab *viewerTab) age(id, workspace string, at time.Time) {
	dir := filepath.Join(tab.host.Root, id)
	err := dump.NewIndex(dir).SaveMeta(api.Meta{Workspace: workspace})
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		err = errors.Join(err, os.Chtimes(file, at, at))
	}
	if err != nil {
		tab.t.Fatal(err)
	}
}

func TestAForkIsNotHiddenUnderASmallOrOldParent(t *testing.T) {
	tab, panel := openPanel(t, "parent p", "other o", "fork f parent")
	for days, id := range []string{"fork", "other", "parent"} {
		tab.age(id, "", time.Now().AddDate(0, 0, -days))
	}
	tab.page.Tick()
	wantDumpRows(t, panel, "parent >fork other")
	panel.Find("Size").Click()
	wantDumpRows(t, panel, "fork other parent")
}

func TestDeletingTellsSessionsOfOneTitleApart(t *testing.T) {
	tab, panel := openPanel(t, "a Hello", "b Hello", "recent Hello")
	tab.age("a", "/work/shop", time.Date(2020, 1, 2, 3, 4, 0, 0, time.Local))
	tab.age("b", "/work/blog", time.Date(2021, 5, 6, 7, 8, 0, 0, time.Local))
	tab.page.Tick()
	panel.Find("Delete old (2)…").Click()
	panel.Find(".rt-doomed").Want("/work/blog 2021-05-06 07:08", "/work/shop 2020-01-02 03:04")
	panel.Find("Delete for good").Click()
	wantDumpRows(t, panel, "recent")
}

func TestAdvancedSaysWhatIsOnAndCaptureWhatItStores(t *testing.T) {
	tab := newViewerTab(t)
	settings := tab.page.Mount("settings", nil)
	settings.Want("what is said while this is off is stored too")
	settings.Find(".rt-advanced").Find("External thinking").Click()
	settings.Find(".rt-advanced").Find("<summary>").Want("Advanced On: External thinking")
	settings.Find("Audit folder").Fire("Input", ui.Event{Value: "relative"})
	settings.Find("Audit folder").Press("Enter")
	settings.Want("the path must be absolute")
}

func TestPanelWarnsOfAnotherFormatAndOfAFolderThatWillNotOpen(t *testing.T) {
	manifest := filepath.Join(t.TempDir(), "package.json")
	err := os.WriteFile(manifest, []byte(`{"dsh":{"formatVersion":2}}`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DSH_LLM_DUMP_PACKAGE", manifest)
	t.Setenv("PATH", "") // so there is no file manager
	_, panel := openPanel(t, "a title")
	panel.Find("Open folder").Click()
	panel.Want("dsh-llm-dump writes format 2", "The folder could not be opened")
}

func TestAnEmptyPanelSaysWhereTheDumpsAreAndMovesThem(t *testing.T) {
	tab, panel := openPanel(t, "a one", "b two")
	panel.Find("Close").Click()
	tab.putSettings("config.json", fmt.Sprintf(`{"outputDir":%q}`, t.TempDir()))
	panel.Find(".rt-foot").Click()
	panel.Want("The dumps are in an earlier output directory", "holds 2 dumps", tab.host.Root)
	panel.Find("Move over").Click()
	panel.Want("Moved 2 dumps.", "2 sessions")
	if strings.Contains(panel.Text(), "earlier output directory") {
		t.Error(panel.Text())
	}
}

func TestSpendTellsSessionsOfOneTitleApart(t *testing.T) {
	tab, panel := openPanel(t, "a Hello", "b Hello")
	tab.page.Effects["calendar"] = func(json.RawMessage) (string, error) {
		return `{"zone":"UTC","year":2026,"month":1,"day":7}`, nil
	}
	for id, workspace := range map[string]string{"a": "/work/shop/", "b": `C:\work\blog`} {
		tab.age(id, workspace, time.Now())
	}
	tab.page.Tick()
	panel.Find("Spend").Click()
	panel.Find(".rt-spend-box").Want("Hello shop · 2", "Hello blog · 2")
}
