package view_test

import (
	"strings"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// newPrunedTab shows a history of rows 7 to 13, of which 8, 9 and 11 are carried over and 10 is a pruned result.
func newPrunedTab(t *testing.T) *viewerTab {
	tab := newViewerTab(t)
	history := func(result string, more ...string) []string {
		start := []string{dt.System("rules"), dt.User("look"), dt.Assistant("reading"), dt.Result("c", result)}
		return append(append(start, dt.Assistant("seen it")), more...)
	}
	tab.host.Session("s").Add(
		dt.Call{Messages: history("a long result", dt.User("stray")), Unanswered: true},
		dt.Call{Messages: history("cut", dt.User("go on")), Reply: "done"})
	return tab.open("s")
}

func TestCarriedOverMessagesAreOneRowThatOpens(t *testing.T) {
	tab := newPrunedTab(t)
	tab.wantNumbers("", "fold 7 10 12 13")
	tab.Want("3 messages carried over")
	tab.Find(".rt-fold").Find(".rt-line").Click()
	tab.wantNumbers("", "fold 7 8 9 10 11 12 13")
	tab.wantNumbers("aria-expanded", "fold")

	tab.press("ArrowLeft", "c")
	tab.wantNumbers("", "fold 7 10 12 13")
	tab.press("Enter", "ArrowDown", "ArrowDown", "Enter")
	tab.Find(".rt-parts").Want("look")
	tab.press("Home", "Enter", "[")
	tab.wantNumbers("", "1 2 3 4 5 6")
}

func TestCarriedOverMessagesAreTickedAndExported(t *testing.T) {
	tab := newPrunedTab(t)
	tab.Find("Select the carried-over messages").Click()
	tab.Want("3 selected")
	tab.Find("Select message 10").Fire("Change", ui.Event{Shift: true})
	tab.Want("5 selected")
	tab.press("Escape", "Ctrl+a")
	tab.Want("7 selected")
	tab.press("Escape", "Home", "Enter")
	tab.Find("Select message 11").Click()
	tab.press("Home", "Enter")

	tab.Find("Export…").Click()
	tab.Find("<dialog>").Find("Download").Click()
	if !strings.Contains(tab.page.Download, "seen it") || strings.Contains(tab.page.Download, "reading") {
		t.Errorf("exported %s", tab.page.Download)
	}
}

func TestTheFoldLeavesOutHiddenKinds(t *testing.T) {
	tab := newPrunedTab(t)
	tab.Find("Hide: User").Click()
	tab.Want("2 messages carried over", "2 hidden")
	for _, kind := range []string{"Assistant", "System", "Tool result"} {
		tab.Find("Hide: " + kind).Click()
	}
	tab.Find("Show them all").Click()
	tab.wantNumbers("", "fold 7 10 12 13")
}

func TestAnEmptyTranscriptGivesTheTrueReason(t *testing.T) {
	tab := newViewerTab(t)
	tab.host.Session("s").Add(dt.Call{Messages: []string{dt.User("Name it")}, Options: []string{"purpose", `"session-title"`}})
	tab.open("s").Want("only calls with another purpose")
	tab.host.Do("capture", `{"enabled":false}`)
	tab.open("new").Want("Nothing is captured while capture is off")
}
