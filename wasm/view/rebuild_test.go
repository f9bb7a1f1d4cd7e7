package view_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/rebuild/rebuildtest"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

func TestEmptyTabGivesTheTrueReason(t *testing.T) {
	tab := newViewerTab(t)
	logs := rebuildtest.Attach(tab.host)
	logs.Add("new", 0)
	logs.Add("branch", 0).Meta.Parent = "old"
	logs.Add("broken", 1).Err = errors.New("corrupt session log")
	logs.Add("old", 2)

	tab.open("new").Want("No model call in this session yet")
	tab.open("branch").Want("This fork has made no model call yet")
	tab.open("broken").Want("DSH cannot read its log", "corrupt session log")
	tab.open("old").Want("2 model calls can be rebuilt", "not installed or not capturing")
	tab.Find(".rt-primary").Click()
	tab.Want("2 calls")

	tab.host.Do("delete", `{"id":"old"}`)
	tab.open("old").Want("Its dump was deleted")
}

func TestTabOffersToFillGaps(t *testing.T) {
	tab := newViewerTab(t)
	rebuildtest.Attach(tab.host).Add("s", 3).Capture(tab.host.Session("s"), 2, true)
	tab.open("s").Want("lacks 2 model calls", "1 call")
	tab.Find("Rebuild from DSH's log").Click()
	tab.Want("3 calls")
	if strings.Contains(tab.Text(), "lacks") {
		t.Error("the offer stays")
	}
}

func TestTabRebuildsAllSessionsAndShowsItsOwn(t *testing.T) {
	tab := newViewerTab(t)
	logs := rebuildtest.Attach(tab.host)
	logs.Add("open", 2)
	logs.Add("other", 1)
	tab.open("open").Find("Rebuild past sessions").Click()
	tab.Find(".rt-rebuild").Want("2 sessions can be rebuilt")
	tab.Find(".rt-rebuild").Find(".rt-primary").Click()
	tab.Find(".rt-rebuild").Want("Rebuilt 2 sessions: 3 calls", "What to change")
	tab.Find(".rt-rebuild").Find(".rt-action").Click()
	tab.Want("2 calls")
	if strings.Contains(tab.Text(), "can be rebuilt") {
		t.Error("the offer stays")
	}
}

func TestPanelListsBeforeItRebuilds(t *testing.T) {
	tab := newViewerTab(t)
	logs := rebuildtest.Attach(tab.host)
	logs.Add("old", 2)
	logs.Add("broken", 1).Err = errors.New("corrupt session log")
	panel := tab.page.Mount("dumps", loop.Input{})
	panel.Find(".rt-foot").Click()
	panel.Find("Rebuild past sessions").Click()
	panel.Find(".rt-rebuild").Want("1 session can be rebuilt", "About old", "2 calls", "capture off", "broken: corrupt")
	if tab.host.Library.Store().Holds("old") {
		t.Fatal("listing has written")
	}
	logs.Add("unlisted", 1)
	panel.Find(".rt-rebuild").Find(".rt-primary").Click()
	panel.Find(".rt-rebuild").Want("Rebuilt 1 session: 2 calls", "broken: corrupt")
	panel.Find(".rt-dumps").Want("About old")
}

func TestEmptyTabSaysThatItsDumpIsInAnEarlierDirectory(t *testing.T) {
	tab := newViewerTab(t)
	rebuildtest.Attach(tab.host).Add("s", 1).Capture(tab.host.Session("s"), 0, true)
	tab.putSettings("config.json", fmt.Sprintf(`{"outputDir":%q}`, t.TempDir()))
	tab.open("s").Want("This session's dump is in an earlier output directory", tab.host.Root)
	tab.Find("Move over").Click()
	tab.Want("1 call")
}
