package view

import (
	"cmp"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// pieceRow is one part of a request. extra stands before its size.
func pieceRow(l text.Lang, x *state.Explanation, piece *api.Piece, extra ...*ui.Node) *ui.Node {
	entry := piece.Entry
	entry.Tail = false // the mark of the newest reply means nothing within one call
	line := ui.Group{
		ui.Span("rt-number", ui.Text(strconv.Itoa(piece.Position))),
		ui.Span("rt-kind", kindBadge(l, piece.Kind)),
	}
	line = append(line, entryLine(l, piece.Kind, &entry)...)
	line = append(line, extra...)
	line = append(line, ui.Span("rt-size", ui.Text("≈ "+text.Number(piece.Tokens))), ui.Span("rt-chevron"))
	route := state.PartRoute(cmp.Or(piece.Ancestor, x.Info.Value.ID), piece.Seq, piece.Index)
	return disclosure(l, &x.Previews, route, line)
}

// excerpt is a snippet with its matches marked.
func excerpt(e *api.Excerpt) *ui.Node {
	node, done := ui.Span("rt-x-snippet"), 0
	for _, mark := range e.Marks {
		node.With(verbatim(e.Snippet[done:mark[0]]), ui.El("mark", "rt-x-match", verbatim(e.Snippet[mark[0]:mark[1]])))
		done = mark[1]
	}
	return node.With(verbatim(e.Snippet[done:]))
}
