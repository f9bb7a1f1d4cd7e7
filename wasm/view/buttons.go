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

// moreButton lengthens a list. It is nothing if no rows are left.
func moreButton(l text.Lang, left int, click func()) *ui.Node {
	return ui.If(left > 0, button(l.T(text.ExplainMore, left), click, ui.Set("data-more", "")))
}

// firstClickOnly makes a button ignore the second half of a double click.
// It is for a button that its first click replaces, or gives another meaning.
func firstClickOnly(b *ui.Node) *ui.Node {
	click := b.Handlers[0].Handle
	b.Handlers[0].Handle = func(e *ui.Event) {
		e.Stop = true
		if e.Clicks < 2 {
			click(e)
		}
	}
	return b
}

// tabButton is one tab of a tablist. Only the shown one is a stop of the Tab key; the arrow keys reach the others.
func tabButton(id, label string, isShown bool, show func()) *ui.Node {
	tabIndex := -1
	if isShown {
		tabIndex = 0
	}
	return bareButton("rt-tab-button", ui.Set("role", "tab"), ui.Set("id", id), ui.Set("aria-selected", isShown),
		ui.Set("tabIndex", tabIndex), ui.OnClick(show), ui.Text(label))
}

// onTabKeys moves through a tablist by keyboard. The position that show gets may be one past either end.
func onTabKeys(shown, count int, show func(position int)) ui.Handler {
	return ui.On("KeyDown", func(e *ui.Event) {
		targets := map[string]int{"ArrowLeft": shown - 1, "ArrowRight": shown + 1, "Home": 0, "End": count - 1}
		if target, moves := targets[e.Key]; moves {
			e.Consume()
			show(target)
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
