package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func (p *dumpPanel) list(l text.Lang) *ui.Node {
	t := &p.Table
	switch {
	case p.Overview == nil:
		return ui.If(p.Err == nil, loading(l))
	case len(p.Overview.Sessions) == 0:
		return p.noDumps(l)
	case len(t.Rows) == 0:
		return placeholder(l.T(text.PanelNoMatch), l.T(text.PanelNoMatchHint))
	}
	selectAll := tallyCheckbox(t.Tally(), t.ToggleAll, ui.Set("aria-label", l.T(text.PanelSelectAll)))
	head := ui.El("tr", "",
		ui.El("th", "rt-dump-pick", selectAll),
		sortHeader(t, state.ByTitle, "rt-dump-title", l.T(text.PanelSession)),
		sortHeader(t, state.ByCalls, "rt-numeric rt-dump-calls", l.T(text.PanelCalls)),
		sortHeader(t, state.ByCost, "rt-numeric rt-dump-cost", l.T(text.CallsCost)),
		sortHeader(t, state.BySize, "rt-numeric rt-dump-size", l.T(text.PanelSize)),
		sortHeader(t, state.ByLastCall, "rt-numeric rt-dump-time", l.T(text.PanelLastCall)),
		ui.El("th", "rt-numeric rt-dump-actions", ui.Text(l.T(text.PanelActions))))
	rows, shown := ui.El("tbody", ""), t.Shown()
	for i := range shown {
		rows.With(p.row(l, &shown[i]))
	}
	left := len(t.Rows) - len(shown)
	return ui.Div("rt-dumps",
		ui.El("table", "rt-table", ui.Set("aria-label", l.T(text.PanelDumps)), ui.El("thead", "", head), rows),
		ui.If(left > 0, button(l.T(text.PanelShowMore, left), t.ShowMore)))
}

// noDumps promises a dump at the next call only if one would be stored.
func (p *dumpPanel) noDumps(l text.Lang) *ui.Node {
	if len(p.Earlier.Folders) > 0 {
		return placeholder(l.T(text.EarlierAll), l.T(text.EarlierHint))
	}
	hint := text.PanelEmptyHint
	if p.captureOff() {
		hint = text.PanelEmptyOffHint
	}
	return placeholder(l.T(text.PanelEmpty), l.T(hint),
		action("rt-primary", l.T(text.PanelEmptyRebuild), p.openRebuild))
}

func sortHeader(t *state.DumpTable, column state.DumpColumn, class, label string) *ui.Node {
	order := "ascending"
	switch {
	case t.SortBy != column:
		order = "none"
	case t.Descending:
		order = "descending"
	}
	sort := button(label, func() { t.Sort(column) }).With(icon(iconDown))
	return ui.El("th", class, ui.Set("aria-sort", order), sort)
}

func (p *dumpPanel) row(l text.Lang, row *state.DumpRow) *ui.Node {
	view := func() { p.openViewer(row.ID) }
	pick := checkbox(p.Table.Selected(row), false, func(*ui.Event) { p.Table.Toggle(row.ID) },
		ui.Set("aria-label", l.T(text.PanelSelect, row.Name())), ui.Set("disabled", !row.Matches))
	return ui.El("tr", "", ui.Set("key", row.ID), ui.Set("data-id", row.ID), ui.Set("data-depth", row.Depth),
		ui.El("td", "rt-dump-pick", pick),
		ui.El("td", "rt-dump-session", ui.OnClick(view), dumpName(l, row)),
		ui.El("td", "rt-numeric rt-dump-calls", ui.Text(text.Number(row.Requests))),
		costCell(l, row.Spent, p.Table.Currency),
		ui.El("td", "rt-numeric rt-dump-size", ui.Text(text.Bytes(row.Bytes))),
		ui.El("td", "rt-numeric rt-dump-time", ui.Text(dateAndTime(row.LastCall))),
		ui.El("td", "rt-dump-actions", ui.Div("rt-dump-buttons",
			button(l.T(text.PanelView), view, ui.Set("id", p.viewButtonID(row.ID))),
			iconButton(iconFolder, l.T(text.PanelOpenFolder), func() { p.ShowFolder(api.RevealRequest{ID: row.ID}) }),
			iconButton(iconTrash, l.T(text.DeleteOne), func() { p.AskToDelete(*row) }))))
}

func dumpName(l text.Lang, row *state.DumpRow) *ui.Node {
	const deepest, indent = 6, 16
	relation, class := text.PanelFork, ""
	if row.Subagent {
		relation = text.PanelSubagent
	}
	if row.Depth > 0 {
		class = "rt-dump-child"
	}
	return ui.Div(class, ui.Set("style", ui.Style{ui.Set("marginLeft", min(row.Depth, deepest)*indent)}),
		ui.Set("title", row.Name()+"\n"+row.Workspace+"\n"+row.ID),
		ui.Div("rt-dump-name", ui.Span("", verbatim(row.Name())),
			ui.If(row.Parent != "", badge("system", l.T(relation), row.Parent)),
			ui.If(row.Packed, badge("system", l.T(text.Packed), l.T(text.PackedHint))),
			ui.If(row.Gone, badge("warn", l.T(text.PanelGone), ""))),
		ui.If(row.Workspace != "", workspaceLine(row.Workspace)))
}

func costCell(l text.Lang, totals *api.CallTotals, currency string) *ui.Node {
	cell := ui.El("td", "rt-numeric rt-dump-cost")
	if totals == nil {
		return cell.With(ui.Text(wording.Unknown))
	}
	return cell.With(ui.Set("title", wording.LeftOut(l, totals)), ui.Text(wording.TotalCost(totals, currency)))
}

// costNotices says how the column of costs is coming along, and what it leaves out.
func (p *dumpPanel) costNotices(l text.Lang) *ui.Node {
	costs := &p.Costs
	if costs.Value == nil {
		return scanStatus(l, &costs.Scan)
	}
	return coverageNotices(l, &costs.Value.Coverage)
}
