package view_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
	"github.com/dsh-retake/dsh-retake/wasm/view"
)

const viewerRows = 10

// viewerTab is the LLM Dump tab over the real API, in a list ten rows high.
type viewerTab struct {
	*looptest.View
	page   *looptest.Page
	host   *servertest.Host
	status api.Status
	t      *testing.T
}

func newViewerTab(t *testing.T) *viewerTab {
	tab := &viewerTab{host: servertest.New(t), status: api.Status{Reply: api.Success}, t: t}
	dt.CopyCases(t, tab.host.Root)
	tab.page = looptest.NewPage(t, view.NewLoop(), func(route, body string) *httptest.ResponseRecorder {
		if route != "status" {
			return tab.host.Do(route, body)
		}
		response := httptest.NewRecorder()
		_ = json.NewEncoder(response).Encode(tab.status)
		return response
	})
	return tab
}

func (tab *viewerTab) open(id string) *viewerTab {
	tab.View = tab.page.Mount("tab", loop.Input{"sessionId": id})
	for _, list := range tab.All(".rt-list") {
		list.Fire("Size", ui.Event{Height: viewerRows * state.RowHeight})
	}
	return tab
}

// numbers lists the rows that are drawn and have a prop set, or all of them for "".
func (tab *viewerTab) numbers(prop string) string {
	var list []string
	for _, row := range tab.All(".rt-row") {
		switch {
		case prop != "" && row.Props[prop] != true:
		case len(row.All(".rt-number")) == 0:
			list = append(list, "fold")
		default:
			list = append(list, row.Find(".rt-number").Text())
		}
	}
	return strings.Join(list, " ")
}

func (tab *viewerTab) wantNumbers(prop, want string) {
	tab.t.Helper()
	if got := tab.numbers(prop); got != want {
		tab.t.Fatalf("rows with %q: got %q, want %q", prop, got, want)
	}
}

func (tab *viewerTab) press(keys ...string) {
	for _, key := range keys {
		tab.Find(".rt-list").Press(key)
	}
}

func (tab *viewerTab) scrollTop() float64 {
	id, _ := tab.Find(".rt-list").Props["id"].(string)
	return tab.page.ScrollTop[id]
}

func (tab *viewerTab) fetched(prefix string) int {
	return len(slices.DeleteFunc(slices.Clone(tab.page.Fetched), func(route string) bool { return !strings.HasPrefix(route, prefix) }))
}

func TestViewerListsEntriesInEitherLanguage(t *testing.T) {
	tab := newViewerTab(t).open("tools")
	tab.Want("1 System System prompt · 23 chars", "3 Context agent-instructions", "4 User Why does the build fail?",
		"8 Tool result read go.mod no such file Error", "Tool definitions 4 tools Changed", "go.mod was missing. Reasoning Newest reply", "1–10 of 12 · 3 calls")
	if len(tab.All(".rt-segments")) != 0 {
		t.Error("one segment needs no tabs")
	}
	tab.page.SetLanguage("zh-CN")
	tab.Want("系统提示词 · 23 个字符", "最新回复", "3 次调用")
	tab.open("interrupted").Want("Half an ans 推理 最新回复 中断")
}

func TestViewerStates(t *testing.T) {
	tab := newViewerTab(t)
	tab.page.Held = true
	tab.open("new").Want("Loading…")
	tab.page.Release()
	tab.Want("No model call in this session yet")
	tab.host.Session("new").Chat(1)
	tab.page.Tick()
	tab.Find(".rt-list").Fire("Size", ui.Event{Height: 300})
	tab.Want("prompt 1")

	working := tab.page.Effects["fetch"]
	tab.page.Effects["fetch"] = func(json.RawMessage) (string, error) { return "", errors.New("HTTP 401 unauthorized") }
	tab.page.Tick()
	tab.Want("HTTP 401 unauthorized", "prompt 1")
	tab.open("plain").Want("The dump cannot be read. HTTP 401")
	tab.page.Effects["fetch"] = working
	tab.Find("Try again").Click()
	tab.Want("of 7")
}

func TestViewerSaysWhatIsNotWorking(t *testing.T) {
	tab := newViewerTab(t)
	tab.status.HostError, tab.status.Waiting, tab.status.Missed, tab.status.MissError = "killed", 2, 1, "no space left"
	tab.status.Rivals.LLMDump = true
	tab.open("torn-tail").Want("host is not running", "2 model calls not captured yet", "1 model call could not be captured. no space left",
		"dsh-llm-dump is active", "1 place in this dump cannot be read", "requests.jsonl, line 3", "prompt u1")
	tab.status.Rivals.DumpManager = true
	tab.page.Tick()
	tab.Want("remove dsh-dump-manager")
}

func TestViewerFetchesBodiesOnDemand(t *testing.T) {
	tab := newViewerTab(t).open("tools")
	if tab.fetched("entry") != 0 {
		t.Fatalf("fetched %q", tab.page.Fetched)
	}
	tab.All(".rt-line")[5].Click()
	tab.Find(".rt-body").Want("First sent in call 2", "Reasoning Look first.", `→ bash {"command":"ls"}`)
	tab.Find("Copy").Click()
	if want := "Look first.\n\nChecking.\n\n→ bash("; !strings.HasPrefix(tab.page.Clipboard, want) {
		t.Errorf("copied %q", tab.page.Clipboard)
	}
	tab.Find("JSON").Click()
	tab.Find(".rt-body").Want(`"role": "assistant"`)
	tab.page.Effects["copy"] = func(json.RawMessage) (string, error) { return "", errors.New("denied") }
	tab.press("c")
	tab.Want("Could not copy (denied)")
	tab.All(".rt-line")[5].Click()
	tab.wantNumbers("aria-expanded", "")
}

func TestViewerPointsAtHalfACharacter(t *testing.T) {
	tab := newViewerTab(t).open("unicode-and-numbers")
	tab.All(".rt-line")[1].Click()
	body := tab.Find(".rt-body")
	body.Want("holds half of a character", "pair 😀")
	if got := body.Find(".rt-parts").Find("<mark>").Text(); got != `\ud83d` {
		t.Errorf("marked %q", got)
	}
}

func TestViewerSelectsInVisibleOrder(t *testing.T) {
	tab := newViewerTab(t).open("tools")
	tab.Find("Select all: Tool result").Click()
	tab.wantNumbers("aria-selected", "7 8 10")
	tab.Find("Hide: Tool result").Click()
	tab.Find("Hide: Context").Click()
	tab.wantNumbers("", "1 2 4 6 9 11 12")
	tab.Want("5 hidden")

	tab.Find("Select message 9").Click()
	tab.Find("Select message 2").Fire("Change", ui.Event{Shift: true})
	tab.Find("Show: Tool result").Click()
	tab.wantNumbers("aria-selected", "2 4 6 9")

	tab.Find(".rt-toolbar").Find("<input>").Click()
	tab.wantNumbers("aria-selected", "1 2 4 6 7 8 9 10 11 12")
	tab.Want("10 selected")
	tab.Find("Clear").Click()
	tab.wantNumbers("aria-selected", "")
}

func TestViewerWorksByKeyboard(t *testing.T) {
	tab := newViewerTab(t).open("rewritten-history")
	tab.Want("1 · Start 2 · Rewritten 3 · Rewritten")
	tab.press("[", "[", "ArrowDown", "ArrowDown", " ", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "Enter")
	tab.wantNumbers("aria-selected", "2 4 5 6")
	tab.wantNumbers("aria-expanded", "6")
	tab.Want("Not sent back")
	tab.press("ArrowLeft", "]", "Ctrl+a")
	tab.wantNumbers("aria-selected", "fold 9 10 13 14")
	tab.Want("10 selected")
	tab.press("Escape")
	tab.wantNumbers("aria-selected", "")

	list := tab.Find(".rt-list")
	if list.Press("Tab").Prevent || list.Press("Ctrl+c").Prevent || list.Fire("KeyDown", ui.Event{Key: "]", Composing: true}).Prevent {
		t.Error("a key that is not ours was taken")
	}
	tab.Find(".rt-segments").Find("<button>").Press("End")
	tab.wantNumbers("", "15 16 17 18")
}

func longSession(tab *viewerTab, length int) (*dt.Session, []string) {
	history := make([]string, length)
	for i := range history {
		history[i] = dt.User(fmt.Sprint("message ", i+1))
	}
	s := tab.host.Session("long")
	s.Add(dt.Call{Messages: history, Reply: "first reply"})
	return s, history
}

func TestViewerDrawsAndFetchesOnlyAWindow(t *testing.T) {
	tab := newViewerTab(t)
	longSession(tab, 5000)
	tab.open("long").All(".rt-line")[0].Click()
	tab.Find(".rt-body-row").Fire("Size", ui.Event{Height: 10 * state.RowHeight})
	tab.Find(".rt-list").Fire("Scroll", ui.Event{ScrollTop: 3010 * state.RowHeight})
	tab.Want("3,001–3,010 of 5,001", "message 3001", "message 3010")
	if drawn := len(tab.All(".rt-row")); drawn > 3*viewerRows || tab.fetched("rows") > 3 {
		t.Errorf("%d rows drawn after %d requests", drawn, tab.fetched("rows"))
	}
	tab.Find("Jump to end").Click()
	tab.Want("first reply")
	if want := float64(5001 * state.RowHeight); tab.scrollTop() != want {
		t.Errorf("scrolled to %v, want %v", tab.scrollTop(), want)
	}
}

func TestViewerDropsTheFailureOfRowsThatItNoLongerNeeds(t *testing.T) {
	tab := newViewerTab(t)
	longSession(tab, 500)
	tab.open("long")
	working := tab.page.Effects["fetch"]
	tab.page.Effects["fetch"] = func(json.RawMessage) (string, error) { return "", errors.New("offline") }
	tab.Find(".rt-list").Fire("Scroll", ui.Event{ScrollTop: 300 * state.RowHeight})
	tab.Find(".rt-list").Fire("Scroll", ui.Event{})
	tab.Want("offline")
	tab.page.Effects["fetch"] = working
	tab.Find("Try again").Click()
	if strings.Contains(tab.Text(), "offline") {
		t.Error("the failure outlasts its cause")
	}
}

func TestViewerKeepsItsPlaceAsTheSessionGrows(t *testing.T) {
	tab := newViewerTab(t)
	s, history := longSession(tab, 100)
	tab.open("long").Find(".rt-list").Fire("Scroll", ui.Event{ScrollTop: 91 * state.RowHeight})
	tab.Find("Select message 101").Click()
	history = append(history, dt.Assistant("first reply"), dt.User("more"))
	s.Add(dt.Call{Messages: history, Reply: "second reply"})
	tab.page.Tick()
	tab.Want("92–101 of 103", "second reply Newest reply")
	tab.wantNumbers("aria-selected", "101")
	if strings.Count(tab.Text(), "Newest reply") != 1 {
		t.Errorf("the old reply is still the newest: %s", tab.Text())
	}

	tab.Unmount()
	if tab.page.Pending() != 0 {
		t.Errorf("%d effects outlive the view", tab.page.Pending())
	}
	tab.open("long").wantNumbers("aria-selected", "101")
	if tab.scrollTop() != 91*state.RowHeight {
		t.Errorf("back at %v", tab.scrollTop())
	}

	tab.Find("Jump to end").Click()
	s.Add(dt.Call{Messages: []string{dt.Context("compact-checkpoint", "the summary")}})
	tab.page.Tick()
	tab.Want("Following", "the summary")
}

func TestViewerStartsOverWhenTheDumpIsReplaced(t *testing.T) {
	tab := newViewerTab(t)
	s, _ := longSession(tab, 3)
	tab.open("long").press("Ctrl+a", "ArrowDown", "Enter")
	if err := os.RemoveAll(s.Dir); err != nil {
		t.Fatal(err)
	}
	s.Chat(3)
	tab.page.Tick()
	tab.Want("prompt 1")
	tab.wantNumbers("aria-selected", "")
	tab.wantNumbers("aria-expanded", "")
}

func TestViewerMarksWhatIsDamaged(t *testing.T) {
	tab := newViewerTab(t)
	s := tab.host.Session("s")
	s.Chat(2)
	s.Edit(dump.ObjectsFile, func(lines []string) []string {
		return []string{lines[0], strings.Replace(lines[2], "answer", "forged", 1), lines[3], ""}
	})
	tab.open("s").page.Tick()
	tab.Want("2 Gap This message cannot be read Damaged", "forged 1 Damaged", "2 places in this dump")
}

func TestViewerReachesAnyOfManySegments(t *testing.T) {
	tab := newViewerTab(t)
	s := tab.host.Session("s")
	for i := range 40 {
		s.Add(dt.Call{Messages: []string{dt.User(fmt.Sprint("version ", i+1))}})
	}
	tab.open("s").Find("Go to number").Fire("Input", ui.Event{Value: "20"})
	tab.Want("1 · Start … 18 · Rewritten", "22 · Rewritten … 40 · Rewritten", "version 20")
}
