package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// preview is an entry's content, with what a reader must know about it. matchID is for the mark, if it has one.
func preview(l text.Lang, p *api.Preview, matchID string) *ui.Node {
	var halves *ui.Node
	if len(p.Halves) > 0 {
		halves = notice(toneWarn, l.T(text.HalfCharacter), "")
		for _, quote := range p.Halves {
			halves.With(ui.El("code", "", ui.Text("…"), verbatim(quote)))
		}
	}
	changes := titledPart("rt-changes", l.T(text.WhatChanged), diffLines(p.Changes))
	content := ui.Div("rt-parts", ui.Set("tabIndex", 0), ui.If(len(p.Changes) > 0, changes))
	cut := text.PreviewCut
	for _, part := range p.Parts {
		if part.Line > 0 {
			cut = text.PreviewCutAtMatch
		}
		content.With(previewPart(l, part, markedText(part, matchID)))
	}
	if len(p.Parts) == 0 {
		content.With(ui.Div("rt-part-title", ui.Text(l.T(text.NoContent))))
	}
	return ui.Fragment(
		problemNotice(toneError, l.T(text.Unverified), p.Entry.Damage), halves, content,
		ui.If(p.Cut, notice(toneInfo, l.T(cut, text.Bytes(int64(p.Entry.Bytes))), "")),
	)
}

func markedText(part api.Part, id string) ui.Item {
	if part.Mark == nil {
		return verbatim(part.Text)
	}
	start, end := part.Mark[0], part.Mark[1]
	mark := ui.El("mark", "rt-x-match", ui.Set("id", id), verbatim(part.Text[start:end]))
	return ui.Fragment(verbatim(part.Text[:start]), mark, verbatim(part.Text[end:]))
}

func titledPart(class, title string, content *ui.Node) *ui.Node {
	return ui.Div("rt-part "+class, ui.If(title != "", ui.Div("rt-part-title", verbatim(title))), content)
}

func previewPart(l text.Lang, part api.Part, words ui.Item) *ui.Node {
	title, content := string(part.Title), ui.El("pre", "", words)
	if part.Line > 0 {
		return titledPart("rt-part-around", l.T(text.AroundMatch, part.Line), content)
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
		missing := ui.Set("data-missing", l.T(text.ImageGone))
		content = ui.El("img", "", ui.Set("src", imageURL(part.Attachment)), ui.Set("alt", title), missing)
	}
	return titledPart("rt-part-"+part.Type, title, content)
}

func imageURL(attachment string) string {
	return api.Prefix + state.Route("image", "attachment", attachment)
}

var diffClasses = map[string]string{"+": "rt-added", "-": "rt-removed", "~": "rt-altered"}

func diffLines(lines []api.DiffLine) *ui.Node {
	diff := ui.Div("rt-diff")
	for _, line := range lines {
		diff.With(ui.El("pre", diffClasses[line.Op], ui.Text(line.Op+" "), verbatim(line.Text)))
	}
	return diff
}

// disclosure is a row that opens to show the content at a route. actions stand above that content.
func disclosure(l text.Lang, p *state.Previews, route string, line ui.Group, actions ...*ui.Node) *ui.Node {
	shown := p.Preview(route)
	row := ui.Div("rt-x-piece", ui.Set("key", route),
		bareButton("rt-x-line", ui.Set("aria-expanded", shown != nil), ui.OnClick(func() { p.Toggle(route) }), line))
	if shown == nil {
		return row
	}
	return row.With(ui.Div("rt-body",
		ui.Div("rt-body-bar", ui.Group(actions), ui.Span("rt-spacer"),
			handoverButton(l, p, state.ToClipboard, text.Copy, route+"&as=text"),
			handoverButton(l, p, state.ToDownload, text.Download, route+"&as=text")),
		whenLoaded(l, shown, func(content *api.Preview) *ui.Node {
			return preview(l, content, p.MatchID(route))
		})))
}
