package report

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// listedRewrites has every compaction, but only the newest of the other rewrites, each of which takes a pass over the
// whole history.
func (r *report) listedRewrites() (seqs []int, unlisted int) {
	compacted := map[int]bool{}
	for _, call := range r.calls {
		compacted[call.Seq] = call.Purpose == api.PurposeCompaction || slices.Contains(call.Causes, api.BreakCompaction)
	}
	others := 0
	for _, seq := range slices.Backward(r.ledger.Rewrites()) {
		if r.listed[seq] && !compacted[seq] {
			others++
		}
		if compacted[seq] || r.listed[seq] && others <= mostQuoted {
			seqs = append(seqs, seq)
		}
	}
	slices.Reverse(seqs)
	return seqs, max(others-mostQuoted, 0)
}

func (r *report) addCompactions() {
	seqs, unlisted := r.listedRewrites()
	switch {
	case r.ledger.Inherits(): // a parent's text is not this session's to share
		r.addNote(soft(r.Say(text.ReportInherited)))
	case len(seqs) == 0 && r.whole:
		r.addNote(soft(r.Say(text.DroppedNone)))
	case len(seqs) == 0:
		r.addNote(soft(r.Say(text.ReportNoneChosen)))
	}
	if unlisted > 0 {
		r.addNote(soft(r.Say(text.ReportRewritesLimit, unlisted)))
	}
	r.addCards(len(seqs), func(n int) {
		at, _ := r.Session.Find(seqs[n]) // it came from the session
		r.addComparison(at, func(out *document.Out) {
			c, err := r.rewrites.of(r.ledger, seqs[n])
			if err != nil {
				out.Note(r.stencil.note, alert(r.mask(err.Error())))
				return
			}
			r.drawCompaction(out, c, len(seqs) <= mostOpen)
		})
	})
}

type compaction struct {
	Notes      []document.Note
	Before     *segmentLink
	Lost       *lostTerms
	Summary    *document.Passage
	Summarizer *callLink
}

func (r *report) drawCompaction(out *document.Out, c *rewrite, open bool) {
	var dropped, pruned mask.Text
	if c.Dropped.Total > 0 {
		dropped = r.Say(text.DroppedList, c.Dropped.Total, c.Dropped.Tokens)
	}
	if c.PrunedTotal > 0 {
		pruned = r.Say(text.DroppedPruned, c.PrunedTotal)
	}
	when := r.Say(text.DroppedBetween, c.Before, c.Seq)
	if c.Pending {
		when = r.Say(text.DroppedPending)
	}
	title := r.Say(text.CallsInTurn, c.Seq, c.Turn)
	out.Fill(r.stencil.card[open], title, r.mask(wording.Rewrite(r.Lang, c.Cause)), dotted(dropped, pruned))
	kept := r.Say(text.DroppedKept, c.Kept.Total, c.Kept.Tokens)
	view := compaction{Notes: []document.Note{{Text: when}, {Text: kept}}}
	if r.whole {
		r.quoteCompaction(&view, c)
	}
	out.Template(page(), "compaction", view)
	out.Constant("</details>")
}

func (r *report) quoteCompaction(view *compaction, c *rewrite) {
	before := slices.IndexFunc(r.Session.Segments, func(s api.Segment) bool { return s.ToSeq == c.Before })
	if before >= 0 {
		view.Before = &segmentLink{r.Say(text.ReportBefore), before + 1}
	}
	if len(c.Lost) > 0 {
		view.Lost = r.lostTerms(c)
	}
	if c.Summary != "" {
		summary := r.Masker.MaskTitle(string(c.Summary)) // like a title, it may have been cut inside a secret
		view.Summary = &document.Passage{Label: r.Say(text.DroppedSummary), Text: summary}
	}
	if c.Summarizer > 0 {
		view.Summarizer = r.linkTo(text.DroppedWrittenBy, c.Summarizer)
	}
}

type lostTerms struct {
	Heading, Hint mask.Text
	Groups        []termGroup
}

type termGroup struct {
	Kind, More mask.Text
	Terms      []mask.Text
}

func (r *report) lostTerms(c *rewrite) *lostTerms {
	m := r.Masker
	if m != nil {
		m = m.Clone() // the dropped texts are not written here, so their secrets must not count
	}
	hidden := r.hiddenTerms(c, m)
	view := &lostTerms{Heading: r.Say(text.DroppedLost), Hint: r.Say(text.ReportLostHint)}
	for _, lost := range c.Lost {
		group := termGroup{Kind: r.mask(wording.TermKind(r.Lang, lost.Kind))}
		for _, term := range lost.Terms {
			masked := m.Mask(string(term.Text))
			if masked.String() == string(term.Text) && !slices.Contains(hidden, string(term.Text)) {
				group.Terms = append(group.Terms, masked)
			}
		}
		if more := lost.Total - len(group.Terms); more > 0 {
			group.More = r.Say(text.DroppedMoreTerms, more)
		}
		view.Groups = append(view.Groups, group)
	}
	return view
}

// hiddenTerms lists the lost terms that the dropped text no longer shows once it is masked, and rid of reasoning if
// that is left out.
func (r *report) hiddenTerms(c *rewrite, m *mask.Masker) (unseen []string) {
	requests := map[int]*explain.Request{}
	notShownAt := func(at explain.Place, terms []string) []string {
		if requests[at.Seq] == nil {
			requests[at.Seq], _ = explain.RequestOf(r.Session, at.Seq) // the message came from it
		}
		request := requests[at.Seq]
		if at.Index >= request.Len() { // two writers used this seq, and it is the other's request
			return terms
		}
		shown := r.textOf(request.LoadBody(at.Index), m).String()
		return slices.DeleteFunc(terms, func(term string) bool { return strings.Contains(shown, term) })
	}
	// Nearly every term still shows where it was first met, so the other messages are seldom read.
	for at, terms := range c.sources.First {
		unseen = append(unseen, notShownAt(at, slices.Clone(terms))...)
	}
	for _, at := range c.sources.All {
		if len(unseen) == 0 {
			break
		}
		unseen = notShownAt(at, unseen)
	}
	return unseen
}
