package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// The notices, labels and text that every view is made of.

type tone string

const (
	toneInfo  tone = "info"
	toneWarn  tone = "warn"
	toneError tone = "error"
)

// notice is a line across a view: what happened, the cause as the host worded it, and what to do.
func notice(t tone, message, cause string, actions ...ui.Item) *ui.Node {
	role := "status"
	if t == toneError {
		role = "alert"
	}
	return ui.Div("rt-notice rt-"+string(t), ui.Set("role", role),
		ui.Span("rt-notice-text", ui.Text(message), ui.If(cause != "", ui.El("code", "", ui.Text(cause)))),
	).With(actions...)
}

// placeholder fills a view that has nothing to list.
func placeholder(title, hint string, actions ...ui.Item) *ui.Node {
	return ui.Div("rt-placeholder", ui.Set("role", "status"),
		ui.Div("rt-placeholder-title", ui.Text(title)), ui.If(hint != "", ui.Div("", ui.Text(hint))),
	).With(actions...)
}

func badge(class, label, hint string) *ui.Node {
	return ui.Span("rt-badge rt-"+class, ui.Text(label), ui.Set("title", hint))
}

// verbatim shows text from a dump. Half of a surrogate pair, which no font can draw, is shown as a marked escape.
func verbatim[T ~string](s T) (nodes ui.Group) {
	const mostMarks = 100
	for rest := string(s); rest != ""; {
		before, escape, after := jsonstr.CutHalf(rest)
		if len(nodes) > 2*mostMarks {
			before, escape, after = jsonstr.EscapeHalves(rest), "", ""
		}
		if before != "" {
			nodes = append(nodes, &ui.Node{Text: before})
		}
		if escape != "" {
			nodes = append(nodes, ui.El("mark", "rt-half", ui.Text(escape)))
		}
		rest = after
	}
	return nodes
}

// errorNotice is nothing without an error.
func errorNotice(message string, err error, actions ...ui.Item) *ui.Node {
	if err == nil {
		return nil
	}
	return notice(toneError, message, err.Error(), actions...)
}

// problemNotice is nothing without a problem.
func problemNotice(t tone, message string, problem api.Problem) *ui.Node {
	return ui.If(problem.Exists(), notice(t, message, problem.String()))
}

func hintLine(hint string) *ui.Node { return ui.Div("rt-hint", ui.Text(hint)) }

func softText(words string) *ui.Node { return ui.Span("rt-x-soft", ui.Text(words)) }

func titledSection(title string, content ...ui.Item) *ui.Node {
	return ui.El("section", "rt-x-section", ui.El("h3", "", ui.Text(title))).With(content...)
}

func softNote(note string) *ui.Node { return ui.If(note != "", ui.El("p", "rt-x-note", ui.Text(note))) }

// figure is a labelled value in a row of them.
func figure(label, value, hint string) *ui.Node {
	name := ui.El("dt", "", ui.Text(label))
	return ui.Div("rt-x-figure", ui.Set("title", hint), name, ui.El("dd", "", verbatim(value)))
}

// namedChip is a request's option or header.
func namedChip[N, V ~string](name N, value V) *ui.Node {
	return ui.El("code", "rt-x-chip", ui.Span("rt-x-soft", verbatim(name+" ")), verbatim(value))
}

func percentWidth(share float64) ui.Attr {
	return ui.Set("style", ui.Style{ui.Set("width", strconv.FormatFloat(100*share, 'f', 2, 64)+"%")})
}

func andMore(l text.Lang, count int) *ui.Node {
	return ui.If(count > 0, hintLine(l.T(text.AndMore, count)))
}

// firstOfNote says that a list was cut. It is nothing if all are listed.
func firstOfNote(l text.Lang, listed, total int) *ui.Node {
	return ui.If(listed < total, softNote(l.T(text.TraceFirstOf, listed, total)))
}
