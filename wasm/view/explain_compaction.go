package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// compactionAnswer shows what a compaction or pruning took out of the history.
func compactionAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	info := x.Info.Value
	if len(info.Rewrites) == 0 {
		return placeholder(l.T(text.DroppedNone), l.T(text.DroppedNoneHint))
	}
	picker := rewritePicker(l, info.Rewrites, x.Rewrite, x.ChooseRewrite)
	return whenLoaded(l, &x.Compaction, func(c *api.Compaction) *ui.Node {
		if c.Unknown {
			unknown := placeholder(l.T(text.DroppedUnknown), l.T(text.DroppedUnknownHint))
			return ui.Fragment(ui.Div("rt-x-bar", ui.Span("rt-spacer"), picker), unknown)
		}
		when := ui.Span("rt-spacer rt-x-soft", ui.Text(whenRewritten(l, info, c)))
		dropped := ui.Div("rt-x-columns", pieceList(l, x, text.DroppedList, &c.Dropped), compactionSummary(l, x, c))
		return ui.Fragment(
			ui.Div("rt-x-bar", badge("warn", wording.Rewrite(l, c.Cause), ""), when, picker),
			droppedInstructions(l, x, c.Instructions),
			lostTerms(l, x, c),
			ui.If(c.Dropped.Total > 0 || c.Summary != "", dropped),
			prunedResults(l, x, c),
			pieceList(l, x, text.DroppedKept, &c.Kept))
	})
}

// rewritePicker chooses among rewrites of the history, each known by the seq of a call. It is nothing for a single one.
func rewritePicker(l text.Lang, rewrites []int, chosen int, choose func(seq int)) *ui.Node {
	options := make([]option, len(rewrites))
	for i, seq := range rewrites {
		options[i] = option{strconv.Itoa(seq), l.T(text.DroppedAt, seq)}
	}
	return ui.If(len(options) > 1, numberDropdown(l.T(text.DroppedWhich), options, chosen, choose))
}

func whenRewritten(l text.Lang, info *api.CallInfo, c *api.Compaction) string {
	between := l.T(text.DroppedBetween, c.Before, c.Seq)
	switch {
	case c.BeforeID != "":
		return l.T(text.DroppedInherited, c.Before, c.Seq)
	case c.Pending:
		return l.T(text.DroppedPending)
	case isLaterRewrite(info, c.Seq):
		return wording.Sentences(l, between, l.T(text.DroppedLater))
	default:
		return between
	}
}

// compactionSummary is the text that replaced the history, with the way to the call that wrote it.
func compactionSummary(l text.Lang, x *state.Explanation, c *api.Compaction) *ui.Node {
	if c.Summary == "" {
		return nil
	}
	openWriter := func() { x.OpenCall(cmp.Or(c.SummarizerID, x.Info.Value.ID), c.Summarizer, state.AskSeen) }
	writer := button(l.T(text.DroppedWrittenBy, c.Summarizer), openWriter).With(icon(iconChevron))
	summary := ui.El("pre", "rt-x-text rt-x-summary", ui.Set("tabIndex", 0), verbatim(c.Summary))
	return titledSection(l.T(text.DroppedSummary), summary, ui.If(c.Summarizer > 0, writer))
}

func pieceList(l text.Lang, x *state.Explanation, title text.Phrase, list *api.Pieces) *ui.Node {
	rows := ui.Div("rt-x-pieces")
	for i := range list.Pieces {
		rows.With(pieceRow(l, x, &list.Pieces[i]))
	}
	more := moreButton(l, list.Total-len(list.Pieces), x.ShowMore)
	return ui.If(list.Total > 0, titledSection(l.T(title, list.Total, list.Tokens), rows, more))
}

func prunedResults(l text.Lang, x *state.Explanation, c *api.Compaction) *ui.Node {
	section := titledSection(l.T(text.DroppedPruned, c.PrunedTotal))
	for i := range c.Pruned {
		pruned := &c.Pruned[i]
		section.With(
			ui.Div("rt-x-pieces", pieceRow(l, x, &pruned.Before)),
			softNote(l.T(text.DroppedCut, pruned.CutChars)),
			ui.Div("rt-x-cut", ui.Set("tabIndex", 0), diffText(l, pruned.Spans)))
	}
	section.With(firstOfNote(l, len(c.Pruned), c.PrunedTotal))
	return ui.If(c.PrunedTotal > 0, section)
}

func lostTerms(l text.Lang, x *state.Explanation, c *api.Compaction) *ui.Node {
	if len(c.Lost) == 0 {
		return softNote(l.T(text.DroppedNoneLost))
	}
	section := titledSection(l.T(text.DroppedLost), softNote(l.T(text.DroppedLostHint)))
	for _, group := range c.Lost {
		section.With(ui.Div("rt-x-terms", softText(wording.TermKind(l, group.Kind)), termChips(l, x, group)))
	}
	return section
}

// termChips folds away the minor terms, which come last, and any past the first few.
func termChips(l text.Lang, x *state.Explanation, group api.TermGroup) *ui.Node {
	first, rest := ui.Div("rt-x-chips"), ui.Div("rt-x-chips")
	label := text.DroppedMoreTerms
	for i, term := range group.Terms {
		if i < api.FirstTerms && !term.Minor {
			first.With(termChip(x, string(term.Text)))
			continue
		}
		if len(rest.Children) == 0 && term.Minor {
			label = text.RulesToolNumbers
		}
		rest.With(termChip(x, string(term.Text)))
	}
	folded := group.Total - len(first.Children)
	rest.With(moreButton(l, group.Total-len(group.Terms), x.ShowMore))
	summary := ui.El("summary", "rt-x-soft", ui.Text(l.T(label, folded)))
	return ui.Div("", first, ui.If(folded > 0, ui.El("details", "", summary, rest)))
}

func termChip(x *state.Explanation, term string) *ui.Node {
	return bareButton("rt-x-chip", ui.OnClick(func() { x.TracePhrase(term) }), verbatim(term))
}

// isLaterRewrite reports whether the conversation went on, with this call or after it, before the rewrite at seq.
func isLaterRewrite(info *api.CallInfo, seq int) bool {
	later := info.Rewrites[info.Rewritten:]
	if info.Call.Purpose != api.PurposeChat && len(later) > 0 {
		later = later[1:]
	}
	return slices.Contains(later, seq)
}
