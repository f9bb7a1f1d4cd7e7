package report

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// The explanations of the calls view quote fragments: words of a diff, terms, the ends of a cut. No masker can
// tell a fragment of a secret, so the report takes only their positions, and quotes from texts masked whole.

const (
	mostQuoted = 50
	mostOpen   = 3
	missBytes  = 600 // about, without quotes
)

func (r *report) addMisses() {
	var calls []*api.Call
	for i := range r.calls {
		if wording.Cause(r.Lang, &r.calls[i]) != "" {
			calls = append(calls, &r.calls[i])
		}
	}
	rank := map[int]int{}
	for i, miss := range r.ledger.Misses {
		rank[miss.Index] = len(r.ledger.Misses) - i
	}
	slices.SortStableFunc(calls, func(a, b *api.Call) int { return cmp.Compare(rank[b.Index], rank[a.Index]) })
	switch {
	case len(calls) == 0 && r.whole:
		r.addNote(soft(r.Say(text.CallsNoMisses)))
	case len(calls) == 0:
		r.addNote(soft(r.Say(text.ReportNoneChosen)))
	case len(calls) > mostQuoted && r.whole:
		r.addNote(soft(r.Say(text.ReportQuotesLimit, mostQuoted)))
	}
	r.addCards(len(calls), func(n int) {
		call := calls[n]
		own := call.Cache.AgainstID == "" // a parent's text is not this session's to share
		r.add(missBytes, func(out *document.Out) { r.drawMiss(out, call, n < mostOpen) })
		if r.whole && own && n < mostQuoted {
			r.addComparison(call.Index, func(out *document.Out) {
				explanation := r.ledger.Explain(call.Index)
				view := quotes{r.optionChanges(call, explanation.Options), r.firstChange(call, explanation.First)}
				out.Template(page(), "quotes", view)
			})
		}
		r.add(0, func(out *document.Out) { out.Constant("</details>") })
	})
}

type quotes struct {
	Options []mask.Text
	Change  *change
}

// drawMiss leaves the card open, for quotes.
func (r *report) drawMiss(out *document.Out, call *api.Call, open bool) {
	var lost mask.Text
	if call.Cache.Missed() {
		lost = r.Say(text.ReportLostTokens, *call.Cache.LostTokens)
	}
	seq := document.Digits(call.Seq)
	title := r.Say(text.CallsInTurn, call.Seq, call.Turn)
	out.Fill(r.stencil.card[open], title, r.mask(wording.Cause(r.Lang, call)), lost)
	out.Fill(r.stencil.why, seq, r.mask(wording.Why(r.Lang, call)))
	if loss := wording.Loss(r.Lang, call, r.ledger.Pricing.Currency); loss != "" {
		out.Note(r.stencil.note, document.Note{Class: "loss", Text: r.mask(loss)})
	}
	out.Fill(r.stencil.evidence, r.mask(wording.Evidence(r.Lang, call)), seq, r.Say(text.CallsNumber, call.Seq))
}

func (r *report) optionChanges(call *api.Call, options []api.OptionChange) (lines []mask.Text) {
	for _, option := range options {
		before, now := r.option(call.Cache.Against, option.Name), r.option(call.Seq, option.Name)
		lines = append(lines, mask.Join(" → ", before, now))
	}
	return lines
}

// option reads the whole value, since an explanation has only its start. The name may tell that it is a secret.
func (r *report) option(seq int, name string) mask.Text {
	var request dump.Request
	if at, err := r.Session.Find(seq); err == nil {
		request.Fields, _ = r.Session.Fields(r.Session.Calls[at]) // one that cannot be read says so
	}
	return document.Opening(r.mask(name+": "+cmp.Or(request.Field(name), wording.Unknown)), 500)
}

type change struct {
	Heading mask.Text
	Tools   []document.ToolChange
	Notes   []document.Note
	Spans   []document.Span
}

// firstChange is nil if the call's request does not differ from the one that it is compared with.
func (r *report) firstChange(call *api.Call, first *api.Change) *change {
	if first == nil {
		return nil
	}
	before := r.partOf(call.Cache.Against, first.Before, first.Kind)
	after := r.partOf(call.Seq, first.After, first.Kind)
	shown := after
	if after.Raw == "" {
		shown = before
	}
	if shown.Raw == "" {
		return nil
	}
	place := r.Say(text.ReportPosition, shown.Index+1)
	view := &change{Heading: dotted(r.Say(text.CacheFirstChange), r.Heading(shown), place)}
	if shown.Kind == api.KindTools {
		view.Tools = r.DiffTools(r.Masker.MaskJSON(before.Raw), r.Masker.MaskJSON(after.Raw))
		return view
	}
	old, current := r.textOf(before, r.Masker), r.textOf(after, r.Masker)
	if old == current {
		view.Notes = []document.Note{soft(r.Say(text.ReportHiddenChange))}
	} else {
		view.Spans = r.Diff(old, current)
	}
	return view
}

// partOf loads a part of a request by its position, from 1. It is empty if there is none of that kind.
func (r *report) partOf(seq, position int, kind api.Kind) *session.Content {
	request, err := explain.RequestOf(r.Session, seq)
	if err != nil || position < 1 || position > request.Sent() {
		return new(session.Content)
	}
	if kind == api.KindSystem && request.Entry(position-1).Kind() != kind {
		return new(session.Content)
	}
	return request.LoadBody(position - 1)
}

func (r *report) textOf(c *session.Content, m *mask.Masker) mask.Text {
	var texts []mask.Text
	for _, passage := range r.Passages(c, m) {
		texts = append(texts, passage.Text)
	}
	return mask.Join("\n", texts...)
}
