package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// jobButton starts long work, and cancels it while it runs.
type jobButton struct {
	label, doing  text.Phrase
	class         string
	running       bool
	disabled      bool
	share         float64
	start, cancel func()
}

// jobControls is the progress and the button. Start and Cancel are one element, which therefore keeps the focus.
func jobControls(l text.Lang, b jobButton) *ui.Node {
	label, click := b.label, b.start
	var progress *ui.Node
	if b.running {
		label, click = text.Cancel, b.cancel
		progress = jobProgress(l.T(b.doing), b.share)
	}
	control := bareButton("rt-button "+b.class, ui.Set("disabled", b.disabled), ui.OnClick(click), ui.Text(l.T(label)))
	return ui.Div("rt-rebuild-controls", ui.Fragment(progress), firstClickOnly(control))
}

func jobProgress(label string, share float64) *ui.Node {
	return ui.El("progress", "rt-rebuild-progress", ui.Set("value", share), ui.Set("aria-label", label))
}
