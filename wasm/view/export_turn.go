package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// mountTurnExport is "Export this turn" in a session's header.
func mountTurnExport(scope *loop.Scope, input loop.Input) loop.Render {
	menu := state.NewTurnMenu(scope, api.DumpID(input.Text("sessionId")))
	var window *dumpWindow
	return func(l text.Lang) *ui.Node {
		root := ui.Fragment(turnMenu(l, scope, menu, func() { window = openDumpWindow(scope, menu.ID) }))
		if window != nil {
			root.With(dialog(l, "rt-panel", window.title(), func() {
				window.close()
				window = nil
			}, ui.Div("rt-panel-content", window.render(l))))
		}
		return root
	}
}

// turnMenu is the button, and the export dialog, which hangs from it.
// A turn that cannot be exported leads to showViewer.
func turnMenu(l text.Lang, scope *loop.Scope, menu *state.TurnMenu, showViewer func()) *ui.Node {
	x, label := menu.Export, l.T(text.ExportTurn)
	root := ui.Fragment(bareButton("rt rt-button rt-turn-button", ui.Set("id", menu.ButtonID()), ui.Set("title", label),
		ui.Set("aria-label", label), opensDialog, ui.Set("aria-expanded", x != nil), ui.OnClick(menu.Open),
		icon(iconDownload), ui.Span("", ui.Text(label)), icon(iconDown)))
	if x == nil {
		return root
	}
	toViewer := func() {
		menu.Close()
		showViewer()
	}
	pixels := func(n float64) string { return strconv.Itoa(int(n)) + "px" }
	place := ui.Style{ui.Set("--rt-left", pixels(menu.Anchor.Left)), ui.Set("--rt-top", pixels(menu.Anchor.Bottom))}
	closeOnBackdrop := ui.On("MouseDown", func(e *ui.Event) {
		onBackdrop := e.Self && (e.X < 0 || e.Y < 0 || e.X > e.Width || e.Y > e.Height)
		if onBackdrop && !x.Working() {
			e.Consume()
			menu.Close()
		}
	})
	export := exportDialog(l, scope, x, "rt-turn-menu", menu.Close, toViewer)
	return root.With(export.With(ui.Set("style", place), closeOnBackdrop))
}
