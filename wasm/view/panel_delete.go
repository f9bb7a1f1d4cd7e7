package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func (p *dumpPanel) deleteOldControls(l text.Lang) *ui.Node {
	const mostDays = 36500
	setDays := func(e *ui.Event) {
		typed, _ := strconv.Atoi(string(e.Value)) // 0, for which nothing is old
		p.Days = min(typed, mostDays)
	}
	days := numberField("rt-input rt-days", 1, ui.Set("max", mostDays),
		ui.Set("defaultValue", p.Days), ui.On("Input", setDays))
	old := len(p.Old())
	return ui.Span("rt-field-row",
		ui.El("label", "rt-label", ui.Text(l.T(text.DeleteOlderThan)), days, ui.Text(l.T(text.DeleteDays))),
		button(l.T(text.DeleteOlder, old), p.AskToDeleteOld, icon(iconTrash), ui.Set("disabled", old == 0)))
}

func (p *dumpPanel) deleteDialog(l text.Lang) *ui.Node {
	d := p.Deletion
	if d == nil {
		return nil
	}
	var freed int64
	for _, row := range d.Rows {
		freed += row.Bytes
	}
	list := sessionList(l, len(d.Rows), func(i int) *ui.Node {
		row := &d.Rows[i]
		return sessionItem(row.Title, row.ID, row.Workspace, dateAndTime(row.LastCall), text.Bytes(row.Bytes))
	})
	label := text.DeleteConfirm
	if d.Working {
		label = text.DeleteWorking
	}
	keep := func() {
		if !d.Working {
			p.Deletion = nil
		}
	}
	confirm := func() { p.Delete(func() { p.scope.Focus(p.scope.ID("filter")) }) }
	return dialog(l, "", l.T(text.DeleteTitle, len(d.Rows)), keep, list,
		ui.Div("", ui.Text(l.T(text.DeleteEffect, text.Bytes(freed)))),
		errorNotice(l.T(text.DeleteFailed), d.Err),
		dialogButtons(
			action("", l.T(text.Cancel), keep, ui.Set("data-autofocus", true), ui.Set("disabled", d.Working)),
			action("rt-danger", l.T(label), confirm)))
}
