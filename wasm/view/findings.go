package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// What to change: the strip in the tab, and the mark in the chat. static/css/views/spend.css styles them.

// findingsStrip takes no room unless there is something to change.
func findingsStrip(l text.Lang, t *state.Tab) *ui.Node {
	const shownFolded = 2
	f := t.Findings
	if f.Refused() && t.Viewer.Err == nil { // any other failure is the whole tab's, and the view below reports it
		return errorNotice(l.T(text.WasteFailed), f.Err, retryButton(l, f.Refresh))
	}
	if f.Value == nil || len(f.Value.Findings) == 0 {
		return nil
	}
	return ui.El("section", "rt-waste-strip", ui.Set("aria-label", l.T(text.WasteTitle)),
		findingsList(l, f.Value, shownFolded, &f.Unfolded, t.Dialog.OpenEvidence))
}

// findingsList shows the dearest findings, and the rest once it is unfolded.
func findingsList(l text.Lang, found *api.Findings, shownFolded int, unfolded *bool, open func(*api.Waste)) *ui.Node {
	const mostShown = 200
	count := min(len(found.Findings), shownFolded)
	label := l.T(text.WasteMore, len(found.Findings)-count)
	if *unfolded {
		count = min(len(found.Findings), mostShown)
		label = l.T(text.WasteFewer)
	}
	list := ui.El("ul", "rt-waste")
	for i := range count {
		list.With(findingRow(l, &found.Findings[i], found.Pricing.Currency, open))
	}
	fold := button(label, func() { *unfolded = !*unfolded }, ui.Set("aria-expanded", *unfolded), icon(iconChevron))
	foot := ui.Div("rt-waste-foot", fold, ui.If(*unfolded, andMore(l, len(found.Findings)-count)))
	return ui.Fragment(list, ui.If(len(found.Findings) > shownFolded, foot))
}

func findingRow(l text.Lang, found *api.Waste, currency string, open func(*api.Waste)) *ui.Node {
	sentence := ui.Div("rt-waste-text", verbatim(wording.Finding(l, found, currency)))
	evidence := button(l.T(text.WasteCall, found.Evidence.Seq), func() { open(found) },
		opensDialog)
	return ui.El("li", "", ui.Set("data-kind", found.Kind),
		icon(iconFinding), ui.Div("rt-spacer", sentence, diffText(l, found.Words), unusedNames(l, found)), evidence)
}

// unusedNames lists the tools that were never used. It is nothing for a single tool, which the sentence names.
func unusedNames(l text.Lang, found *api.Waste) *ui.Node {
	if len(found.Names) == 0 || found.Names[0] == found.Subject {
		return nil
	}
	names := ui.Div("rt-x-chips")
	for _, name := range found.Names {
		withinServer := strings.TrimPrefix(string(name), "mcp__"+string(found.Subject)+"__")
		names.With(ui.El("code", "rt-x-chip", verbatim(withinServer)))
	}
	return names.With(andMore(l, found.Count-len(found.Names)))
}

// findingMark is the button under a reply whose turn lost money or an instruction. It is nothing for most.
func findingMark(l text.Lang, reply *state.ReplyMark, x *state.Explanation) *ui.Node {
	mark := reply.Mark
	if mark == nil {
		return nil
	}
	var label string
	switch cost := wording.Money(&mark.Cost, reply.Currency); mark.Kind {
	case api.FindDroppedInstruction:
		label = l.T(text.MarkDropped)
	case api.FindChangingPrompt:
		label = l.T(text.MarkPrompt, cost)
	default:
		label = l.T(text.MarkMiss, cost)
	}
	return iconButton(iconFinding, label, func() { x.OpenMark(mark) },
		opensDialog, ui.Set("data-rt-mark", mark.Kind))
}
