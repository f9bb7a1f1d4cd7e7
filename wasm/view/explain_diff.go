package view

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// diffAnswer compares the request with any other.
func diffAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	against := x.Against()
	choose := func(id string, seq int) {
		x.From = api.CallRef{ID: id, Seq: max(seq, 1)}
		x.Refresh()
	}
	sessions := []option{{x.Info.Value.ID, l.T(text.DiffThisSession)}}
	if overview := x.Sessions.Value; overview != nil {
		for _, session := range overview.Sessions {
			if session.ID != x.Info.Value.ID {
				sessions = append(sessions, sessionOption(l, &session))
			}
		}
	}
	seq := ""
	if against.Seq > 0 {
		seq = strconv.Itoa(against.Seq)
	}
	number := ui.El("input", "rt-input rt-x-seq", ui.Set("type", "number"), ui.Set("min", 1), ui.Set("defaultValue", seq), ui.Set("key", x.AgainstGeneration),
		ui.On("Input", func(e *ui.Event) {
			if typed, err := strconv.Atoi(string(e.Value)); err == nil {
				choose(against.ID, typed)
			}
		}))
	result := whenLoaded(l, &x.Diff, func(diff *api.Diff) *ui.Node {
		if x.Bodies {
			return bodiesDiff(l, diff.Bodies)
		}
		return requestDiff(l, diff)
	})
	forms := []string{l.T(text.WireForm), l.T(text.WireTab)}
	compared := choice(l.T(text.WireCompare), forms, map[bool]int{true: 1}[x.Bodies], func(i int) { x.Bodies = i == 1 })
	if state.Code(x.Diff.Err) == "NOT_FOUND" {
		reason := text.DiffNoBaseline
		if x.From.ID == "" {
			reason = text.DiffNothingBefore
		}
		result = placeholder(l.T(reason), l.T(text.DiffPickOne))
	}
	return ui.Fragment(
		ui.Div("rt-x-bar", ui.El("label", "rt-label", ui.Text(l.T(text.DiffAgainst)), number),
			dropdown(l.T(text.DiffSession), sessions, against.ID, func(id string) {
				choose(id, against.Seq)
				x.AgainstGeneration++
			}), ui.Span("rt-spacer"), compared,
			ui.El("label", "rt-label", checkbox(x.Unfolded, false, func(*ui.Event) {
				x.Unfolded = !x.Unfolded
				x.Refresh()
			}), ui.Text(l.T(text.DiffUnfold)))),
		result)
}

func sessionOption(l text.Lang, session *api.Session) option {
	var lastAt time.Time
	if session.LastAt != nil {
		lastAt, _ = time.Parse(time.RFC3339, *session.LastAt) // it stays zero, and is then left out
	}
	title, facts := cmp.Or(session.Title, session.ID), sessionFacts(session.Workspace, lastAt)
	return option{session.ID, wording.Dotted(title, facts, l.T(text.RequestCount, session.Requests))}
}

func requestDiff(l text.Lang, diff *api.Diff) *ui.Node {
	if diff.Same {
		return notice(toneInfo, wording.Sameness(l, diff), "")
	}
	if diff.SameForm() && diff.Bodies != nil && !diff.Bodies.SameInput {
		return ui.Fragment(notice(toneWarn, l.T(text.WireOnlyBodies), ""), bodiesDiff(l, diff.Bodies))
	}
	var messages ui.Group
	for i := range diff.Messages {
		messages = append(messages, messageChange(l, &diff.Messages[i]))
	}
	return ui.Fragment(
		ui.If(diff.Coarse, notice(toneWarn, l.T(text.DiffCoarse), "")),
		problemNotice(toneError, l.T(text.SeenDamaged), diff.Damage),
		optionChanges(l.T(text.DiffOptions), diff.Options),
		ui.If(len(diff.System) > 0, titledSection(l.T(text.DiffSystem), diffText(l, diff.System))),
		ui.If(len(diff.Tools) > 0, titledSection(l.T(text.KindTools), toolChanges(l, diff.Tools))),
		ui.If(len(messages) > 0, titledSection(l.T(text.DiffMessages), messages)),
		ui.If(diff.Unlisted > 0, softNote(l.T(text.DiffUnlisted, diff.Unlisted))))
}

func optionChanges(title string, changes []api.OptionChange) *ui.Node {
	var options ui.Group
	for _, change := range changes {
		options = append(options, ui.El("pre", "rt-x-text", verbatim(change.Name+": "),
			ui.If(change.Before != "", ui.El("del", "", verbatim(change.Before))), ui.If(change.After != "", ui.El("ins", "", verbatim(change.After)))))
	}
	return ui.If(len(options) > 0, titledSection(title, options))
}

type opLook struct {
	class     string
	name, run text.Phrase
}

var opLooks = map[api.Op]opLook{
	api.OpSame:    {run: text.DiffSameRun},
	api.OpAdded:   {"context", text.DiffAdded, text.DiffAddedRun},
	api.OpRemoved: {"error", text.DiffRemoved, text.DiffRemovedRun},
	api.OpChanged: {class: "warn", name: text.Changed},
	api.OpMoved:   {class: "info", name: text.DiffMoved},
}

func opBadge(l text.Lang, op api.Op) *ui.Node {
	return badge(opLooks[op].class, l.T(opLooks[op].name), "")
}

func messageChange(l text.Lang, change *api.Change) *ui.Node {
	if change.Count > 0 {
		return ui.Div("rt-x-run", ui.Text(l.T(opLooks[change.Op].run, change.Count)))
	}
	return ui.Div("rt-x-change",
		ui.Div("rt-x-change-head", opBadge(l, change.Op), kindBadge(l, change.Kind),
			ui.If(change.Kind == api.KindContext, ui.El("code", "", verbatim(change.Source))),
			ui.Text(l.T(text.DiffPart, cmp.Or(change.After, change.Before)))),
		problemNotice(toneError, l.T(text.UnreadableSummary), change.Damage),
		diffText(l, change.Spans))
}

func toolChanges(l text.Lang, changes []api.ToolChange) (nodes ui.Group) {
	for _, change := range changes {
		nodes = append(nodes, ui.Div("rt-x-change",
			ui.Div("rt-x-change-head", opBadge(l, change.Op), ui.El("code", "rt-x-tool", verbatim(change.Name))), diffText(l, change.Spans)))
	}
	return nodes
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
			node.With(ui.El(spanTags[span.Op], "", verbatim(span.Text)))
		}
	}
	return ui.If(len(spans) > 0, node)
}
