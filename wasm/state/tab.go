package state

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// TabView is one of the views of the tab.
type TabView int

// The views, in the order of their buttons.
const (
	TabEntries TabView = iota
	TabCalls
	TabSearch
	TabTraffic
)

// Tab is one session's views, of which one is shown, and the dialogs that they open.
type Tab struct {
	Shown      TabView
	Viewer     *Viewer
	Calls      *Calls
	Search     *Search
	Dialog     *Explanation
	Prices     *PriceForm
	Traffic    Traffic
	Past       *Past
	Findings   *Findings
	RebuildAll RebuildAll

	scope     *loop.Scope
	sessionID string
	memory    *TabMemory
}

// TabMemory is what outlasts a tab, which DSH unmounts whenever another is chosen. The zero value is ready.
type TabMemory struct {
	viewers   Viewers
	search    *Search // nil while a tab has it, so that two tabs never share one
	searching string  // the dump whose tab was left at its search
	// A hit that is to be shown in the tab of another session, which DSH is about to open.
	matchDump string
	match     Match
}

// NewTab returns a tab that shows its viewer, or the search that it was left at.
func NewTab(scope *loop.Scope, sessionID string, memory *TabMemory) *Tab {
	v := memory.viewers.Attach(scope, api.DumpID(sessionID))
	dialog := NewExplanation(scope, v.ID)
	calls := NewCalls(scope, v.ID, dialog)
	findings := WatchFindings(scope, v.ID)
	repriced := func() {
		calls.Refresh()
		findings.Refresh()
	}
	t := &Tab{
		Viewer: v, Calls: calls, Dialog: dialog, Prices: NewPriceForm(scope, repriced),
		Findings: findings, scope: scope, sessionID: sessionID, memory: memory,
	}
	t.Past = NewPast(scope, sessionID, t.showNewCalls)
	t.resume()
	scope.OnClose(t.leave)
	return t
}

// showNewCalls reloads the views after the dump may have gained calls.
func (t *Tab) showNewCalls() {
	t.Viewer.Refresh()
	t.Findings.Refresh()
	if t.Shown == TabCalls {
		t.Calls.Refresh()
	}
}

// OpenRebuildAll offers to rebuild every past session, this one included.
func (t *Tab) OpenRebuildAll() {
	t.RebuildAll.Open(t.scope, func() {
		t.Past.Retry()
		t.showNewCalls()
	})
}

// resume takes up the search where the last tab left it.
func (t *Tab) resume() {
	m, id := t.memory, t.Viewer.ID
	t.Search = cmp.Or(m.search, new(Search))
	t.Search.attach(t.scope, id)
	switch id {
	case m.matchDump:
		t.Viewer.Reveal(m.match)
	case m.searching:
		t.Shown = TabSearch
	}
	m.search = nil
	m.searching = ""
	m.matchDump = ""
}

func (t *Tab) leave() {
	t.Search.Stop()
	t.RebuildAll.Close()
	if t.scope.Crashed() {
		return
	}
	t.memory.search = t.Search
	if t.Shown == TabSearch {
		t.memory.searching = t.Viewer.ID
	}
}

// Show switches to a view.
func (t *Tab) Show(view TabView) {
	t.Calls.Hide()
	t.Traffic.Stop()
	t.Shown = view
	switch view {
	case TabEntries:
		t.Viewer.Return()
	case TabCalls:
		t.Calls.Show()
	case TabSearch:
		t.Search.Show()
	case TabTraffic:
		t.Traffic.Watch(t.scope, t.sessionID)
	}
}

// GoToHit shows a hit of the search in a session's transcript. An entry below 0 only opens the session.
func (t *Tab) GoToHit(id string, entry int) {
	match := Match{entry, t.Search.Query}
	if id == t.Viewer.ID {
		t.Show(TabEntries)
		t.Viewer.Reveal(match)
		return
	}
	if entry >= 0 {
		t.memory.matchDump = id
		t.memory.match = match
	}
	t.scope.Call("openDumpTab", id, func(_ string, err error) {
		t.Search.OpenErr = err
		if err != nil {
			t.memory.matchDump = ""
		}
	})
}
