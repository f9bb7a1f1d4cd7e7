package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// handoverButton copies or downloads the text at a route, and shows how that is going and any question about secrets.
// The route must be one that the host can mask.
func handoverButton(l text.Lang, p *state.Previews, to state.Destination, label text.Phrase, route string) *ui.Node {
	h := &p.Handover
	root := ui.Fragment(handoverControl(l, h, to, label, route, func() { p.HandOver(to, route) }))
	if h.To != to || h.Route != route {
		return root
	}
	copied := h.Step == state.HandoverDone && h.Err == nil // the button says so
	return root.With(ui.If(!copied, handoverStatus(l, h)), handoverQuestion(l, h))
}

// handoverControl is the button alone, for a view that shows the status and the question elsewhere.
func handoverControl(
	l text.Lang, h *state.Handover, to state.Destination, label text.Phrase, route string, start func(),
) *ui.Node {
	if to == state.ToDownload {
		return button(l.T(label), start, icon(iconDownload))
	}
	if h.Is(state.HandoverDone, to, route) && h.Err == nil {
		label = text.Copied
	}
	return button(l.T(label), start, icon(iconCopy))
}

func handoverStatus(l text.Lang, h *state.Handover) *ui.Node {
	var status string
	switch copying := h.To == state.ToClipboard; {
	case h.Step == state.HandoverChecking:
		status = l.T(text.HandoverChecking)
	case h.Step == state.HandoverSending && copying:
		status = l.T(text.Copying)
	case h.Step == state.HandoverSending:
		status = l.T(text.HandoverDownloading)
	case h.Step != state.HandoverDone:
	case h.Err != nil && copying:
		status = l.T(text.CopyFailed, h.Err.Error())
	case h.Err != nil:
		status = l.T(text.HandoverFailed, h.Err.Error())
	case copying:
		status = l.T(text.Copied)
	}
	return ui.Span("rt-copy-state", ui.Set("role", "status"), ui.Text(status))
}

// handoverQuestion shows what was found, and offers the text masked or as it is.
func handoverQuestion(l text.Lang, h *state.Handover) *ui.Node {
	if h.Step != state.HandoverAsking {
		return nil
	}
	masked, unmasked := text.HandoverCopyMasked, text.HandoverCopyExact
	if h.To == state.ToDownload {
		masked, unmasked = text.HandoverDownloadMask, text.HandoverDownloadExact
	}
	content := ui.Div("rt-export-body")
	buttons := dialogButtons(action("", l.T(unmasked), func() { h.Send(false) }))
	focused := ui.Set("data-autofocus", true)
	if h.Masking == nil {
		content.With(errorNotice(l.T(text.HandoverUnchecked), h.Err))
		buttons.With(action("rt-primary", l.T(text.Cancel), h.Cancel, focused))
	} else {
		content.With(
			ui.Div("", ui.Text(l.T(text.HandoverHolds, h.Masking.Values))),
			maskedList(l, h.Masking),
			hintLine(l.T(text.MaskBestEffort)),
		)
		buttons.With(action("rt-primary", l.T(masked), func() { h.Send(true) }, focused))
	}
	return dialog(l, "rt-handover", l.T(text.HandoverTitle), h.Cancel, content, buttons)
}
