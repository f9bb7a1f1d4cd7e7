package view

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// whenLoaded draws a reply once it has come, and until then that it is loading or why it failed.
func whenLoaded[T any](l text.Lang, loaded *state.Loaded[T], draw func(*T) *ui.Node) *ui.Node {
	if loaded.Value != nil {
		return draw(loaded.Value)
	}
	return loadingOrFailure(l, &loaded.Fetch, text.ReadFailed)
}

// loadingOrFailure takes the place of a reply that has not come. failed is the title of a failure.
func loadingOrFailure(l text.Lang, fetch *state.Fetch, failed text.Phrase) *ui.Node {
	if fetch.Err == nil {
		return loading(l)
	}
	return placeholder(l.T(failed), fetch.Err.Error(), retryButton(l, fetch.Retry)).With(ui.Set("role", "alert"))
}

func spinner(label string) *ui.Node {
	return ui.Div("rt-placeholder", ui.Set("role", "status"), ui.Span("rt-spinner"), ui.Text(label))
}

// scanOrSpinner takes the place of a reply that has not come: the progress or failure of its scan, or else a spinner.
func scanOrSpinner(l text.Lang, scan *state.Scan) *ui.Node {
	return cmp.Or(scanStatus(l, scan), loading(l))
}

// scanStatus is nothing for work that is done, or that has only just begun.
func scanStatus(l text.Lang, scan *state.Scan) *ui.Node {
	switch {
	case scan.Stopped:
		return notice(toneInfo, l.T(text.SpendStopped), "", button(l.T(text.SpendResume), scan.Restart))
	case scan.Running() && scan.Total > 0:
		return scanProgress(l, l.T(text.SpendSumming), scan, scan.Stop)
	default:
		return errorNotice(l.T(text.SpendFailed), scan.Err, retryButton(l, scan.Restart))
	}
}

func scanProgress(l text.Lang, label string, scan *state.Scan, cancel func()) *ui.Node {
	var count *ui.Node
	bar := ui.El("progress", "rt-spend-progress", ui.Set("aria-label", label))
	if scan.Total > 1 { // the host counts whole sessions, so a single one has no progress
		count = softText(l.T(text.SpendRead, scan.Total, scan.Done))
		bar.With(ui.Set("value", scan.Done), ui.Set("max", scan.Total))
	}
	return notice(toneInfo, label, "", count, bar, button(l.T(text.Cancel), cancel))
}

func loading(l text.Lang) *ui.Node { return spinner(l.T(text.Loading)) }

// skeleton stands in a row whose text has not come yet.
func skeleton(l text.Lang) *ui.Node {
	return ui.Span("rt-skeleton", ui.Set("role", "img"), ui.Set("aria-label", l.T(text.Loading)))
}
