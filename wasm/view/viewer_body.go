package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// entryBody is the row under an open entry.
func entryBody(l text.Lang, v *state.Viewer, entry int, body *state.Body) *ui.Node {
	backToList := onKey("Escape", func() { v.Focus("list") })
	cell := ui.Div("rt-body", ui.Set("role", "gridcell"), ui.Set("aria-busy", body.Loading), backToList)
	switch {
	case body.Preview != nil:
		cell.With(bodyBar(l, v, entry, &body.Preview.Entry), preview(l, body.Preview, v.MatchID(entry)))
	case body.Err != nil && !body.Loading:
		cell.With(errorNotice(l.T(text.ReadFailed), body.Err, retryButton(l, func() { v.LoadBody(entry) })))
	default:
		cell.With(loading(l))
	}
	return ui.Div("rt-body-row", ui.Set("key", "body"+strconv.Itoa(entry)), ui.Set("role", "row"),
		ui.On("Size", func(e *ui.Event) { v.BodyResized(entry, e.Height) }), cell)
}

func bodyBar(l text.Lang, v *state.Viewer, index int, entry *api.Entry) *ui.Node {
	origin := text.FirstSentIn
	switch shown := v.Outline.Segments[v.Segment]; {
	case entry.Tail, entry.Unsent:
		origin = text.ReplyTo
	case shown.Index > 0 && entry.Seq == shown.FromSeq: // it may have been sent before the rewrite too
		origin = text.SentIn
	}
	control := func(to state.Destination, label text.Phrase) *ui.Node {
		return handoverControl(l, &v.Handover, to, label, v.WholeRoute(index), func() { v.HandOver(to, index) })
	}
	return ui.Div("rt-body-bar",
		ui.Span("rt-spacer", ui.Text(l.T(origin, entry.Seq)+" · "+entry.Source)),
		control(state.ToClipboard, text.Copy),
		control(state.ToDownload, text.Download),
	)
}
