package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// entryList draws only the rows in and near view; padding stands in for the rest.
func entryList(l text.Lang, v *state.Viewer) *ui.Node {
	window := v.Window()
	_, _, listed := v.InView()
	list := ui.Div("rt-list", ui.Set("id", v.ElementID("list")), ui.Set("tabIndex", 0),
		ui.Set("role", "treegrid"), ui.Set("aria-label", l.T(text.Entries)), ui.Set("aria-multiselectable", true),
		ui.Set("aria-rowcount", listed), ui.Set("aria-describedby", v.ElementID("keys")),
		ui.On("Scroll", func(e *ui.Event) { v.Scrolled(e.ScrollTop) }),
		ui.On("Size", func(e *ui.Event) { v.Resized(e.Height) }),
		ui.On("KeyDown", func(e *ui.Event) {
			if e.Self && v.Key(e) {
				e.Consume()
			}
		}))
	if listed == 0 {
		hidden := placeholder(l.T(text.AllHidden), "", button(l.T(text.ShowAllKinds), v.ShowAllKinds))
		return list.With(ui.Div("", ui.Set("role", "row"), hidden.With(ui.Set("role", "gridcell"))))
	}
	rows := ui.Div("", ui.Set("role", "rowgroup"), ui.Set("style", ui.Style{
		ui.Set("paddingTop", window.Above), ui.Set("paddingBottom", window.Below),
		ui.Set("--rt-row-height", strconv.Itoa(state.RowHeight)+"px"),
	}))
	for i, entry := range window.Entries {
		draw := entryRow
		if entry == state.FoldRow {
			draw = foldRow
		}
		rows.With(draw(l, v, entry).With(ui.Set("aria-rowindex", window.First+i+1)))
		if body := v.Body(entry); body != nil {
			rows.With(entryBody(l, v, entry, body))
		}
		if entry == v.Cursor {
			list.With(ui.Set("aria-activedescendant", rowID(v, entry)))
		}
	}
	return list.With(rows)
}

func rowID(v *state.Viewer, entry int) string { return v.ElementID("entry" + strconv.Itoa(entry)) }

// listRow is a row of the list. A click opens it, or with Shift or Ctrl ticks it. label is for its checkbox.
func listRow(v *state.Viewer, row int, class, label string, ticks state.Tally, toggle func(), line ui.Item) *ui.Node {
	if row == v.Cursor {
		class += " rt-cursor"
	}
	pick := checkbox(ticks.Full(), ticks.Selected > 0 && !ticks.Full(), func(e *ui.Event) {
		v.Select(row, e.Shift)
		v.Focus("list")
	}, ui.Set("tabIndex", -1), ui.Set("aria-label", label))
	click := ui.On("Click", func(e *ui.Event) {
		if e.Shift || e.Ctrl {
			v.Select(row, e.Shift)
		} else {
			toggle()
		}
	})
	return ui.Div(class, ui.Set("key", row), ui.Set("id", rowID(v, row)), ui.Set("role", "row"),
		ui.Set("aria-selected", ticks.Full()),
		ui.Span("rt-pick", ui.Set("role", "gridcell"), pick),
		ui.Div("rt-line", ui.Set("role", "gridcell"), click, line))
}

func foldRow(l text.Lang, v *state.Viewer, row int) *ui.Node {
	ticks := v.FoldTally()
	line := ui.Group{
		ui.Span("rt-summary", ui.Set("title", l.T(text.CarriedHint)), ui.Text(l.T(text.CarriedOver, ticks.Total))),
		ui.Span("rt-chevron"),
	}
	return listRow(v, row, "rt-row rt-fold", l.T(text.SelectCarried), ticks, v.ToggleFold, line).
		With(ui.Set("aria-expanded", v.Unfolded()))
}

func entryRow(l text.Lang, v *state.Viewer, entry int) *ui.Node {
	class, ticks := "rt-row", state.Tally{Total: 1}
	if v.Selected(entry) {
		ticks.Selected = 1
	}
	if v.InFold(entry) {
		class += " rt-carried"
	}
	kind, row := v.Kind(entry), v.Row(entry)
	line := ui.Memo([...]any{entry, kind, row, l}, func() *ui.Node {
		number := ui.Span("rt-number", ui.Text(strconv.Itoa(entry+1)))
		start := ui.Fragment(number, ui.Span("rt-kind", kindBadge(l, kind)))
		if row == nil {
			return start.With(ui.Span("rt-summary", skeleton(l)))
		}
		size := ui.Span("rt-size", ui.Text(text.Bytes(int64(row.Bytes))))
		return start.With(entryLine(l, kind, row), size, ui.Span("rt-chevron"))
	})
	return listRow(v, entry, class, l.T(text.SelectEntry, entry+1), ticks, func() { v.ToggleBody(entry) }, line).
		With(ui.Set("aria-expanded", v.Body(entry) != nil))
}

// entryLine is an entry's summary and its badges.
func entryLine(l text.Lang, kind api.Kind, row *api.Entry) ui.Group {
	source := ui.If(kind == api.KindContext, ui.Span("rt-source", ui.Text(row.Source)))
	line := ui.Group{ui.Span("rt-summary", source, answeredCall(row.Tool), verbatim(entrySummary(l, kind, row)))}
	flag := func(set bool, class string, label text.Phrase, hint string) {
		if set {
			line = append(line, badge(class, l.T(label), hint))
		}
	}
	flag(row.Reasoning, "quiet", text.Reasoning, "")
	flag(row.Thought, "quiet", text.Thoughts, l.T(text.HeadThought))
	flag(row.Changed, "tool", text.Changed, "")
	flag(row.IsError, "error", text.ToolError, "")
	flag(row.Damage.Exists(), "error", text.Unverified, row.Damage.String())
	flag(row.Tail, "user", text.NewestReply, l.T(text.NewestReplyHint))
	flag(row.Unsent, "system", text.NeverResent, l.T(text.NeverResentHint))
	flag(row.Interrupted, "error", text.Interrupted, "")
	return line
}

// answeredCall names the tool and the command in front of a result.
func answeredCall(call *api.ToolBrief) *ui.Node {
	if call == nil {
		return nil
	}
	name := wording.ToolCalls(*call)
	return ui.Span("rt-source rt-tool-name", ui.Set("title", name), verbatim(name))
}

// entrySummary is the start of an entry's text or, for an entry without such text, a description of it.
func entrySummary(l text.Lang, kind api.Kind, row *api.Entry) string {
	switch {
	case kind == api.KindGap && row.Count > 0:
		return l.T(text.LostSummary, row.Count)
	case row.Bytes == 0:
		return l.T(text.UnreadableSummary)
	case kind == api.KindSystem:
		return l.T(text.SystemSummary, row.Count)
	case kind == api.KindTools:
		return l.T(text.ToolsSummary, row.Count)
	default:
		return string(row.Summary)
	}
}
