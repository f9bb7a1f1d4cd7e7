package view_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func (tab *viewerTab) queryField() *looptest.Element {
	return tab.Find("Text that the model saw or said")
}

func (tab *viewerTab) search(query string) {
	tab.Find(".rt-views").Find("Search").Click()
	explainType(tab.queryField(), query)
	tab.queryField().Press("Enter")
}

// wantMatch checks that an open message has a mark, and was scrolled to it.
func (tab *viewerTab) wantMatch(want string) {
	tab.t.Helper()
	if mark := tab.Find(".rt-parts").Find("<mark>"); mark.Text() != want || mark.Props["id"] != tab.page.Focused {
		tab.t.Fatalf("%q is marked, and the view is at %q", mark.Text(), tab.page.Focused)
	}
}

func (tab *viewerTab) describe(id string, meta api.Meta) {
	tab.t.Helper()
	if err := tab.host.Session(id).Index.SaveMeta(meta); err != nil {
		tab.t.Fatal(err)
	}
}

func TestSearchShowsHitsAsTheyComeAndCanBeStopped(t *testing.T) {
	tab := newViewerTab(t)
	for i := range 120 {
		tab.host.Session(fmt.Sprint("s", i)).Add(dt.Call{Messages: []string{dt.User("a Needle")}})
	}
	tab.open("s0").Find("Search").Click()
	tab.Find("All sessions").Click()
	explainType(tab.queryField(), "needle")
	tab.queryField().Fire("KeyDown", ui.Event{Key: "Enter", Composing: true})
	tab.Want("Search everything the model saw or said")

	sofar := servertest.Get[api.Search](tab.host, "search?q=needle&id=s1&id=s2")
	fetch := tab.page.Effects["fetch"]
	tab.page.Effects["fetch"] = func(argument json.RawMessage) (string, error) {
		if !strings.Contains(string(argument), "progress?") {
			return fetch(argument)
		}
		progress, err := json.Marshal(api.Progress[api.Search]{Reply: api.Success, Total: 120, Result: &sofar})
		return string(progress), err
	}
	tab.page.Slow = "search"
	tab.queryField().Press("Enter")
	tab.page.Tick()
	tab.Find("<mark>").Want("Needle")
	tab.Find("Stop").Click()
	tab.Want("2 of 120 sessions searched · Stopped")
	if tab.fetched("cancel") != 1 {
		t.Error("the host was not told to stop")
	}

	tab.page.Slow = ""
	tab.queryField().Press("Enter")
	tab.Find("Show more (20 left)").Click()
	if hits := len(tab.All("<mark>")); hits != 120 {
		t.Errorf("%d hits are listed", hits)
	}
}

func TestAHitFarDownInCompactedHistoryIsRevealedAndTheQueryStays(t *testing.T) {
	tab := newViewerTab(t)
	s := tab.host.Session("s")
	long := strings.Repeat("line\n", 1800) + "the\nNeedle" + strings.Repeat("\nline", 1800)
	s.Add(dt.Call{Messages: append(s.Chat(40), dt.Tool(long))})
	s.Add(dt.Call{Messages: []string{dt.Context("compact-checkpoint", "so far"), dt.User("go on")}})
	tab.open("s").search("THE needle ")
	tab.Find(".rt-x-line").Click()
	tab.wantMatch("the\nNeedle")
	tab.Want("Around the match, from line 1,402", "Only the start and the match are shown")

	tab.Unmount()
	tab.open("s").Want("1 hit")
	if typed := tab.queryField().Props["defaultValue"]; typed != "THE needle " {
		t.Errorf("the field has %q", typed)
	}
	tab.Find(".rt-x-line").Click()
	tab.Find("Show in the transcript").Click()
	tab.wantNumbers("aria-expanded", "82")
	tab.wantMatch("the\nNeedle")
}

func TestASharedHitLeadsToEachSessionThatHasIt(t *testing.T) {
	tab := newViewerTab(t)
	var opened string
	tab.page.Effects["openDumpTab"] = func(id json.RawMessage) (string, error) {
		opened = string(id)
		return "", nil
	}
	shared := dt.User("a needle")
	tab.host.Session("parent").Add(dt.Call{Messages: []string{shared}})
	tab.host.Session("fork").Add(dt.Call{Messages: []string{dt.System("new"), shared}})
	tab.describe("parent", api.Meta{Title: "Twin", Workspace: "/work/shop"})
	tab.describe("fork", api.Meta{Title: "Twin", Workspace: `C:\work\blog\`, Parent: "parent"})

	tab.open("fork").search("absent")
	tab.Find("Search every session").Click()
	tab.Want("once it has been rebuilt")
	tab.search("needle")
	tab.Want("1 hit", "Twin shop · 2026-01-0", "+1 session")
	tab.Find(".rt-x-line").Click()
	tab.Find(".rt-search-shared").Want("Also in 1 related session Twin blog · 2026-01-0")
	tab.Find("Show in the transcript").Click()
	tab.wantNumbers("aria-expanded", "2")

	tab.Find(".rt-views").Find("Search").Click()
	tab.Find("Open the session").Click()
	tab.Unmount()
	tab.open("parent").wantMatch("needle")
	tab.Find(".rt-views").Find("Search").Click()
	if tab.Want("1 hit"); opened != `"parent"` {
		t.Errorf("opened %s", opened)
	}

	tab.Find(".rt-x-line").Click()
	tab.Find("Trace a phrase").Click()
	tab.Find("Diff").Click()
	tab.Find("Session to compare with").Want("Twin · blog · 20")
}

func TestABlankSearchIsNotSent(t *testing.T) {
	tab := newViewerTab(t)
	tab.open("plain").search(" ")
	tab.Want("Search everything the model saw or said")
	if tab.fetched("search") > 0 {
		t.Errorf("fetched %v", tab.page.Fetched)
	}
}

func TestSearchKeepsNothingOfAnEarlierOne(t *testing.T) {
	tab := newViewerTab(t)
	tab.page.Effects["openDumpTab"] = func(json.RawMessage) (string, error) { return "", errors.New("not listed") }
	tab.open("plain").search("prompt u1")
	tab.Unmount()
	tab.open("tools").Find("Search").Click()
	tab.Want("Search everything the model saw or said")
	tab.queryField().Press("Enter")
	tab.Want("Nothing holds")
	explainType(tab.queryField(), "")
	tab.Find("All sessions").Click()
	if strings.Contains(tab.Text(), "Nothing holds") {
		t.Error("one session's result passes for that of all")
	}

	tab.search("prompt u1")
	tab.Find(".rt-x-line").Click()
	tab.Find("Open the session").Click()
	tab.Want("not listed")
	tab.queryField().Press("Enter")
	if strings.Contains(tab.Text(), "not listed") {
		t.Error("the failure to open a hit outlasts that hit")
	}
}
