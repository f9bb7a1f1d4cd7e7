package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// seenAnswer is the request as DSH built it.
func seenAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	return whenLoaded(l, &x.Seen, func(seen *api.Seen) *ui.Node {
		total := text.SeenEstimated
		if seen.Counted {
			total = text.SeenCounted
		}
		options := ui.Div("rt-x-chips")
		for _, option := range seen.Options {
			options.With(namedChip(option.Name, option.Value))
		}
		pieces := ui.Div("rt-x-pieces")
		for i := range seen.Pieces {
			piece := &seen.Pieces[i]
			row := pieceRow(l, x, piece, ui.If(piece.New, badge("user", l.T(text.SeenNew), l.T(text.SeenNewHint))),
				ui.Span("rt-x-meter rt-"+kindLooks[piece.Kind].class, ui.Span("", percentWidth(piece.Share))),
				ui.Span("rt-size rt-x-share", ui.Text(wording.Percent(piece.Share))))
			pieces.With(changeablePiece(l, &x.Lab.Draft, piece, row))
		}
		var answer *ui.Node
		if seen.Answer != nil {
			answer = titledSection(l.T(text.SeenAnswer), ui.Div("rt-x-pieces", pieceRow(l, x, seen.Answer)))
		}
		mismatch := notice(toneWarn, l.T(text.SeenFar, seen.Reported, seen.Tokens), "")
		return ui.Fragment(
			problemNotice(toneError, l.T(text.SeenDamaged), seen.Damage),
			ui.If(seen.Reported > 0 && !seen.Counted, mismatch),
			departuresNote(l, x), kindShares(l, seen.Kinds), options,
			ui.Div("rt-x-bar", ui.Span("rt-spacer rt-x-soft", ui.Text(l.T(total, seen.Tokens))),
				orderChoice(l, x),
				handoverButton(l, &x.Previews, state.ToDownload, text.SeenDownload,
					x.CallRoute("request", "download", 1))),
			pieces, moreButton(l, seen.Total-len(seen.Pieces), x.ShowMore), droppedParts(l, x), answer, draftBar(l, x))
	})
}

func orderChoice(l text.Lang, x *state.Explanation) *ui.Node {
	names := []string{l.T(text.SeenInOrder), l.T(text.SeenNewest), l.T(text.SeenLargest)}
	return choice(l.T(text.SeenOrder), names, x.Order, func(order int) {
		x.Order = order
		x.Refresh()
	})
}

func kindShares(l text.Lang, kinds []api.KindShare) *ui.Node {
	bar, legend := ui.Div("rt-x-shares", ui.Set("aria-hidden", true)), ui.Div("rt-x-legend")
	for _, kind := range kinds {
		look := kindLooks[kind.Kind]
		bar.With(ui.Span("rt-"+look.class, percentWidth(kind.Share)))
		legend.With(ui.Span("rt-x-key rt-"+look.class, ui.Text(l.T(look.name)+" "+wording.Percent(kind.Share)),
			softText("≈ "+text.Number(kind.Tokens))))
	}
	return ui.Div("", bar, legend)
}
