package state

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// DumpColumn is what the table of dumps is sorted by.
type DumpColumn uint8

// The columns.
const (
	ByTitle DumpColumn = iota
	ByCalls
	ByCost
	BySize
	ByLastCall
)

const dumpsPerPage = 100

// DumpRow is one dump in the table.
type DumpRow struct {
	api.Session
	LastCall time.Time
	Spent    *api.CallTotals // nil until it is known
	Depth    int             // of a fork or subagent under its parent
	Gone     bool            // DSH no longer has the session
	Matches  bool            // the filter; if not, it is listed only as the parent of one that does
}

// Name is what the user knows a dump by.
func (r *DumpRow) Name() string { return cmp.Or(r.Title, r.ID) }

// DumpTable sorts, filters, nests and selects dumps. A dump that the filter hides is never acted on.
type DumpTable struct {
	Rows       []DumpRow
	Filter     string
	SortBy     DumpColumn
	Descending bool
	Currency   string // of the rows' costs

	sessions  []api.Session
	standings map[string]api.Standing
	costs     map[string]*api.CallTotals
	selected  map[string]bool
	morePages int
}

func (t *DumpTable) setSessions(sessions []api.Session) {
	t.sessions = sessions
	t.arrange()
}

func (t *DumpTable) setStandings(standings map[string]api.Standing) {
	t.standings = standings
	t.arrange()
}

// SetFilter lists the dumps whose title, workspace or id have every word of filter.
func (t *DumpTable) SetFilter(filter string) {
	t.Filter = filter
	t.morePages = 0
	t.arrange()
}

// Sort orders by a column, or turns the order around if it is that column's already.
func (t *DumpTable) Sort(column DumpColumn) {
	if column == t.SortBy {
		t.Descending = !t.Descending
	} else {
		t.SortBy = column
		t.Descending = column != ByTitle
	}
	t.arrange()
}

func (t *DumpTable) compare(a, b DumpRow) int {
	var order int
	switch t.SortBy {
	case ByTitle:
		order = cmp.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	case ByCalls:
		order = cmp.Compare(a.Requests, b.Requests)
	case ByCost:
		order = cmp.Compare(a.cost(), b.cost())
	case BySize:
		order = cmp.Compare(a.Bytes, b.Bytes)
	case ByLastCall:
		order = a.LastCall.Compare(b.LastCall)
	}
	if t.Descending {
		order = -order
	}
	return cmp.Or(order, cmp.Compare(a.ID, b.ID))
}

// LastCallOf is the time of a session's last call, or zero if that is unknown.
func LastCallOf(session api.Session) (at time.Time) {
	if session.LastAt != nil {
		at, _ = time.Parse(time.RFC3339, *session.LastAt)
	}
	return at
}

func (t *DumpTable) flatRows() []DumpRow {
	words := strings.Fields(strings.ToLower(t.Filter))
	rows := make([]DumpRow, len(t.sessions))
	for i, session := range t.sessions {
		standing := t.standings[session.ID]
		session.Parent = cmp.Or(session.Parent, standing.Parent)
		session.Subagent = session.Subagent || standing.Subagent
		about := strings.ToLower(session.Title + "\n" + session.Workspace + "\n" + session.ID)
		isMissing := func(word string) bool { return !strings.Contains(about, word) }
		rows[i] = DumpRow{Session: session, LastCall: LastCallOf(session), Spent: t.costs[session.ID],
			Gone: standing.Gone}
		rows[i].Matches = !slices.ContainsFunc(words, isMissing)
	}
	slices.SortFunc(rows, t.compare)
	return rows
}

// arrange nests forks and subagents only in the orders that are for finding a session.
// The others are for finding the largest, which nesting would hide under a small parent.
func (t *DumpTable) arrange() {
	rows := t.flatRows()
	if t.SortBy == ByTitle || t.SortBy == ByLastCall {
		t.Rows = nest(rows, t.SortBy == ByLastCall)
	} else {
		t.Rows = slices.DeleteFunc(rows, func(row DumpRow) bool { return !row.Matches })
	}
	kept := map[string]bool{}
	for _, row := range t.Rows {
		kept[row.ID] = row.Matches && t.selected[row.ID]
	}
	t.selected = kept
}

// Shown is the rows that are drawn.
func (t *DumpTable) Shown() []DumpRow { return t.Rows[:min(len(t.Rows), (t.morePages+1)*dumpsPerPage)] }

// ShowMore draws another page of rows.
func (t *DumpTable) ShowMore() { t.morePages++ }

// Matching lists the dumps that match the filter and a test.
func (t *DumpTable) Matching(test func(*DumpRow) bool) (rows []DumpRow) {
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.Matches && test(row) {
			rows = append(rows, *row)
		}
	}
	return rows
}

// Selected reports whether a row is ticked.
func (t *DumpTable) Selected(row *DumpRow) bool { return t.selected[row.ID] }

// Toggle ticks or unticks a dump.
func (t *DumpTable) Toggle(id string) { t.selected[id] = !t.selected[id] }

// Tally counts the dumps that match, and those of them that are ticked.
func (t *DumpTable) Tally() Tally {
	var tally Tally
	for i := range t.Rows {
		if t.Rows[i].Matches {
			tally.Total++
		}
		if t.Selected(&t.Rows[i]) {
			tally.Selected++
		}
	}
	return tally
}

// ToggleAll ticks every dump that matches, or unticks them if all are ticked.
func (t *DumpTable) ToggleAll() {
	tick := !t.Tally().Full()
	for _, row := range t.Rows {
		t.selected[row.ID] = tick && row.Matches
	}
}

func (t *DumpTable) setCosts(spend *api.Spend) {
	groups := spend.Groups
	t.Currency = spend.Pricing.Currency
	t.costs = make(map[string]*api.CallTotals, len(groups))
	for i := range groups {
		t.costs[groups[i].Key] = &groups[i].CallTotals
	}
	t.arrange()
}

// cost sorts a dump whose cost is not known below one that was free.
func (r *DumpRow) cost() float64 {
	if r.Spent == nil {
		return -1
	}
	return r.Spent.Cost
}
