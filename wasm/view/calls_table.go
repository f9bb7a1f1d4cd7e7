package view

import (
	"cmp"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// callColumns names each column's class, by which the style sheet sizes it and hides it in a narrow window.
var callColumns = []struct {
	class string
	name  text.Phrase
}{
	{"seq", text.Phrase{"#", "#"}},
	{"turn", text.CallsTurn},
	{"time", text.CallsTime},
	{"model", text.CallsModel},
	{"status", text.CallsStatus},
	{"first", text.CallsFirstToken},
	{"took", text.CallsDuration},
	{"cached", text.CallsCached},
	{"uncached", text.CallsUncached},
	{"output", text.CallsOutput},
	{"reasoning", text.Reasoning},
	{"cost", text.CallsCost},
	{"cause", text.CallsNotes},
}

// callsTable draws only the rows in and near view; padding stands in for the rest.
func callsTable(l text.Lang, c *state.Calls) *ui.Node {
	head := ui.Memo([...]any{"head", l}, func() *ui.Node { return callsHead(l) })
	from, to, above, below := c.Window()
	padding := ui.Style{ui.Set("paddingTop", above), ui.Set("paddingBottom", below)}
	rows := ui.Div("", ui.Set("role", "rowgroup"), ui.Set("style", padding))
	for i := from; i < to; i++ {
		rows.With(callRow(l, c, i))
	}
	table := ui.Div("rt-list", ui.Set("id", c.ElementID("list")), ui.Set("role", "grid"), ui.Set("tabIndex", 0),
		ui.Set("aria-label", l.T(text.TabCalls)), ui.Set("aria-rowcount", c.Summary.Total+1),
		ui.Set("style", ui.Style{ui.Set("--rt-row-height", strconv.Itoa(state.RowHeight)+"px")}),
		ui.On("Scroll", func(e *ui.Event) { c.Scrolled(e.ScrollTop) }),
		ui.On("Size", func(e *ui.Event) { c.Resized(e.Height - state.RowHeight) }), // the head stays in view
		ui.On("KeyDown", func(e *ui.Event) {
			if !e.Alt && !e.Ctrl && c.Key(e.Key) {
				e.Consume()
			}
		}), head, rows)
	if from <= c.Cursor && c.Cursor < to {
		table.With(ui.Set("aria-activedescendant", c.ElementID(strconv.Itoa(c.Cursor))))
	}
	return table
}

func callsHead(l text.Lang) *ui.Node {
	head := ui.Div("rt-row rt-calls-head", ui.Set("role", "row"), ui.Set("aria-rowindex", 1))
	for _, column := range callColumns {
		head.With(ui.Span("rt-calls-"+column.class, ui.Set("role", "columnheader"), ui.Text(l.T(column.name))))
	}
	return head
}

var statusTones = map[string]string{
	api.StatusError:      "error",
	api.StatusAborted:    "warn",
	api.StatusMaxTokens:  "warn",
	api.StatusUnfinished: "warn",
	api.StatusPending:    "info",
}

func callRow(l text.Lang, c *state.Calls, index int) *ui.Node {
	class := "rt-row"
	if index == c.Cursor {
		class += " rt-cursor"
	}
	open := ui.OnClick(func() { c.OpenRow(index) })
	row := ui.Div(class, ui.Set("key", index), ui.Set("id", c.ElementID(strconv.Itoa(index))), ui.Set("role", "row"),
		ui.Set("aria-rowindex", index+2), ui.Set("aria-selected", index == c.Cursor), open)
	call := c.Row(index)
	if call == nil {
		return row.With(ui.Span("rt-summary", ui.Set("role", "gridcell"), skeleton(l)))
	}
	currency := c.Summary.Pricing.Currency
	return row.With(ui.Memo([...]any{call, l, currency}, func() *ui.Node { return callCells(l, call, currency) }))
}

// callCells follows the order of callColumns.
func callCells(l text.Lang, call *api.Call, currency string) *ui.Node {
	cached, uncached, output, reasoning := wording.TokenCounts(call)
	status := badge(cmp.Or(statusTones[call.Status], "quiet"), wording.Status(l, call.Status), string(call.Failure))
	contents := []ui.Item{
		ui.Text(strconv.Itoa(call.Seq)),
		ui.Text(strconv.Itoa(call.Turn)),
		ui.Text(clockTime(call.At)),
		verbatim(call.Model),
		status,
		ui.Text(wording.Duration(call.FirstTokenMs)),
		ui.Text(wording.Duration(call.Ms)),
		ui.Text(cached),
		ui.Text(uncached),
		ui.Text(output),
		ui.Text(reasoning),
		ui.Text(wording.Money(call.Cost, currency)),
		callNotes(l, call),
	}
	cells := ui.Fragment()
	for i, content := range contents {
		cells.With(ui.Span("rt-calls-"+callColumns[i].class, ui.Set("role", "gridcell"), content))
	}
	return cells
}

func callNotes(l text.Lang, call *api.Call) *ui.Node {
	causeTone := "warn"
	if call.Cache.Missed() {
		causeTone = "error"
	}
	cause := wording.Cause(l, call)
	tools := wording.ToolCalls(call.Tools...)
	return ui.Fragment(
		ui.If(call.Purpose != api.PurposeChat, badge("system", wording.Purpose(l, call.Purpose), "")),
		ui.If(call.ForwardedTo > 0, badge("info", l.T(text.CallsForwarded, call.ForwardedTo), "")),
		ui.If(call.RetryOf > 0, badge("info", l.T(text.CallsRetry), l.T(text.CallsRetryOf, call.RetryOf))),
		ui.If(call.Rebuilt, badge("quiet", l.T(text.Rebuilt), l.T(text.RebuiltHint))),
		ui.If(call.OddUsage, badge("warn", l.T(text.CallsOdd), l.T(text.CallsOddHint, string(call.Usage)))),
		ui.If(cause != "", badge(causeTone, cause, cause)),
		ui.If(tools != "", ui.Span("rt-source rt-tool-name", ui.Set("title", tools), verbatim(tools))))
}
