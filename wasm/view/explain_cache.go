package view

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// cacheAnswer says how the cache served the call.
// Other calls of its turn are listed below, since a turn's miss is usually in its first call.
func cacheAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	return whenLoaded(l, &x.Cache, func(reply *api.Explanations) *ui.Node {
		cards := make(ui.Group, len(reply.Explanations))
		for i := range cards {
			cards[i] = cacheCard(l, x, &reply.Explanations[i], reply.Pricing.Currency)
		}
		return ui.Fragment(cards[0], ui.If(len(cards) > 1, titledSection(l.T(text.CacheSameTurn), cards[1:])))
	})
}

func cacheCard(l text.Lang, x *state.Explanation, e *api.Explanation, currency string) *ui.Node {
	call, id := &e.Call, x.Info.Value.ID
	class, cause := "rt-quiet", wording.Cause(l, call)
	switch {
	case call.Cache.Missed():
		class = "rt-error"
	case cause != "":
		class = "rt-warn"
	case call.Cache != nil && call.Cache.Verdict == api.VerdictIntact:
		class, cause = "rt-context", l.T(text.CacheIntact)
	}
	why, bodiesAgree := wording.Why(l, call), ""
	var bodyDifference *ui.Node
	if e.Sent != nil && e.Sent.First != nil {
		cause, why = l.T(text.WirePrefixBroke), l.T(text.WirePrefixWhy)
		bodyDifference = titledSection(l.T(text.CacheFirstChange), bodyChange(l, e.Sent.First))
		if !call.Cache.Missed() {
			class = "rt-warn"
		}
	} else if e.Sent != nil {
		bodiesAgree = l.T(text.WirePrefixHeld, call.Cache.Against)
	}
	title := l.T(text.CallsNumber, call.Seq)
	if cause != "" {
		title += " · " + cause
	}
	onward := func(label text.Phrase, question state.Question) *ui.Node {
		return button(l.T(label), func() { x.OpenCall(id, call.Seq, question) }).With(icon(iconChevron))
	}
	loss := wording.Loss(l, call, currency)
	card := ui.El("article", "rt-x-card "+class,
		ui.Div("rt-x-bar", ui.El("h3", "rt-spacer", ui.Text(title)),
			ui.If(slices.Contains(x.Info.Value.Rewrites, call.Seq), onward(text.DroppedWhat, state.AskCompaction)),
			ui.If(len(call.Causes) > 0, onward(text.DiffWhole, state.AskDiff))),
		ui.El("p", "", verbatim(why)), ui.If(loss != "", ui.El("p", "rt-x-loss", ui.Text(loss))),
		softNote(wording.Evidence(l, call)), softNote(bodiesAgree), bodyDifference)
	if e.First != nil {
		card.With(titledSection(l.T(text.CacheFirstChange), messageChange(l, e.First), toolChanges(l, e.Tools)))
	}
	return card.With(optionChanges(l.T(text.CacheOptions), e.Options))
}
