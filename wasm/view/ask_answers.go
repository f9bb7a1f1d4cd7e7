package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

var stopNames = map[api.Stop]text.Phrase{
	api.StopCalls:     text.AskStoppedCalls,
	api.StopCost:      text.AskStoppedCost,
	api.StopCancelled: text.AskCancelled,
	api.StopFailed:    text.AskFailed,
	api.StopUnended:   text.AskUnended,
}

func behaviourName(l text.Lang, b api.Behaviour) string {
	const shownBytes = 90
	words := jsonstr.Shorten(b.Match, shownBytes)
	switch {
	case b.Tool == "":
		return l.T(text.AskSaid, words)
	case b.Match == "":
		return l.T(text.AskCalled, b.Tool)
	default:
		return l.T(text.AskRan, words)
	}
}

// experimentFrame is a card that says what was asked, of which model, at what cost, and why it ended early.
func experimentFrame(l text.Lang, lab *state.Lab, e *api.Experiment, title string) *ui.Node {
	facts := ""
	if e.ID != "" {
		spent := l.T(text.AskSpent, e.Calls, wording.Money(e.Cost, currencyOf(lab)))
		facts = wording.Dotted(e.Model, e.Effort, spent, clockTime(e.At))
	}
	if e.Cost != nil && e.Uncounted > 0 {
		facts = wording.Dotted(facts, l.T(text.AskUncounted, e.Uncounted))
	}
	var stopped *ui.Node
	switch reason, isStopped := stopNames[e.Stopped]; {
	case e.Failure != "":
		stopped = notice(toneError, l.T(text.AskFailed), string(e.Failure))
	case isStopped:
		stopped = notice(toneInfo, l.T(reason), "")
	}
	return ui.El("section", "rt-ask-card", ui.El("h3", "", verbatim(title)), softNote(facts), stopped)
}

// againCard is one Ask again: the counts, then each answer.
func againCard(l text.Lang, x *state.Explanation, e *api.Experiment) *ui.Node {
	title := editName(l, &e.Edit)
	card := experimentFrame(l, x.Lab, e, title)
	for _, control := range []bool{true, false} {
		hits, runs := 0, 0
		for _, answer := range e.Runs {
			if answer.Control != control || answer.Recurred == nil {
				continue
			}
			runs++
			if *answer.Recurred {
				hits++
			}
		}
		sent := title
		if control {
			sent = l.T(text.AskUnchanged)
		} else if e.Changes() > 1 {
			sent = l.T(text.AskChanged)
		}
		card.With(ui.If(runs > 0, tallyLine(l, sent, e.Behaviour, hits, runs)))
	}
	for _, replacement := range e.Replace {
		summary := ui.El("summary", "", verbatim(l.T(text.AskEditing, partName(l, replacement.PartRef))))
		card.With(ui.El("details", "", summary, ui.El("pre", "rt-x-text", verbatim(replacement.Text))))
	}
	for i := range e.Runs {
		card.With(answerBox(l, l.T(text.AskAnswer, i+1), &e.Runs[i]))
	}
	return card
}

func tallyLine(l text.Lang, sent string, b api.Behaviour, hits, runs int) *ui.Node {
	return ui.Span("rt-ask-tally",
		ui.Span("rt-x-meter rt-info", ui.If(hits > 0, ui.Span("", percentWidth(float64(hits)/float64(max(runs, 1)))))),
		ui.Span("", verbatim(l.T(text.AskTally, sent, behaviourName(l, b), hits, runs))))
}

func answerBox(l text.Lang, title string, answer *api.Answer) *ui.Node {
	control := ui.If(answer.Control, badge("system", l.T(text.AskUnchanged), ""))
	head := ui.Div("rt-x-change-head", ui.Text(title), control)
	switch {
	case answer.Status == api.StatusPending:
		head.With(ui.Span("rt-spinner"))
	case answer.Recurred != nil && *answer.Recurred:
		head.With(badge("info", l.T(text.AskDid), ""))
	case answer.Recurred != nil:
		head.With(badge("quiet", l.T(text.AskDidNot), ""))
	}
	if answer.Status != api.StatusPending && answer.Status != api.StatusStop && answer.Status != api.StatusToolCalls {
		head.With(badge("warn", wording.Status(l, answer.Status), ""))
	}
	return ui.Div("rt-ask-answer", head, answerBody(l, answer))
}

func answerBody(l text.Lang, answer *api.Answer) *ui.Node {
	isThinking := answer.Status == api.StatusPending && answer.Text == ""
	body := ui.Div("rt-ask-said", ui.Set("tabIndex", 0),
		ui.If(answer.Reasoning != "", ui.El("details", "", ui.Set("open", isThinking),
			ui.El("summary", "", ui.Text(l.T(text.Reasoning))), ui.Div("rt-x-soft", verbatim(answer.Reasoning)))),
		ui.If(answer.Text != "", ui.Div("", verbatim(answer.Text))))
	for _, call := range answer.ToolCalls {
		arguments := message.Unescaped(string(call.Arguments))
		body.With(ui.Div("rt-ask-call", badge("tool", call.Name, ""), ui.El("code", "", verbatim(arguments))))
	}
	if answer.Text == "" && len(answer.ToolCalls) == 0 && answer.Status != api.StatusPending {
		body.With(softText(l.T(text.AskNothingSaid)))
	}
	return body
}
