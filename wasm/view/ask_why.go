package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// whyAnswer searches for the cause of something in a call's reply.
func whyAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	lab := x.Lab
	capField := func(label string, value *string, usual, step string) *ui.Node {
		onInput := ui.On("Input", func(e *ui.Event) {
			*value = string(e.Value)
			lab.RepriceAfterTyping()
		})
		field := numberField("rt-input", 0, ui.Set("step", step), ui.Set("placeholder", usual))
		return labelled(label, field.With(ui.Set("defaultValue", *value), onInput))
	}
	usualCost := ""
	if lab.Estimate != nil && lab.Estimate.MaxCost != nil {
		usualCost = strconv.FormatFloat(*lab.Estimate.MaxCost, 'f', -1, 64)
	}
	form := ui.Div("rt-ask-form", behaviourBar(l, lab, text.WhyField),
		ui.Div("rt-ask-fields",
			capField(l.T(text.AskMaxCalls), &lab.MaxCalls, strconv.Itoa(api.DefaultMaxCalls), "1"),
			capField(l.T(text.AskMaxCost, currencyOf(lab)), &lab.MaxCost, usualCost, "any")),
		searchWarnings(l, x), runBar(l, lab))
	return besideOriginal(l, x, form, placeholder(l.T(text.WhyNone), l.T(text.WhyNoneHint)), searchCard)
}

// searchWarnings says what would make a search pointless.
func searchWarnings(l text.Lang, x *state.Explanation) *ui.Node {
	estimate := x.Lab.Estimate
	switch {
	case estimate == nil:
		return nil
	case estimate.Earlier > 0:
		follow := button(l.T(text.WhyGoTo, estimate.Earlier), func() { x.SearchEarlierCall(estimate.Earlier) })
		return notice(toneWarn, l.T(text.WhyEarlier), "", follow)
	case !estimate.InReply:
		return notice(toneWarn, l.T(text.WhyNotInReply), "")
	case estimate.MaxCost != nil && *estimate.CallCost > *estimate.MaxCost:
		return notice(toneWarn, l.T(text.WhyCapTooLow, wording.Money(estimate.CallCost, estimate.Pricing.Currency)), "")
	default:
		return nil
	}
}

var (
	verdictNames = map[api.Conclusion]text.Phrase{api.SearchNone: text.WhyNoCause, api.SearchUnsteady: text.WhyUnsteady}
	causeNames   = map[api.Relation]text.Phrase{
		api.RelationSole: text.WhySole, api.RelationBoth: text.WhyBoth, api.RelationEither: text.WhyEither,
	}
	lineRelations = map[api.Relation]text.Phrase{
		api.RelationBoth: text.WhyLinesBoth, api.RelationEither: text.WhyLinesEither,
	}
)

// searchCard is one search: the verdict, the parts at fault, and the evidence with and without them.
func searchCard(l text.Lang, x *state.Explanation, e *api.Experiment) *ui.Node {
	card := experimentFrame(l, x.Lab, e, l.T(text.WhyTitle, behaviourName(l, e.Behaviour)))
	if x.Lab.Busy() && e == x.Lab.Running {
		return card.With(searchUnderWay(l, e))
	}
	verdict := l.T(cmp.Or(verdictNames[e.Verdict], text.WhyUndecided))
	if e.Verdict == api.SearchFound {
		names := make([]string, len(e.Causes))
		for i, c := range e.Causes {
			names[i] = linesName(l, c.PartRef, c.Lines)
		}
		verdict = l.T(causeNames[e.Relation], strings.Join(names, l.T(text.AskAnd)))
	}
	card.With(ui.El("p", "rt-ask-verdict", ui.Set("role", "status"), verbatim(verdict)))
	for i := range e.Causes {
		c := &e.Causes[i]
		snippet := ui.Span("rt-x-snippet", verbatim(c.Excerpt))
		relation := softNote(l.T(lineRelations[c.Relation]))
		card.With(ui.Div("rt-x-pieces rt-x-stay", pieceRow(l, x, &c.Piece), snippet, relation))
	}
	for _, evidence := range e.Evidence {
		tally := tallyLine(l, sentName(l, &evidence), e.Behaviour, evidence.Hits, len(evidence.Runs))
		answers := ui.El("details", "", ui.El("summary", "", tally))
		for _, run := range evidence.Runs {
			if run >= 0 && run < len(e.Runs) {
				answers.With(answerBox(l, l.T(text.AskAnswer, run+1), &e.Runs[run]))
			}
		}
		card.With(answers)
	}
	return card
}

// searchUnderWay has a dot for each call so far, filled where the behaviour recurred, and the newest answer.
func searchUnderWay(l text.Lang, e *api.Experiment) *ui.Node {
	dots := ui.Div("rt-ask-dots", ui.Set("aria-hidden", true))
	for _, answer := range e.Runs {
		if answer.Recurred != nil {
			dots.With(ui.Span("", ui.Set("data-recurred", *answer.Recurred)))
		}
	}
	node := ui.Fragment(ui.El("p", "", ui.Text(l.T(text.WhySearching))), dots)
	if len(e.Runs) == 0 {
		return node
	}
	return node.With(answerBox(l, l.T(text.WhyNewest), &e.Runs[len(e.Runs)-1]))
}

func linesName(l text.Lang, part api.PartRef, lines []int) string {
	if len(lines) == 0 {
		return partName(l, part)
	}
	numbers := make([]string, len(lines))
	for i, line := range lines {
		numbers[i] = strconv.Itoa(line)
	}
	return l.T(text.AskLines, strings.Join(numbers, ", "), partName(l, part))
}

// sentName says what was sent to get one piece of evidence.
func sentName(l text.Lang, evidence *api.Evidence) string {
	names := partNames(l, evidence.Parts)
	if len(evidence.Parts) == 1 {
		names = linesName(l, evidence.Parts[0], evidence.Lines)
	}
	switch {
	case evidence.Sent == api.SentWhole:
		return l.T(text.AskUnchanged)
	case evidence.Sent == api.SentWithout:
		return l.T(text.AskWithout, names)
	case len(evidence.Parts) == 0:
		return l.T(text.WhyOnlyPrompt)
	default:
		return l.T(text.WhyOnly, names)
	}
}
