package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// viewer is a session's entry stream with its controls. actions stand beside the count of selected entries.
func viewer(l text.Lang, v *state.Viewer, actions ...*ui.Node) *ui.Node {
	retry := retryButton(l, v.Refresh)
	if v.Outline == nil {
		if v.Err != nil {
			return placeholder(l.T(text.ReadFailed), v.Err.Error(), retry).With(ui.Set("role", "alert"))
		}
		return loading(l)
	}
	root := ui.Div("rt-viewer", errorNotice(l.T(text.ReadFailed), v.Err, retry),
		ui.If(v.Outline.CaptureOff, notice(toneWarn, l.T(text.PanelCaptureOff), "")),
		problemNotice(toneWarn, l.T(text.ConfigUnusable), v.Outline.Warning),
		damageNotice(l, &v.Outline.Shape))
	if v.Outline.Total == 0 {
		return root.With(nothingCaptured(l, v.Outline))
	}
	return root.With(segmentTabs(l, v), viewerToolbar(l, v), entryList(l, v), viewerFooter(l, v, actions))
}

// nothingCaptured says why a session has no message to list. outline is nil until it has loaded.
func nothingCaptured(l text.Lang, outline *api.Outline) *ui.Node {
	switch {
	case outline == nil:
		return loading(l)
	case outline.RequestCount > 0:
		return placeholder(l.T(text.OnlySideCalls), l.T(text.OnlySideCallsHint))
	case outline.DamageTotal > 0:
		return placeholder(l.T(text.NothingReadable), l.T(text.NothingReadableHint))
	case outline.CaptureOff:
		return placeholder(l.T(text.NothingCaptured), l.T(text.NothingCapturedHint))
	default:
		return placeholder(l.T(text.NothingYet), l.T(text.NothingYetHint))
	}
}

func damageNotice(l text.Lang, shape *api.Shape) *ui.Node {
	const mostListed = 50
	if shape.DamageTotal == 0 {
		return nil
	}
	places := ui.El("ul", "", ui.Set("tabIndex", 0))
	for _, damage := range shape.Damage[:min(len(shape.Damage), mostListed)] {
		places.With(ui.El("li", "", ui.Text(wording.Damage(l, damage))))
	}
	summary := ui.El("summary", "", ui.Text(l.T(text.Damaged, shape.DamageTotal)))
	return ui.El("details", "rt-notice rt-warn rt-damage", summary, places)
}

func viewerToolbar(l text.Lang, v *state.Viewer) *ui.Node {
	byKind, unhidden := v.Tallies()
	selectAll := ui.El("label", "rt-label", tallyCheckbox(unhidden, v.SelectSegment), ui.Text(l.T(text.SelectSegment)))
	bar := ui.Div("rt-toolbar", selectAll)
	for _, kind := range api.Kinds {
		bar.With(ui.If(byKind[kind].Total > 0, kindFilter(l, v, kind, byKind[kind])))
	}
	form := twoWayChoice(l.T(text.BodyForm), l.T(text.Readable), l.T(text.FullJSON), v.AsJSON, v.ShowJSON)
	return bar.With(ui.Span("rt-spacer"), form)
}

// kindFilter selects a kind by its checkbox and hides it by its name.
func kindFilter(l text.Lang, v *state.Viewer, kind api.Kind, tally state.Tally) *ui.Node {
	name, hint := l.T(kindLooks[kind].name), text.HideKind
	if v.Hidden(kind) {
		hint = text.ShowKind
	}
	selectAll := l.T(text.SelectKind, name)
	tick := tallyCheckbox(tally, func() { v.SelectKind(kind) },
		ui.Set("aria-label", selectAll), ui.Set("title", selectAll), ui.Set("disabled", v.Hidden(kind)))
	hide := button(text.Number(tally.Total), func() { v.ToggleKind(kind) }, kindBadge(l, kind),
		ui.Set("aria-pressed", !v.Hidden(kind)), ui.Set("title", l.T(hint, name)))
	return ui.Span("rt-filter", tick, hide)
}

func viewerFooter(l text.Lang, v *state.Viewer, actions ui.Group) *ui.Node {
	first, last, listed := v.InView()
	counts := []string{l.T(text.RowsInView, first, last, listed)}
	if v.HiddenCount() > 0 {
		counts = append(counts, l.T(text.HiddenCount, v.HiddenCount()))
	}
	counts = append(counts, l.T(text.RequestCount, v.Outline.RequestCount))
	selected, end := v.SelectedCount(), text.JumpToEnd
	if v.Following {
		end = text.Following
	}
	clearButton := button(l.T(text.ClearSelection), v.ClearSelection)
	next := button(l.T(text.NextSegment), func() { v.ShowSegment(v.Segment + 1) }, icon(iconChevron))
	return ui.Div("rt-footer",
		ui.Span("rt-counts", ui.Text(strings.Join(counts, " · "))),
		ui.If(selected > 0, ui.Span("rt-selected", ui.Text(l.T(text.SelectedCount, selected)), clearButton)),
		actions,
		handoverStatus(l, &v.Handover),
		ui.Span("rt-key-help", ui.Set("id", v.ElementID("keys")), ui.Text(l.T(text.KeyHelp))),
		ui.If(v.Segment < len(v.Outline.Segments)-1, next),
		button(l.T(end), v.JumpToEnd, icon(iconToEnd), ui.Set("aria-pressed", v.Following)),
	)
}

// mountViewer is the viewer with what can be done to a selection.
func mountViewer(scope *loop.Scope, v *state.Viewer) loop.Render {
	var x *state.Export
	open := func() { x = state.ExportEntries(scope, v) }
	shut := func() {
		x.Close()
		x = nil
	}
	return func(l text.Lang) *ui.Node {
		export := button(l.T(text.ExportOpen), open, icon(iconDownload), opensDialog)
		root := ui.Fragment(viewer(l, v, export), handoverQuestion(l, &v.Handover))
		if x != nil {
			root.With(exportDialog(l, scope, x, "", shut, shut))
		}
		return root
	}
}
