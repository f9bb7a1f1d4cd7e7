package view_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	fake "github.com/dsh-retake/dsh-retake/host/experiment/experimenttest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
	"github.com/dsh-retake/dsh-retake/wasm/view"
)

// newSpendPage has no dumps yet. Its reader is in Auckland, where noon UTC of 5 January is on the 6th.
func newSpendPage(t *testing.T) *viewerTab {
	host := servertest.Linked(t, t.TempDir(), fake.New(t).Link)
	tab := &viewerTab{host: host, t: t}
	tab.page = looptest.NewPage(t, view.NewLoop(), func(route, body string) *httptest.ResponseRecorder {
		if route == "standings" || strings.HasPrefix(route, "past") { // which this DSH would never answer
			return httptest.NewRecorder()
		}
		return host.Do(route, body)
	})
	tab.page.Effects["calendar"] = func(json.RawMessage) (string, error) {
		return `{"zone":"Pacific/Auckland","year":2026,"month":1,"day":7}`, nil
	}
	return tab
}

// chat stores one turn with each call. At Flash's price, a million uncached tokens cost 0.15.
type chat struct {
	*dt.Session
	history []string
	tools   string
}

func (tab *viewerTab) chat(id string, daysEarlier int, tools ...string) *chat {
	c := &chat{Session: tab.host.Session(id), history: []string{""}}
	c.Clock = c.Clock.AddDate(0, 0, -daysEarlier)
	var definitions []string
	for _, name := range append(tools, "bash") {
		definitions = append(definitions, fmt.Sprintf(`{"name":%q,"description":%q}`, name, strings.Repeat("word ", 800)))
	}
	c.tools = "[" + strings.Join(definitions, ",") + "]"
	return c
}

// turn sends the time in a section of the system prompt.
func (c *chat) turn(time string, cached, uncached int) *chat {
	prompt := "It is " + time + " now."
	c.history[0] = dt.System(prompt)
	c.history = append(c.history, dt.User(fmt.Sprint("Prompt ", len(c.history))))
	call := dt.Billed(slices.Clone(c.history), cached, uncached, "tools", c.tools).On(fake.Provider, "deepseek-flash")
	call.Sections = []dump.Section{{Name: "clock", End: len(prompt)}}
	call.ReplyID = fmt.Sprint("reply ", len(c.history)/2)
	c.Add(call)
	c.history = append(c.history, dt.Assistant("ok"))
	return c
}

func (c *chat) named(t *testing.T, title, workspace string) {
	if err := c.Index.SaveMeta(api.Meta{Title: title, Workspace: workspace}); err != nil {
		t.Fatal(err)
	}
}

func wantCount(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %d, want %d", what, got, want)
	}
}

func wantQuestion(t *testing.T, in *looptest.View, name string) {
	t.Helper()
	if got := in.Find(".rt-x-answer").Props["aria-label"]; got != name {
		t.Fatalf("the dialog shows %q, want %q", got, name)
	}
}

func TestTheStripFollowsASessionAndOpensItsEvidence(t *testing.T) {
	tab := newSpendPage(t)
	session := tab.chat("s", 0).turn("noon", 0, 100_000)
	tab.open("s")
	wantCount(t, "strips of a healthy session", len(tab.All(".rt-waste-strip")), 0)

	session.turn("dusk", 0, 100_100).turn("dawn", 0, 100_200)
	tab.page.Tick()
	tab.page.Tick()
	strip := tab.Find(".rt-waste-strip")
	strip.Want("“clock” changed 2 times", "about $0.029")
	strip.Find("<del>").Want("noon")
	strip.Find("<ins>").Want("dusk")
	strip.Find("<button>").Click()
	wantQuestion(t, tab.View, "Diff")
	tab.page.SetLanguage("zh")
	tab.Find(".rt-waste-strip").Want("变化了 2 次")
}

func TestAColdStartIsComparedWithTheSessionBefore(t *testing.T) {
	tab := newSpendPage(t)
	for i, hour := range []string{"noon", "dusk", "dawn"} {
		session := tab.chat(hour, 0)
		session.Clock = session.Clock.Add(time.Duration(i) * time.Minute)
		session.turn(hour, 0, 1100)
	}
	tab.open("dawn").Find("Show call 1").Click()
	wantQuestion(t, tab.View, "Diff")
	tab.Find(".rt-x-answer").Find("<del>").Want("dusk")
}

func TestManyFindingsFoldAndUnusedToolsOpenAtTheirServer(t *testing.T) {
	tab := newSpendPage(t)
	tab.chat("s", 0, "mcp__git__log", "mcp__git__blame", "draw", "paint").turn("noon", 0, 5500)
	tab.open("s")
	wantCount(t, "findings", len(tab.Find(".rt-waste").All("<li>")), 2)
	tab.Find("1 more finding").Click()
	wantCount(t, "findings", len(tab.Find(".rt-waste").All("<li>")), 3)

	tab.Find(".rt-waste").Find("<li>").Want("The MCP server “git”", "log blame")
	tab.Find("Show call 1").Click()
	tab.Find(".rt-upkeep-server").Want("MCP server git · 2 tools", "never used", "$0.0003 so far")
	tab.Find(".rt-upkeep-tools").Want("mcp__git__blame never used $0.0002 so far")
	if !strings.Contains(tab.page.Focused, "mcp__git__log") {
		t.Errorf("the focus is on %s", tab.page.Focused)
	}
	tab.Find("Send MCP server git").Click()
	tab.Want("2 changes to try")
	tab.Find("1 section").Click()
	tab.Want("clock in 1 call")
}

func TestRepliesShareOneRequestForTheirMarksAndNeverPoll(t *testing.T) {
	tab := newSpendPage(t)
	session := tab.chat("s", 0).turn("noon", 0, 100_000).turn("noon", 0, 100_100)
	reply := func(n int) *looptest.View {
		return tab.page.Mount("explain-reply", loop.Input{"sessionId": "s", "messageId": fmt.Sprint("reply ", n)})
	}
	first, second := reply(1), reply(2)
	reply(0).Unmount() // the request was waiting in this one's scope
	tab.page.Tick()
	wantCount(t, "requests", tab.fetched("findings"), 1)
	wantCount(t, "effects of an idle chat", tab.page.Pending(), 0)
	wantCount(t, "buttons of a turn without a mark", len(first.All("<button>")), 2)

	second.Unmount()
	second = reply(2)
	wantCount(t, "effects for a reply that comes back", tab.page.Pending(), 0)
	second.Find("This turn lost about $0.0147 to a cache miss").Click()
	wantQuestion(t, second, "Cache")

	session.turn("noon", 0, 100_200)
	third := reply(3)
	tab.page.Tick()
	third.Find("This turn lost about $0.0147 to a cache miss")
}

func (tab *viewerTab) openDumps() *looptest.View {
	panel := tab.page.Mount("dumps", loop.Input{"wide": true})
	panel.Find(".rt-foot").Click()
	return panel
}

func TestThePanelSortsByCostWithoutSummingAtEachPoll(t *testing.T) {
	tab := newSpendPage(t)
	tab.chat("dear", 0).turn("noon", 0, 2_000_000)
	growing := tab.chat("cheap", 0).turn("noon", 0, 1_000_000)
	tab.host.Session("unpriced").Add(dt.Billed([]string{dt.User("Hi")}, 0, 10).On("own", "own"))
	panel := tab.openDumps()
	panel.Find("Est. cost").Click()
	wantDumpRows(t, panel, "dear cheap unpriced")
	panel.Want("$0.3000", "$0.1500")
	panel.Find("<tbody>").All(".rt-dump-cost")[2].Want("–")

	const pollsOfAMinute = 15
	for range pollsOfAMinute {
		tab.page.Tick()
	}
	wantCount(t, "sums while nothing changes", tab.fetched("spend"), 1)
	for range pollsOfAMinute {
		growing.turn("noon", 0, 1_000_000)
		tab.page.Tick()
	}
	wantCount(t, "sums while a session grows", tab.fetched("spend"), 3)
	wantDumpRows(t, panel, "cheap dear unpriced")
}

func TestSpendLeadsFromDaysAndGroupsToFindingsAndTheirCall(t *testing.T) {
	tab := newSpendPage(t)
	tab.chat("a", 0).turn("noon", 0, 1_000_000).turn("dusk", 0, 1_000_000).turn("dawn", 0, 1_000_000).named(t, "Clocks", "/shop")
	tab.chat("b", 2).turn("noon", 0, 500_000).turn("noon", 0, 500_000).named(t, "Missed", "/blog")
	tab.chat("old", 7).turn("noon", 0, 2_000_000)
	panel := tab.openDumps()
	panel.Find("Spend").Click()
	panel.Find(".rt-spend").Want("Est. cost $0.6000", "The 7 days before $0.3000", "Change +100%", "Highest day: 2026-01-06 · $0.4500")
	wantFindings := func(want string) {
		t.Helper()
		var kinds []string
		for _, row := range panel.Find(".rt-spend").All("<li>") {
			kinds = append(kinds, fmt.Sprint(row.Props["data-kind"]))
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Fatalf("findings %q, want %q", got, want)
		}
	}
	pick := func(names ...string) {
		for _, name := range names {
			panel.Find(".rt-spend").Find(name).Click()
		}
	}
	wantFindings("changing-prompt cache-miss")
	pick("Missed")
	wantFindings("cache-miss")
	pick("View")
	panel.Want("2 calls")
	panel.Find(".rt-panel").All(".rt-panel-content")[1].Find("Spend").Click()
	wantFindings("cache-miss")
	pick("Workspace", "/shop")
	wantFindings("changing-prompt")
	pick("Model", "deepseek-flash")
	wantFindings("changing-prompt cache-miss")
	pick("Cause", wording.SpendCause(text.English, api.MissPrefix+"system"))
	wantFindings("changing-prompt")

	day := panel.All(".rt-spend-day")[5]
	day.Fire("MouseEnter", ui.Event{})
	panel.Want("2026-01-06 · $0.4500 (2025-12-30 · $0.3000)")
	pick("Session")
	panel.All(".rt-spend-day")[3].Click()
	wantCount(t, "sessions of a day", len(panel.Find(".rt-spend-box").All("<button>")), 1)
	pick("Show call 2")
	wantQuestion(t, panel, "Cache")
	panel.Want("In the session: Missed")

	panel.Find(".rt-x").Find("Close").Click()
	pick("30 days")
	panel.Want("Est. cost $0.9000", "Change –")
}

func TestSpendSaysWhatItLeavesOut(t *testing.T) {
	tab := newSpendPage(t)
	panel := tab.openDumps()
	panel.Find("Spend").Click()
	panel.Want("No calls in this period")

	unpriced := tab.host.Session("unpriced")
	unpriced.Add(dt.Billed([]string{dt.User("Hi")}, 0, 10).On("own", "own"), dt.Failed([]string{dt.User("Ho")}))
	unpriced.Edit("requests.jsonl", func(lines []string) []string { return slices.Insert(lines, 1, "damage") })
	panel.Find("7 days").Click()
	panel.Find(".rt-spend").Want("1 call without a price", "the bars show tokens", "1 damaged session", "unpriced")
}

func TestALongSumShowsProgressAndCanBeCancelled(t *testing.T) {
	tab := newSpendPage(t)
	tab.chat("s", 0).turn("noon", 0, 1_000_000)
	panel := tab.openDumps()
	tab.page.Slow = "spend"
	fetch := tab.page.Effects["fetch"]
	tab.page.Effects["fetch"] = func(argument json.RawMessage) (string, error) {
		if strings.Contains(string(argument), "progress?job=") {
			return `{"ok":true,"done":40,"total":2000}`, nil
		}
		return fetch(argument)
	}
	panel.Find("Spend").Click()
	tab.page.Tick()
	panel.Want("Summing costs… 40 of 2,000 sessions")
	panel.Find("Cancel").Click()
	wantCount(t, "cancels", tab.fetched("cancel"), 1)
	tab.page.Slow = ""
	panel.Find("Go on").Click()
	panel.Want("Est. cost $0.1500")
}

func TestSecretsAreLookedForOnlyOnRequest(t *testing.T) {
	tab := newSpendPage(t)
	session := tab.chat("s", 0).turn("noon", 0, 1000)
	tab.open("s").Find("Check for sent secrets").Click()
	tab.Want("No secret was found in the 1 session checked")
	tab.Find("Close").Click()

	session.history = append(session.history, dt.User("DB_PASSWORD="+"Kx9mQ2vL7pRw"), dt.Assistant("ok"))
	session.turn("noon", 1000, 100)
	tab.page.Tick()
	wantCount(t, "strips before the request", len(tab.All(".rt-waste-strip")), 0)
	panel := tab.openDumps()
	panel.Find("Spend").Click()
	for _, place := range []*looptest.View{tab.View, panel} {
		place.Find("Check for sent secrets").Click()
		place.Find(".rt-waste-strip").Want("1 sent secret found", "DB_PASSWORD", "rotate it", "Show call 2")
	}
}

func TestADayHasTheFindingsOfASessionThatWentOnLater(t *testing.T) {
	tab := newSpendPage(t)
	session := tab.chat("s", 2).turn("noon", 0, 500_000).turn("noon", 0, 500_000)
	session.Clock = session.Clock.AddDate(0, 0, 2)
	session.turn("noon", 500_000, 10)
	panel := tab.openDumps()
	panel.Find("Spend").Click()
	panel.Find("Day").Fire("Change", ui.Event{Value: "2026-01-04"})
	panel.Find(".rt-waste").Want("made the cache miss 1 time")
}
