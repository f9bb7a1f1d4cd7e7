package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// dumpPanel lists all dumps, or shows one of them.
type dumpPanel struct {
	*state.Panel
	scope   *loop.Scope
	health  *state.Health
	window  *dumpWindow // nil while the list is shown
	menu    *state.TurnMenu
	rebuild state.RebuildAll

	spend      *state.Spend
	showsSpend bool
}

func (p *dumpPanel) captureOff() bool { return p.Totals != nil && !p.Totals.Enabled }

func (p *dumpPanel) openRebuild() { p.rebuild.Open(p.scope, p.Recount) }

func (p *dumpPanel) openViewer(id string) {
	p.window = openDumpWindow(p.scope, id)
	p.menu = state.NewTurnMenu(p.scope, id)
	p.scope.Focus(p.scope.ID("back"))
}

func (p *dumpPanel) closeViewer() {
	opener := p.viewButtonID(p.menu.ID)
	if p.showsSpend {
		opener = p.scope.ID("spend-view")
	}
	p.scope.Focus(opener)
	p.window.close()
	p.menu.Close()
	p.window = nil
	p.menu = nil
}

func (p *dumpPanel) shut() {
	if p.window != nil {
		p.closeViewer()
	}
	p.rebuild.Close()
	p.shutSpend()
	p.Close()
}

func (p *dumpPanel) viewButtonID(id string) string { return p.scope.ID("view-" + id) }

func (p *dumpPanel) render(l text.Lang) *ui.Node {
	title, shown := l.T(text.PanelDumps), ui.Fragment()
	if p.window != nil {
		title = p.window.title()
		backTo := text.PanelBack
		if p.showsSpend {
			backTo = text.Spend
		}
		shown.With(ui.Div("rt-panel-content",
			ui.Div("rt-panel-bar", button(l.T(backTo), p.closeViewer, icon(iconBack), ui.Set("id", p.scope.ID("back"))),
				ui.Span("rt-spacer"), turnMenu(l, p.scope, p.menu, func() {})),
			p.window.render(l)))
	} else if p.showsSpend {
		title = l.T(text.Spend)
		shown.With(p.spendView(l))
	}
	// The list stays in the page behind a viewer, which keeps its place and its filter.
	list := ui.Div("rt-panel-content", ui.Set("hidden", p.window != nil || p.showsSpend),
		p.summary(l), p.notices(l), p.costNotices(l), p.toolbar(l), p.list(l))
	return dialog(l, "rt-panel", title, p.shut, list, shown, p.deleteDialog(l), rebuildDialog(l, &p.rebuild))
}

func (p *dumpPanel) summary(l text.Lang) *ui.Node {
	o := p.Overview
	if o == nil {
		return nil
	}
	folder := func(label text.Phrase, path string, which api.RevealRequest) *ui.Node {
		return button(l.T(label), func() { p.ShowFolder(which) }, icon(iconFolder), ui.Set("title", path))
	}
	totals := wording.Dotted(dumpSizes(l, o.Total, o.Exports.Bytes),
		l.T(text.PanelSessions, len(o.Sessions)), l.T(text.RebuildCalls, p.Calls()))
	return ui.Div("rt-panel-bar", ui.Span("rt-panel-totals", ui.Text(totals)), p.spendButton(l),
		rebuildButton(l, p.openRebuild),
		folder(text.PanelDumpsFolder, o.Root, api.RevealRequest{}),
		folder(text.PanelExportFolder, "", api.RevealRequest{Which: "exports"}))
}

func (p *dumpPanel) notices(l text.Lang) *ui.Node {
	notices := ui.Fragment(
		healthNotices(l, &p.health.Status),
		ui.If(p.captureOff(), notice(toneWarn, l.T(text.PanelCaptureOff), "")),
		errorNotice(l.T(text.PanelFailed), p.Err, retryButton(l, p.Refresh)),
		folderNotOpened(l, &p.Opener),
		earlierNotices(l, p.Earlier),
		packingNotices(l, p.Packing, func() { p.Packing.Start(func() { p.scope.Focus(p.scope.ID("filter")) }) }))
	o := p.Overview
	if o == nil {
		return notices
	}
	var otherFormat *ui.Node
	if c := o.Compatibility; !c.OK && c.Found != nil {
		otherFormat = notice(toneWarn, l.T(text.PanelOtherFormat, *c.Found, c.Supported.Max), "")
	}
	gone := p.Table.Matching(func(row *state.DumpRow) bool { return row.Gone })
	review := button(l.T(text.DeleteGone), func() { p.AskToDelete(gone...) })
	return notices.With(otherFormat,
		problemNotice(toneWarn, l.T(text.ConfigUnusable), o.Warning),
		ui.If(len(gone) > 0, notice(toneInfo, l.T(text.PanelGoneCount, len(gone)), "", review)),
		ui.If(p.Deleted > 0, notice(toneInfo, l.T(text.DeleteDone, p.Deleted), "")))
}

func (p *dumpPanel) toolbar(l text.Lang) *ui.Node {
	filter := ui.El("input", "rt-input rt-panel-filter", ui.Set("id", p.scope.ID("filter")),
		ui.Set("data-autofocus", true),
		ui.Set("aria-label", l.T(text.PanelFilter)), ui.Set("placeholder", l.T(text.PanelFilter)),
		ui.On("Input", func(e *ui.Event) { p.Table.SetFilter(string(e.Value)) }))
	selected := p.Table.Matching(p.Table.Selected)
	deleteSelected := button(l.T(text.DeleteSelected, len(selected)), func() { p.AskToDelete(selected...) },
		icon(iconTrash))
	return ui.Div("rt-panel-bar", filter, ui.If(len(selected) > 0, deleteSelected),
		ui.Span("rt-spacer"), p.deleteOldControls(l))
}
