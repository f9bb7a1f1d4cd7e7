package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// dialog is modal, and lies above everything, DSH's own dialogs too. An element in it with
// the attribute data-autofocus gets the focus. Escape and its corner button call dismiss.
func dialog(l text.Lang, class, title string, dismiss func(), content ...ui.Item) *ui.Node {
	return ui.El("dialog", "rt rt-dialog "+class, ui.Set("aria-label", title),
		// React passes events up to the slot that the dialog was opened from.
		ui.On("Click", func(e *ui.Event) { e.Stop = true }),
		ui.On("Cancel", func(e *ui.Event) {
			e.Consume()
			dismiss()
		}),
		ui.On("KeyDown", func(e *ui.Event) {
			e.Stop = true
			if e.Key == "Escape" {
				e.Consume()
				dismiss()
			}
		}),
		ui.Div("rt-dialog-head", ui.El("h2", "", verbatim(title)), iconButton(iconClose, l.T(text.Close), dismiss)),
	).With(content...)
}

// dialogButtons is a dialog's last row. Its main action comes last.
func dialogButtons(items ...ui.Item) *ui.Node { return ui.Div("rt-dialog-buttons", items...) }
