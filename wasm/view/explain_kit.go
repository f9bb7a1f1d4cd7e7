package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// What the answers about a call are made of. static/css/views/explain.css styles it.

// answered draws a reply once it has come, and until then that it is loading or why it failed.
func answered[T any](l text.Lang, loaded *state.Loaded[T], draw func(*T) *ui.Node) *ui.Node {
	if loaded.Value != nil {
		return draw(loaded.Value)
	}
	return unanswered(l, &loaded.Progress, text.ReadFailed)
}

func unanswered(l text.Lang, progress *state.Progress, failed text.Phrase) *ui.Node {
	if progress.Err == nil {
		return spinner(l.T(text.Loading))
	}
	return placeholder(l.T(failed), progress.Err.Error(), button(l.T(text.TryAgain), progress.Retry)).With(ui.Set("role", "alert"))
}

func explainSection(title string, content ...ui.Item) *ui.Node {
	return ui.El("section", "rt-x-section", ui.El("h3", "", ui.Text(title))).With(content...)
}

func softNote(note string) *ui.Node { return ui.If(note != "", ui.El("p", "rt-x-note", ui.Text(note))) }

// figure is a labelled value in a row of them.
func figure(label, value, hint string) *ui.Node {
	return ui.Div("rt-x-figure", ui.Set("title", hint), ui.El("dt", "", ui.Text(label)), ui.El("dd", "", exact(value)))
}

// typedField is uncontrolled, for input methods. A new key gives it the value again.
func typedField(label string, value *string, items ...ui.Item) *ui.Node {
	return ui.El("input", "rt-input", ui.Set("aria-label", label), ui.Set("defaultValue", *value), ui.Set("spellCheck", false),
		ui.On("Input", func(e *ui.Event) { *value = string(e.Value) })).With(items...)
}

func onEnter(do func()) ui.Handler {
	return ui.On("KeyDown", func(e *ui.Event) {
		if e.Key == "Enter" {
			e.Consume()
			do()
		}
	})
}

func moreButton(l text.Lang, left int, click func()) *ui.Node {
	return ui.If(left > 0, button(l.T(text.ExplainMore, left), click, ui.Set("data-more", "")))
}

// clockTime is in the browser's time zone.
func clockTime(at time.Time) string {
	if at.IsZero() {
		return wording.Unknown
	}
	return at.Local().Format("01-02 15:04:05")
}

// disclosure is a row that opens to show the content at a route. actions stand above that content.
func disclosure(l text.Lang, p *state.Previews, route string, line ui.Group, actions ...*ui.Node) *ui.Node {
	shown := p.Preview(route)
	row := ui.Div("rt-x-piece", ui.Set("key", route),
		ui.El("button", "rt-x-line", ui.Set("type", "button"), ui.Set("aria-expanded", shown != nil), ui.OnClick(func() { p.Toggle(route) }), line))
	if shown == nil {
		return row
	}
	return row.With(ui.Div("rt-body",
		ui.Div("rt-body-bar", ui.Group(actions), ui.Span("rt-spacer"),
			handoverButton(l, p, state.ToClipboard, text.Copy, route+"&as=text"),
			handoverButton(l, p, state.ToDownload, text.Download, route+"&as=text")),
		answered(l, shown, func(content *api.Preview) *ui.Node {
			return preview(l, content, p.MatchID(route))
		})))
}

// sessionFacts tells a session from others of its title: by its workspace's folder and the time of its last call.
func sessionFacts(workspace string, lastAt time.Time) string {
	workspace = strings.TrimRight(workspace, `/\`)
	folder := workspace[strings.LastIndexAny(workspace, `/\`)+1:]
	if lastAt.IsZero() {
		return folder
	}
	return wording.Dotted(folder, lastAt.Local().Format(time.DateTime))
}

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
		node.With(exact(e.Snippet[done:mark[0]]), ui.El("mark", "rt-x-match", exact(e.Snippet[mark[0]:mark[1]])))
		done = mark[1]
	}
	return node.With(exact(e.Snippet[done:]))
}

var spanTags = map[api.Op]string{api.OpSame: "span", api.OpAdded: "ins", api.OpRemoved: "del", api.OpChanged: "span"}

// diffText is a diff in line. It is one side of it if the other side's op is hidden.
func diffText(l text.Lang, spans []api.Span, hidden ...api.Op) *ui.Node {
	node := ui.El("pre", "rt-x-text")
	for _, span := range spans {
		switch {
		case slices.Contains(hidden, span.Op):
		case span.Text == "":
			node.With(ui.El(spanTags[span.Op], "rt-x-fold", ui.Text("⋯ "+l.T(text.DiffSkipped, span.Skipped)+" ⋯")))
		default:
			node.With(ui.El(spanTags[span.Op], "", exact(span.Text)))
		}
	}
	return ui.If(len(spans) > 0, node)
}

func percentWidth(share float64) ui.Attr {
	return ui.Set("style", ui.Style{ui.Set("width", strconv.FormatFloat(100*share, 'f', 2, 64)+"%")})
}
