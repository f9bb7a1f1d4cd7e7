package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// exportDialog takes an export from its options, through the review of what is masked, to its result.
// A turn that cannot be exported leads to showViewer.
func exportDialog(l text.Lang, scope *loop.Scope, x *state.Export, class string, shut, showViewer func()) *ui.Node {
	dismiss := shut
	if x.Working() {
		dismiss = x.Cancel
	}
	content := ui.Div("rt-export-body")
	if x.Result != nil {
		content.With(exportResult(l, x))
	} else {
		content.With(
			prefsNotices(l, x.Prefs),
			ui.El("fieldset", "rt-export-options", ui.Set("disabled", x.Working() || !x.Prefs.Loaded),
				contentOptions(l, x),
				exportProblem(l, x, showViewer),
				maskOptions(l, x),
				exportReview(l, x),
				ui.If(x.Masked, addedText(l, scope, x)),
			),
		)
	}
	buttons := exportButtons(l, scope, x, shut)
	return dialog(l, "rt-export "+class, l.T(text.ExportTitle), dismiss, content, exportStatus(l, x), buttons)
}

// exportStatus is the line above the buttons: the work under way, or what it would write.
func exportStatus(l text.Lang, x *state.Export) *ui.Node {
	var label string
	switch {
	case x.Result != nil:
		return nil
	case x.Stopping:
		label = l.T(text.ExportCancelling)
	case x.Working():
		label = l.T(text.ExportWorking)
	case x.Reviewing:
		label = l.T(text.ExportReviewing)
	case x.Cancelled:
		label = l.T(text.ExportCancelled)
	case x.Review != nil:
		label = l.T(text.ExportSize, len(x.Review.Files), text.Bytes(x.Review.TotalBytes))
	}
	return ui.Div("rt-export-status", ui.Span("", ui.Set("role", "status"), ui.Text(label)),
		ui.If(x.Working() || x.Reviewing, ui.El("progress", "", ui.Set("value", x.Share), ui.Set("aria-label", label))))
}

// exportButtons keeps one last button through every step, so that the keyboard's focus is never lost.
func exportButtons(l text.Lang, scope *loop.Scope, x *state.Export, shut func()) *ui.Node {
	id := scope.ID("export-main")
	start := func(to state.Destination) func() {
		return func() {
			x.Start(to)
			scope.Focus(id)
		}
	}
	others, class, label, click := ui.Fragment(), "rt-primary", text.ExportSave, start(state.ToFolder)
	switch {
	case x.Result != nil:
		others.With(ui.If(x.To == state.ToFolder, action("", l.T(text.PanelOpenFolder), x.ShowFolder)))
		label, click = text.ExportDone, shut
	case x.Working():
		class, label, click = "", text.Cancel, x.Cancel
	default:
		toClipboard := action("", l.T(text.Copy), start(state.ToClipboard))
		if !x.CanCopy() {
			toClipboard.With(ui.Set("disabled", true), ui.Set("title", l.T(text.ExportTooBig)))
		}
		others.With(toClipboard, action("", l.T(text.Download), start(state.ToDownload)))
	}
	last := action(class, l.T(label), click, ui.Set("id", id), ui.Set("data-autofocus", true))
	// The second half of a double click on Save would land on Cancel or Done.
	return dialogButtons(others, firstClickOnly(last))
}
