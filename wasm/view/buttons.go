package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// button is the quiet button of a toolbar. items, such as an icon, come before the label.
func button(label string, click func(), items ...ui.Item) *ui.Node {
	return bareButton("rt-button", ui.OnClick(click)).With(items...).With(ui.Text(label))
}

// action is a full-sized button. class is "", "rt-primary" or "rt-danger".
func action(class, label string, click func(), items ...ui.Item) *ui.Node {
	return bareButton("rt-button rt-action "+class, ui.OnClick(click)).With(items...).With(ui.Text(label))
}

// iconButton matches the buttons of DSH's own action strips.
func iconButton(path, label string, click func(), items ...ui.Item) *ui.Node {
	return bareButton("rt rt-icon-button", ui.Set("aria-label", label), ui.Set("title", label),
		ui.OnClick(click), icon(path)).With(items...)
}

func moreButton(l text.Lang, left int, click func()) *ui.Node {
	return ui.If(left > 0, button(l.T(text.ExplainMore, left), click, ui.Set("data-more", "")))
}

// onFirstClick is ui.OnClick that leaves out the second half of a double click.
func onFirstClick(do func()) ui.Handler {
	return ui.On("Click", func(e *ui.Event) {
		e.Stop = true
		if e.Clicks < 2 {
			do()
		}
	})
}

func retryButton(l text.Lang, retry func()) *ui.Node { return button(l.T(text.TryAgain), retry) }

// bareButton is a button with no look and no handler of its own.
func bareButton(class string, items ...ui.Item) *ui.Node {
	return ui.El("button", class, items...).With(ui.Set("type", "button"))
}

// opensDialog tells a screen reader that a button opens a dialog.
var opensDialog = ui.Set("aria-haspopup", "dialog")
