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

// questionTab is a question's name, and what draws its answer.
type questionTab struct {
	name   text.Phrase
	answer func(text.Lang, *state.Explanation) *ui.Node
}

var questions = [state.Questions]questionTab{
	state.AskSeen:       {text.ExplainSeen, seenAnswer},
	state.AskWire:       {text.WireTab, wireAnswer},
	state.AskCache:      {text.CallsCache, cacheAnswer},
	state.AskDiff:       {text.ExplainDiff, diffAnswer},
	state.AskCompaction: {text.PurposeCompaction, compactionAnswer},
	state.AskTrace:      {text.ExplainTrace, traceAnswer},
	state.AskAgain:      {text.AskAgain, againAnswer},
	state.AskWhy:        {text.Why, whyAnswer},
	state.AskVersions:   {text.ExplainVersions, versionsAnswer},
}

// explainDialog answers questions about one call.
func explainDialog(l text.Lang, x *state.Explanation) *ui.Node {
	if !x.Open {
		return nil
	}
	title := l.T(text.ExplainSeen)
	var content *ui.Node
	switch info := x.Info.Value; {
	case info != nil:
		title = callTitle(l, &info.Call)
		content = ui.Fragment(callFacts(l, x, info), questionTabs(l, x), answerPanel(l, x))
	case state.Code(x.Info.Err) == api.CodeNotFound:
		content = placeholder(l.T(text.ExplainNotCaptured), l.T(text.ExplainWhyNot), retryButton(l, x.Info.Retry))
	default:
		content = loadingOrFailure(l, &x.Info.Fetch, text.ReadFailed)
	}
	return ui.Fragment(dialog(l, "rt-x", title, x.Close, content), redoDialog(l, x))
}

func callTitle(l text.Lang, call *api.Call) string {
	title := l.T(text.CallsInTurn, call.Seq, call.Turn)
	if call.Purpose != api.PurposeChat {
		title += " · " + wording.Purpose(l, call.Purpose)
	}
	if call.Rebuilt {
		title += " · " + l.T(text.Rebuilt)
	}
	return title
}

func answerPanel(l text.Lang, x *state.Explanation) *ui.Node {
	question := questions[x.Question]
	answer := ui.Fragment(ui.Set("key", int(x.Question)), question.answer(l, x))
	return ui.Div("rt-x-answer", ui.Set("id", x.ElementID("answer")), ui.Set("role", "tabpanel"), ui.Set("tabIndex", 0),
		ui.Set("aria-label", l.T(question.name)), answer)
}

func callFacts(l text.Lang, x *state.Explanation, info *api.CallInfo) *ui.Node {
	call := &info.Call
	cached, uncached, output, reasoning := wording.TokenCounts(call)
	status := wording.Status(l, call.Status)
	if call.RetryOf > 0 {
		status += " · " + l.T(text.CallsRetryOf, call.RetryOf)
	}
	prices := l.T(text.PricesOf, info.Pricing.Date)
	if call.Peak {
		prices += " · " + l.T(text.CallsPeak)
	}
	failed := call.Failure != "" && call.Status != api.StatusAborted || info.Refusal != nil
	elsewhere := text.ExplainElsewhere
	if x.Home == "" {
		elsewhere = text.SpendInSession
	}
	step := func(path string, label text.Phrase, seq int) *ui.Node {
		// Not disabled at the ends, which would drop the focus.
		return iconButton(path, l.T(label), func() {
			if seq > 0 {
				x.OpenCall(info.ID, seq, x.Question)
			}
		}, ui.Set("aria-disabled", seq == 0))
	}
	return ui.Fragment(
		ui.Div("rt-x-facts",
			ui.El("dl", "rt-x-figures",
				figure(l.T(text.CallsModel), call.Model, call.Provider),
				figure(l.T(text.CallsStatus), status, clockTime(call.At)),
				figure(l.T(text.CallsFirstToken), wording.Duration(call.FirstTokenMs), ""),
				figure(l.T(text.CallsDuration), wording.Duration(call.Ms), ""),
				figure(l.T(text.CallsCached), cached, ""), figure(l.T(text.CallsUncached), uncached, ""),
				figure(l.T(text.CallsOutput), output, ""), figure(l.T(text.Reasoning), reasoning, ""),
				figure(l.T(text.CallsCost), wording.Money(call.Cost, info.Pricing.Currency), prices)),
			redoButton(l, x),
			step(iconBack, text.ExplainPrevious, info.Previous), step(iconChevron, text.ExplainNext, info.Next)),
		ui.If(info.ID != x.Home, notice(toneInfo, l.T(elsewhere, cmp.Or(info.Title, info.ID)), "")),
		ui.If(failed, notice(toneError, l.T(text.CallFailed), string(call.Failure), refusalFacts(l, info.Refusal))),
		ui.If(call.OddUsage, notice(toneWarn, l.T(text.CallsOddHint, string(call.Usage)), "")))
}

// refusalFacts is what the provider's support would ask for.
func refusalFacts(l text.Lang, refusal *api.Refusal) *ui.Node {
	if refusal == nil {
		return nil
	}
	return ui.El("dl", "rt-x-figures",
		ui.If(refusal.Status > 0, figure(l.T(text.WireStatus), strconv.Itoa(refusal.Status), "")),
		ui.If(refusal.Code != "", figure(l.T(text.ErrorCode), string(refusal.Code), "")),
		ui.If(refusal.RequestID != "", figure(l.T(text.WireRequestID), string(refusal.RequestID), "")))
}

func questionTabs(l text.Lang, x *state.Explanation) *ui.Node {
	offered := x.Offered()
	keys := onTabKeys(slices.Index(offered, x.Question), len(offered), func(position int) {
		wrapped := (position + len(offered)) % len(offered)
		x.AskAndFocus(offered[wrapped])
	})
	label := ui.Set("aria-label", l.T(text.ExplainQuestions))
	tabs := ui.Div("rt-tabs rt-x-tabs", ui.Set("role", "tablist"), label, keys)
	for _, question := range offered {
		ask := func() { x.Ask(question) }
		tab := tabButton(x.QuestionID(question), l.T(questions[question].name), question == x.Question, ask)
		tabs.With(tab.With(ui.Set("key", int(question))))
	}
	return tabs
}
