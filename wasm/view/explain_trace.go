package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// traceAnswer shows which parts of the request hold a phrase.
func traceAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	trace := func() {
		x.Phrase = strings.TrimSpace(x.PhraseField.Text)
		x.Refresh()
	}
	var result *ui.Node
	switch {
	case x.Phrase == "":
		result = placeholder(l.T(text.TraceEmpty), l.T(text.TraceHint))
	case x.Trace.Value == nil:
		result = loadingOrFailure(l, &x.Trace.Fetch, text.TraceFailed)
	default:
		result = traceResult(l, x, x.Trace.Value)
	}
	label := l.T(text.TraceField)
	field := typedField(label, &x.PhraseField.Text, ui.Set("key", x.PhraseField.Generation),
		ui.Set("id", x.ElementID("phrase")), ui.Set("placeholder", label), onEnter(trace))
	return ui.Fragment(ui.Div("rt-x-bar rt-x-ask", field, action("", l.T(text.TraceGo), trace)), result)
}

func traceResult(l text.Lang, x *state.Explanation, trace *api.Trace) *ui.Node {
	found := l.T(text.TraceNotHeld)
	if trace.Held > 0 {
		found = l.T(text.TraceHeld, trace.Held)
	}
	terms := ui.Div("rt-x-chips", softText(l.T(text.TraceTryAlone)))
	for _, term := range trace.Terms {
		terms.With(termChip(x, string(term)))
	}
	var held, gone ui.Group
	for i := range trace.Stays {
		if stay := &trace.Stays[i]; stay.Held {
			held = append(held, stayRow(l, x, stay))
		} else {
			gone = append(gone, stayRow(l, x, stay))
		}
	}
	caveat := softText(" " + l.T(text.TraceCaveat))
	return ui.Fragment(
		ui.El("p", "", ui.Set("role", "status"), ui.El("strong", "", ui.Text(found)), caveat),
		ui.If(len(trace.Terms) > 0, terms), held, ui.If(len(gone) > 0, titledSection(l.T(text.TraceGone), gone)),
		ui.If(trace.Partial, softNote(l.T(text.DroppedUnknownHint))),
		firstOfNote(l, len(trace.Stays), trace.Total))
}

// stayRow is a part that holds the phrase, with when it entered the history and when it left.
func stayRow(l text.Lang, x *state.Explanation, stay *api.Stay) *ui.Node {
	left := l.T(text.TraceStays)
	if at := stay.Left; at != nil {
		left = l.T(text.TraceLeft, callName(l, at), at.Turn, clockTime(at.At), wording.Rewrite(l, stay.Why))
	}
	came := l.T(text.TraceCame, callName(l, &stay.Came), stay.Came.Turn, clockTime(stay.Came.At))
	history := softNote(wording.Sentences(l, came, left))
	return ui.Div("rt-x-pieces rt-x-stay", pieceRow(l, x, &stay.Piece), excerpt(&stay.Excerpt), history)
}

func callName(l text.Lang, at *api.Moment) string {
	if at.Ancestor != "" {
		return l.T(text.TraceAncestorsCall, at.Seq)
	}
	return l.T(text.TraceCall, at.Seq)
}
