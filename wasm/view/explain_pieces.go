package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// pieceRow is one part of a request. extra stands before its size.
func pieceRow(l text.Lang, x *state.Explanation, piece *api.Piece, extra ...*ui.Node) *ui.Node {
	entry := piece.Entry
	entry.Tail = false // every request's reply is its last part
	line := entryLine(l, piece.Kind, &entry)
	line = slices.Concat(
		ui.Group{ui.Span("rt-number", ui.Text(strconv.Itoa(piece.Position))), ui.Span("rt-kind", kindBadge(l, piece.Kind))},
		line[:len(line)-2], extra, ui.Group{ui.Span("rt-size", ui.Text("≈ "+text.Number(piece.Tokens))), ui.Span("rt-chevron")})
	return disclosure(l, &x.Previews, state.PartRoute(cmp.Or(piece.Ancestor, x.Info.Value.ID), piece.Seq, piece.Index), line)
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
