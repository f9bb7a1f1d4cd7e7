package view_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func explainBilled(cached, uncached int, messages ...string) dt.Call {
	usage := fmt.Sprintf(`{"inputTokens":%d,"outputTokens":10,"cacheReadTokens":%d}`, uncached, cached)
	return dt.Call{Messages: messages, Provider: "deepseek-official", Model: "deepseek-flash", Response: &dump.Response{Reason: `{"kind":"stop"}`, Usage: usage, Blocks: "[" + dt.Text("ok") + "]"}}
}

func (tab *viewerTab) openCalls(id string) *viewerTab {
	tab.open(id).Find("Calls").Click()
	tab.Find(".rt-list").Fire("Size", ui.Event{Height: (viewerRows + 1) * state.RowHeight})
	return tab
}

func explainType(field *looptest.Element, typed string) {
	field.Fire("Input", ui.Event{Value: jsonstr.String(typed)})
}

func TestCallsDrawAndFetchOnlyWhatIsInView(t *testing.T) {
	tab := newViewerTab(t)
	s := tab.host.Session("long")
	history := s.Chat(300)
	tab.openCalls("long").Find(".rt-list").Press("End")
	if rows := tab.All(".rt-row"); len(rows) > 3*viewerRows || rows[len(rows)-1].Find(".rt-calls-seq").Text() != "300" {
		t.Fatalf("%d rows: %s", len(rows), tab.Text())
	}

	s.Add(dt.Call{Messages: append(history, dt.User("one more"))})
	tab.page.Tick()
	rows := tab.All(".rt-row")
	rows[len(rows)-1].Want("301")
	tab.Find(".rt-list").Press("Enter")
	tab.Find("<dialog>").Want("Call 300 · turn 300", "Show more (500 left)")

	tab.Find("Close").Click()
	tab.Find("Transcript").Click()
	tab.page.Fetched = nil
	tab.page.Tick()
	if slices.ContainsFunc(tab.page.Fetched, func(route string) bool { return strings.HasPrefix(route, "calls") }) {
		t.Errorf("a hidden view polls: %v", tab.page.Fetched)
	}
}

func TestScrollingCallsFetchesOnlyNewRowsAndShowsEachInItsPlace(t *testing.T) {
	tab := newViewerTab(t)
	tab.host.Session("long").Chat(600)
	tab.openCalls("long")
	for _, step := range []struct {
		top   int
		query string
	}{{300, "offset=220&"}, {350, fmt.Sprintf("offset=%d&limit=50", 380+viewerRows)}, {290, "offset=210&limit=60"}} {
		tab.page.Fetched = nil
		tab.Find(".rt-list").Fire("Scroll", ui.Event{ScrollTop: float64(step.top * state.RowHeight)})
		if len(tab.page.Fetched) != 1 || !strings.Contains(tab.page.Fetched[0], step.query) {
			t.Errorf("at row %d: %v", step.top, tab.page.Fetched)
		}
		for _, row := range tab.All(".rt-row")[1:] {
			position, _ := row.Props["aria-rowindex"].(float64) // the head is the first
			if seq := row.Find(".rt-calls-seq").Text(); seq != fmt.Sprint(position-1) {
				t.Errorf("row %v shows call %s", position, seq)
			}
		}
	}
	english := tab.All(".rt-row")[1].Text()
	if tab.page.SetLanguage("zh"); tab.All(".rt-row")[1].Text() == english {
		t.Errorf("a row keeps its language: %s", english)
	}
}

func TestOddAndMissingUsageIsNeverShownAsZero(t *testing.T) {
	tab := newViewerTab(t)
	odd, missing := explainBilled(150, -50, dt.User("a")), explainBilled(0, 0, dt.User("a"))
	missing.Response.Usage = ""
	tab.host.Session("s").Add(odd, missing, explainBilled(0, 1_000_000, dt.User("a")))
	rows := tab.openCalls("s").All(".rt-row")
	rows[1].Want("– – – – – Odd usage")
	rows[2].Want("– – – – –")
	tab.Find(".rt-calls-totals").Want("Est. cost $0.1500", "2 calls without usable token counts")
}

func TestEveryQuestionIsAnsweredInBothLanguages(t *testing.T) {
	tab := newViewerTab(t)
	for _, language := range []string{"en", "zh"} {
		for _, id := range dt.CaseNames() {
			tab.page.SetLanguage("en")
			tab.openCalls(id).page.SetLanguage(language)
			for row := 1; row < len(tab.All(".rt-row")); row++ {
				tab.All(".rt-row")[row].Click()
				for range tab.Find(".rt-x-tabs").All("<button>") {
					tab.Find(".rt-x-tabs").Press("ArrowRight")
					if shown := tab.Find(".rt-x-answer"); shown.Text() == "" || strings.Contains(tab.Text(), "%!") || len(shown.All(".rt-spinner")) > 0 {
						t.Fatalf("%s, row %d: %s", id, row, tab.Text())
					}
				}
				tab.Find("<dialog>").Press("Escape")
			}
			tab.Unmount()
		}
	}
}

func TestAnOpenCallFollowsItsStream(t *testing.T) {
	tab := newViewerTab(t)
	s := tab.host.Session("s")
	call := explainBilled(1234, 5, dt.User("go"))
	record, writer, index := s.Record(call), new(dump.Writer), dump.NewIndex(s.Dir)
	if err := writer.WriteRequest(index, record); err != nil {
		t.Fatal(err)
	}
	tab.openCalls("s").All(".rt-row")[1].Click()
	tab.Find(".rt-x-facts").Want("Not ended")
	if err := writer.WriteResponse(index, record, call.Response); err != nil {
		t.Fatal(err)
	}
	tab.page.Tick()
	tab.Find(".rt-x-facts").Want("Done", "1,234")
}

func TestAReplyThatWasNotCapturedSaysSo(t *testing.T) {
	tab := newViewerTab(t)
	tab.page.Effects["selectedText"] = func(json.RawMessage) (string, error) { return "", nil }
	button := tab.page.Mount("explain-reply", loop.Input{"sessionId": "plain", "messageId": "unknown"})
	tab.page.Tick()
	if tab.page.Pending() > 0 || len(tab.page.Fetched) > tab.fetched("findings") {
		t.Error("a button that nobody pressed asks the host for more than its mark")
	}
	button.Find("What the model saw").Click()
	button.Want("was not captured")
}

func TestDiffWithAnotherSession(t *testing.T) {
	tab := newViewerTab(t)
	tab.host.Session("a").Add(explainBilled(0, 9, dt.System("Be brief."), dt.User("hi")))
	tab.host.Session("b").Add(explainBilled(0, 9, dt.System("Be <b>bold</b>."), dt.User("hi")))
	tab.openCalls("b").All(".rt-row")[1].Click()
	tab.Find("Diff").Click()
	tab.Want("No call of the conversation comes before this one")
	tab.Find("Session to compare with").Fire("Change", ui.Event{Value: "a"})
	tab.Find("<del>").Want("brief")
	tab.Find("<ins>").Want("<b>bold</b>")
	tab.Want("1 unchanged message")
}

func TestTrafficIsWatchedOnlyWhileItIsShown(t *testing.T) {
	tab := newViewerTab(t).open("plain")
	asked := func() bool {
		tab.page.Fetched = nil
		tab.page.Tick()
		return slices.Contains(tab.page.Fetched, "traffic?id=plain")
	}
	tab.Find("Traffic").Click()
	shown := asked()
	tab.Find("Calls").Click()
	if !shown || asked() {
		t.Errorf("fetched %v", tab.page.Fetched)
	}
}

func TestARetryAfterACompactionShowsWhatItsParentDropped(t *testing.T) {
	tab := newViewerTab(t)
	compacted := []string{dt.Context("compact-checkpoint", "so far"), dt.User("go on")}
	tab.host.Session("s").Add(explainBilled(0, 9, dt.User("Read logs/orders.log")), explainBilled(0, 9, compacted...))
	for id, parent := range map[string]string{"retry": "s", "orphan": "gone"} {
		tab.host.Session(id).Add(explainBilled(0, 9, compacted...))
		if err := dump.NewIndex(filepath.Join(tab.host.Root, id)).SaveMeta(api.Meta{Parent: parent}); err != nil {
			t.Fatal(err)
		}
	}
	tab.openCalls("retry").All(".rt-row")[1].Click()
	tab.Find("Compaction").Click()
	tab.Find(".rt-x-line").Click()
	tab.Find(".rt-parts").Want("Read logs/orders.log")
	tab.Find("logs/orders.log").Click()
	tab.Want("Came in with call 1 of the session that this one was forked from")
	tab.Unmount()

	tab.openCalls("orphan").All(".rt-row")[1].Click()
	tab.Find("Compaction").Click()
	tab.Want("What was dropped cannot be told")
}

func TestACallHasOnlyTheTabsThatApply(t *testing.T) {
	tab := newViewerTab(t)
	title := dt.Call{Messages: []string{dt.User("Name it")}, Options: []string{"purpose", `"session-title"`}}
	tab.host.Session("s").Add(explainBilled(0, 9, dt.User("hi")), title)
	tab.openCalls("s").All(".rt-row")[1].Click()
	wantTabs := func(want string) {
		t.Helper()
		if got := tab.Find(".rt-x-tabs").Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	wantTabs("What the model saw As sent Cache Diff Trace a phrase Ask again Why?")
	tab.Find(".rt-x-tabs").Find("Diff").Click()
	tab.Find(".rt-x-tabs").Press("ArrowRight")
	tab.Want("Where did the model read that?")

	tab.Find("Cache").Click()
	tab.Find("Next call").Click()
	tab.Want("has no prefix to reuse")
	tab.Find(".rt-x-tabs").Press("Home")
	wantTabs("What the model saw As sent Diff Trace a phrase Ask again Why?")
}

func TestAFailedCallShowsItsStatusCodeAndRequestID(t *testing.T) {
	tab := newViewerTab(t)
	reason := `{"kind":"error","failure":{"message":"Slow down","code":"RATE_LIMIT","status":429,"requestId":"req_7"}}`
	tab.host.Session("s").Add(dt.Call{Messages: []string{dt.User("hi")}, Response: &dump.Response{Reason: reason, Blocks: "[]"}})
	tab.openCalls("s").All(".rt-row")[1].Click()
	tab.Want("The call failed Slow down HTTP status 429 Error code RATE_LIMIT Request id req_7")
}

func TestCopiedToolDefinitionsHaveTheirSchemas(t *testing.T) {
	tab := newViewerTab(t)
	tools := `[{"name":"grep","description":"Finds.","parameters":{"required":["pattern"]}},{"name":"ls","description":"Lists."}]`
	tab.host.Session("s").Add(dt.Call{Messages: []string{dt.User("hi")}, Options: []string{"tools", tools}})
	tab.openCalls("s").All(".rt-row")[1].Click()
	tab.Find(".rt-x-pieces").Find(".rt-x-line").Click()
	tab.Find("Copy").Click()
	want := `grep Finds. { "parameters": { "required": [ "pattern" ] } } ls Lists.`
	if got := strings.Join(strings.Fields(tab.page.Clipboard), " "); got != want {
		t.Errorf("copied %q", tab.page.Clipboard)
	}
}

func TestEveryTermThatDidNotSurviveCanBeReached(t *testing.T) {
	tab := newViewerTab(t)
	var paths []string
	for i := range 150 {
		paths = append(paths, fmt.Sprintf("src/file%d.go", i))
	}
	listing := strings.Join(paths, " ")
	tab.host.Session("s").Add(
		explainBilled(0, 9, dt.Tool(listing+" "+listing), dt.User("Keep docs/once.md")),
		explainBilled(0, 9, dt.Context("compact-checkpoint", "so far")))
	tab.openCalls("s").All(".rt-row")[2].Click()
	tab.Find(".rt-x-terms").Want("Paths docs/once.md src/file0.go", "and 121 more")
	tab.Find("<details>").Find("Show more (51 left)").Click()
	tab.Find("<details>").Find("src/file149.go").Click()
	tab.Want("Gone before this call")
}
