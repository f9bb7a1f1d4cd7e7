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

// jobControls is one button for both, so that the keyboard's focus stays, and the progress beside it.
func jobControls(l text.Lang, b jobButton) *ui.Node {
	label, click := b.label, b.start
	var progress *ui.Node
	if b.running {
		label, click = text.Cancel, b.cancel
		progress = jobProgress(l.T(b.doing), b.share)
	}
	return ui.Div("rt-rebuild-controls", ui.Fragment(progress),
		bareButton("rt-button "+b.class, ui.Set("disabled", b.disabled),
			onFirstClick(click), ui.Text(l.T(label))))
}

func jobProgress(label string, share float64) *ui.Node {
	return ui.El("progress", "rt-rebuild-progress", ui.Set("value", share), ui.Set("aria-label", label))
}
