package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const iconClose = "M4 4l8 8M12 4l-8 8"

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
		ui.Div("rt-dialog-head", ui.El("h2", "", exact(title)), iconButton(iconClose, l.T(text.Close), dismiss)),
	).With(content...)
}

// dialogButtons is a dialog's last row. Its main action comes last.
func dialogButtons(items ...ui.Item) *ui.Node { return ui.Div("rt-dialog-buttons", items...) }

// action is a full-sized button. class is "", "rt-primary" or "rt-danger".
func action(class, label string, click func(), items ...ui.Item) *ui.Node {
	return ui.El("button", "rt-button rt-action "+class, ui.Set("type", "button"), ui.OnClick(click)).With(items...).With(ui.Text(label))
}

// iconButton matches the buttons of DSH's own action strips.
func iconButton(path, label string, click func(), items ...ui.Item) *ui.Node {
	return ui.El("button", "rt rt-icon-button", ui.Set("type", "button"), ui.Set("aria-label", label), ui.Set("title", label),
		ui.OnClick(click), icon(path)).With(items...)
}

// option is one choice of a dropdown.
type option struct{ value, label string }

func dropdown(label string, options []option, chosen string, choose func(value string)) *ui.Node {
	list := ui.El("select", "rt-input", ui.Set("aria-label", label), ui.Set("value", chosen),
		ui.On("Change", func(e *ui.Event) { choose(string(e.Value)) }))
	for _, o := range options {
		list.With(ui.El("option", "", ui.Set("value", o.value), ui.Text(o.label)))
	}
	return list
}
