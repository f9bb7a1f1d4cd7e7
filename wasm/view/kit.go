package view

import (
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// The controls that every view is made of. static/css/base.css styles them.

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

func spinner(label string) *ui.Node {
	return ui.Div("rt-placeholder", ui.Set("role", "status"), ui.Span("rt-spinner"), ui.Text(label))
}

func badge(class, label, hint string) *ui.Node {
	return ui.Span("rt-badge rt-"+class, ui.Text(label), ui.Set("title", hint))
}

// onFirstClick is ui.OnClick that leaves out the second half of a double click.
func onFirstClick(do func()) ui.Handler {
	return ui.On("Click", func(e *ui.Event) {
		e.Stop = true
		if e.Clicks < 2 {
			do()
		}
	})
}

// button is the quiet button of a toolbar. items, such as an icon, come before the label.
func button(label string, click func(), items ...ui.Item) *ui.Node {
	return ui.El("button", "rt-button", ui.Set("type", "button"), ui.OnClick(click)).With(items...).With(ui.Text(label))
}

// checkbox is ticked, or shows a dash when mixed. The event tells whether Shift was held.
func checkbox(checked, mixed bool, change func(*ui.Event), items ...ui.Item) *ui.Node {
	class := "rt-check"
	if mixed {
		class += " rt-mixed"
	}
	return ui.El("input", class, ui.Set("type", "checkbox"), ui.Set("checked", checked), ui.On("Change", change)).With(items...)
}

// choice is a row of options of which one is on.
func choice(label string, options []string, chosen int, choose func(int)) *ui.Node {
	group := ui.Div("rt-choice", ui.Set("role", "group"), ui.Set("aria-label", label))
	for i, name := range options {
		group.With(button(name, func() { choose(i) }, ui.Set("aria-pressed", i == chosen)))
	}
	return group
}

// Paths of 16-pixel line icons.
const (
	iconChevron  = "M6 4l4 4-4 4"
	iconBack     = "M10 4L6 8l4 4"
	iconToEnd    = "M8 2.5v8M4.5 7L8 10.5 11.5 7M3.5 13.5h9"
	iconCopy     = "M5.5 5.5h8v8h-8zM10.5 2.5h-8v8"
	iconDownload = "M8 2.5v8M4.5 7L8 10.5 11.5 7M2.5 11v2.5h11V11"
)

func icon(path string) *ui.Node {
	return ui.El("svg", "rt-icon", ui.Set("viewBox", "0 0 16 16"), ui.Set("aria-hidden", true), ui.El("path", "", ui.Set("d", path)))
}

// exact shows text from a dump. A surrogate half, which no font can draw, is spelled out and marked.
func exact[T ~string](s T) (nodes ui.Group) {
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
