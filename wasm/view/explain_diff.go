package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// diffAnswer compares the request with any other.
func diffAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	showBodies := func(bodies bool) { x.Bodies = bodies }
	form := twoWayChoice(l.T(text.WireCompare), l.T(text.WireForm), l.T(text.WireTab), x.Bodies, showBodies)
	unfold := labelledCheckbox(l.T(text.DiffUnfold), x.Unfolded, func() {
		x.Unfolded = !x.Unfolded
		x.Refresh()
	})
	return ui.Fragment(ui.Div("rt-x-bar", againstFields(l, x), ui.Span("rt-spacer"), form, unfold), diffResult(l, x))
}

// againstFields choose the call to compare with, by its number and its session.
func againstFields(l text.Lang, x *state.Explanation) ui.Group {
	against := x.Against()
	choose := func(id string, seq int) {
		x.From = api.CallRef{ID: id, Seq: max(seq, 1)}
		x.Refresh()
	}
	seq := ""
	if against.Seq > 0 {
		seq = strconv.Itoa(against.Seq)
	}
	number := numberField("rt-input rt-x-seq", 1, ui.Set("key", x.AgainstGeneration), ui.Set("defaultValue", seq),
		onNumber(func(typed int) { choose(against.ID, typed) }))
	session := dropdown(l.T(text.DiffSession), sessionOptions(l, x), against.ID, func(id string) {
		choose(id, against.Seq)
		x.AgainstGeneration++
	})
	return ui.Group{ui.El("label", "rt-label", ui.Text(l.T(text.DiffAgainst)), number), session}
}

func diffResult(l text.Lang, x *state.Explanation) *ui.Node {
	if state.Code(x.Diff.Err) == api.CodeNotFound {
		reason := text.DiffNoBaseline
		if x.From.ID == "" {
			reason = text.DiffNothingBefore
		}
		return placeholder(l.T(reason), l.T(text.DiffPickOne))
	}
	return whenLoaded(l, &x.Diff, func(diff *api.Diff) *ui.Node {
		if x.Bodies {
			return bodiesDiff(l, diff.Bodies)
		}
		return requestDiff(l, diff)
	})
}

// sessionOptions lists the call's own session, and then all others.
func sessionOptions(l text.Lang, x *state.Explanation) []option {
	own := x.Info.Value.ID
	options := []option{{own, l.T(text.DiffThisSession)}}
	if x.Sessions.Value == nil {
		return options
	}
	for _, session := range x.Sessions.Value.Sessions {
		if session.ID == own {
			continue
		}
		facts := sessionFacts(session.Workspace, state.LastCallOf(session))
		label := wording.Dotted(cmp.Or(session.Title, session.ID), facts, l.T(text.RequestCount, session.Requests))
		options = append(options, option{session.ID, label})
	}
	return options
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
		before := ui.If(change.Before != "", ui.El("del", "", verbatim(change.Before)))
		after := ui.If(change.After != "", ui.El("ins", "", verbatim(change.After)))
		options = append(options, ui.El("pre", "rt-x-text", verbatim(change.Name+": "), before, after))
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
		head := ui.Div("rt-x-change-head", opBadge(l, change.Op), ui.El("code", "rt-x-tool", verbatim(change.Name)))
		nodes = append(nodes, ui.Div("rt-x-change", head, diffText(l, change.Spans)))
	}
	return nodes
}

var spanTags = map[api.Op]string{api.OpSame: "span", api.OpAdded: "ins", api.OpRemoved: "del", api.OpChanged: "span"}

// diffText shows removed and added words within one text. Hiding one of the two ops leaves one side of the diff.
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
