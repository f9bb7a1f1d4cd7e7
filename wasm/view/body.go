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
	cell := ui.Div("rt-body", ui.Set("role", "gridcell"), ui.Set("aria-busy", body.Loading),
		ui.On("KeyDown", func(e *ui.Event) {
			if e.Key == "Escape" {
				e.Consume()
				v.Focus("list")
			}
		}))
	switch {
	case body.Preview != nil:
		cell.With(bodyBar(l, v, entry, &body.Preview.Entry), preview(l, body.Preview, v.MatchID(entry)))
	case body.Err != nil && !body.Loading:
		cell.With(notice(toneError, l.T(text.ReadFailed), body.Err.Error(), button(l.T(text.TryAgain), func() { v.LoadBody(entry) })))
	default:
		cell.With(spinner(l.T(text.Loading)))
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

// preview is an entry's content, with what a reader must know about it. matchID is for the mark, if it has one.
func preview(l text.Lang, p *api.Preview, matchID string) *ui.Node {
	var halves *ui.Node
	if len(p.Halves) > 0 {
		halves = notice(toneWarn, l.T(text.HalfCharacter), "")
		for _, quote := range p.Halves {
			halves.With(ui.El("code", "", ui.Text("…"), exact(quote)))
		}
	}
	content := ui.Div("rt-parts", ui.Set("tabIndex", 0), ui.If(len(p.Changes) > 0, titled("rt-changes", l.T(text.WhatChanged), diffLines(p.Changes))))
	cut := text.PreviewCut
	for _, part := range p.Parts {
		if part.Line > 0 {
			cut = text.PreviewCutAtMatch
		}
		content.With(previewPart(l, part, marked(part, matchID)))
	}
	if len(p.Parts) == 0 {
		content.With(ui.Div("rt-part-title", ui.Text(l.T(text.NoContent))))
	}
	return ui.Fragment(
		ui.If(p.Entry.Damage.Exists(), notice(toneError, l.T(text.Unverified), p.Entry.Damage.String())), halves, content,
		ui.If(p.Cut, notice(toneInfo, l.T(cut, text.Bytes(int64(p.Entry.Bytes))), "")),
	)
}

func marked(part api.Part, id string) ui.Item {
	if part.Mark == nil {
		return exact(part.Text)
	}
	start, end := part.Mark[0], part.Mark[1]
	mark := ui.El("mark", "rt-x-match", ui.Set("id", id), exact(part.Text[start:end]))
	return ui.Fragment(exact(part.Text[:start]), mark, exact(part.Text[end:]))
}

func titled(class, title string, content *ui.Node) *ui.Node {
	return ui.Div("rt-part "+class, ui.If(title != "", ui.Div("rt-part-title", exact(title))), content)
}

func previewPart(l text.Lang, part api.Part, words ui.Item) *ui.Node {
	title, content := string(part.Title), ui.El("pre", "", words)
	if part.Line > 0 {
		return titled("rt-part-around", l.T(text.AroundMatch, part.Line), content)
	}
	switch part.Type {
	case api.PartReasoning:
		title = l.T(text.Reasoning)
	case api.PartThought:
		title = l.T(text.HeadThought)
	case api.PartToolCall:
		title = "→ " + title
	case api.PartFailure:
		title = l.T(text.CallFailed)
	case api.PartImage:
		source := api.Prefix + state.Route("image", "attachment", part.Attachment)
		content = ui.El("img", "", ui.Set("src", source), ui.Set("alt", title), ui.Set("data-missing", l.T(text.ImageGone)))
	}
	return titled("rt-part-"+part.Type, title, content)
}

var diffClasses = map[string]string{"+": "rt-added", "-": "rt-removed", "~": "rt-altered"}

func diffLines(lines []api.DiffLine) *ui.Node {
	diff := ui.Div("rt-diff")
	for _, line := range lines {
		diff.With(ui.El("pre", diffClasses[line.Op], ui.Text(line.Op+" "), exact(line.Text)))
	}
	return diff
}
