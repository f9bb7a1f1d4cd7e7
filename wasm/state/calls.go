package state

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Calls is a session's list of model calls, with its totals and plot. Rows are fetched as they come into view.
type Calls struct {
	ID      string
	Summary *api.Calls // nil until it has loaded
	Err     error
	Figure  *plot.Figure
	Family  Loaded[api.Family]
	Cursor  int // the call that keys act on; -1 for none
	Hovered int // the plot's column under the pointer; -1 for none
	Dialog  *Explanation

	scope    *loop.Scope
	view     viewport
	rows     map[int]*api.Call
	from, to int // the rows that are up to date
	polling  task
	fetching task
}

// NewCalls returns a list that loads once it is shown.
func NewCalls(scope *loop.Scope, id string, dialog *Explanation) *Calls {
	c := &Calls{ID: id, Cursor: -1, Hovered: -1, Dialog: dialog, scope: scope, rows: map[int]*api.Call{}}
	c.view.offset = func(position int) float64 { return float64(position * RowHeight) }
	return c
}

// ElementID gives one of the list's elements its id.
func (c *Calls) ElementID(name string) string { return c.scope.ID("calls-" + name) }

// Show keeps the list current, from where it was left, until Hide.
func (c *Calls) Show() {
	c.Refresh()
	c.scrollTo(c.view.top)
}

// Hide stops all requests.
func (c *Calls) Hide() {
	c.polling.stop()
	c.fetching.stop()
}

// Refresh asks what has changed now, and from then on at intervals.
func (c *Calls) Refresh() {
	revision := ""
	if c.Summary != nil {
		revision = c.Summary.Revision
	}
	route := Route("calls", "id", c.ID, "limit", 0, "plot", 1, "revision", revision)
	c.polling.set(get(c.scope, route, func(summary *api.Calls, err error) {
		c.polling.set(after(c.scope, time.Second, c.Refresh))
		c.Err = err
		if err != nil {
			return
		}
		if !summary.Unchanged {
			c.adopt(summary)
		}
		c.fetchRows()
	}))
}

func (c *Calls) adopt(summary *api.Calls) {
	following := c.view.top > 0 && c.view.top >= c.view.end()-1
	if c.Summary == nil || c.Summary.Pricing != summary.Pricing || c.Summary.Totals != summary.Totals {
		c.Family.expire()
		load(c.scope, &c.Family, Route("family", "id", c.ID))
	}
	c.Summary = summary
	c.Figure = plot.Draw(summary.Plot)
	c.view.rows = summary.Total
	c.Cursor = min(c.Cursor, summary.Total-1)
	c.Hovered = min(c.Hovered, len(summary.Plot)-1)
	c.from = 0
	c.to = 0
	c.fetching.stop()
	if following || c.view.top > c.view.end() {
		c.scrollTo(c.view.end())
	}
}

func (c *Calls) fetchRows() {
	// The margin is wide because a row that is drawn before it has loaded makes the browser restyle all rows after it.
	const margin = 80
	// Nothing is fetched until half the margin has run out, so that scrolling asks for batches and not for single rows.
	nearFrom, nearTo := c.view.around(margin / 2)
	hasAll := nearFrom == nearTo || c.from <= nearFrom && nearTo <= c.to
	if hasAll || c.fetching.running() {
		return
	}
	from, to := c.view.around(margin)
	first, end := from, to // of the rows that are not here yet
	if c.from <= from && from < c.to {
		first = c.to
	} else if c.from < to && to <= c.to {
		end = c.from
	}
	route := Route("calls", "id", c.ID, "offset", first, "limit", end-first, "misses", 0)
	c.fetching.set(get(c.scope, route, func(page *api.Calls, err error) {
		c.fetching.stop()
		c.Err = err
		if err != nil {
			return
		}
		for index := range c.rows {
			if index < from || index >= to {
				delete(c.rows, index)
			}
		}
		for i := range page.Calls {
			c.rows[first+i] = &page.Calls[i]
		}
		c.from = from
		c.to = to
		c.fetchRows()
	}))
}

// Row is nil while the call is loading.
func (c *Calls) Row(index int) *api.Call { return c.rows[index] }

// Window is the range of rows in and near view, with the heights of those left out.
func (c *Calls) Window() (from, to int, above, below float64) { return c.view.window() }

// Scrolled takes the list's new scroll position.
func (c *Calls) Scrolled(top float64) {
	c.view.top = top
	c.fetchRows()
}

// Resized takes the list's new height.
func (c *Calls) Resized(height float64) {
	c.view.height = height
	c.fetchRows()
}

func (c *Calls) scrollTo(top float64) {
	c.view.top = c.view.clamp(top)
	c.scope.ScrollTo(c.ElementID("list"), c.view.top)
	c.fetchRows()
}

// GoTo brings a call into view and opens it.
func (c *Calls) GoTo(index, seq int, question Question) {
	c.moveTo(index)
	c.Dialog.OpenCall(c.ID, seq, question)
}

// OpenRow is GoTo for a row of the list.
func (c *Calls) OpenRow(index int) {
	if call := c.rows[index]; call != nil {
		compaction := call.Purpose == api.PurposeCompaction || slices.Contains(call.Causes, api.BreakCompaction)
		c.GoTo(index, call.Seq, likelyQuestion(compaction, call.Cache.Missed() || len(call.Causes) > 0))
	}
}

// OpenColumn is GoTo for a column of the plot.
func (c *Calls) OpenColumn(n int) {
	column := c.Figure.Columns[n]
	c.GoTo(column.Index, column.Seq, likelyQuestion(column.Compact && !column.Missed, column.Missed))
}

// likelyQuestion is the tab that a call opens at.
func likelyQuestion(compaction, miss bool) Question {
	switch {
	case compaction:
		return AskCompaction
	case miss:
		return AskCache
	default:
		return AskSeen
	}
}

func (c *Calls) moveTo(index int) {
	c.Cursor = max(min(index, c.view.rows-1), 0)
	c.scrollTo(c.view.revealing(c.Cursor))
}

// Key acts on a key pressed in the list, and reports whether it has a meaning there.
func (c *Calls) Key(key string) bool {
	if key == "Enter" {
		c.OpenRow(c.Cursor)
		return true
	}
	_, to, moves := c.view.keyMove(key, c.Cursor)
	if moves {
		c.moveTo(to)
	}
	return moves
}
