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

var questionNames = [state.Questions]text.Phrase{
	text.ExplainSeen, text.WireTab, text.CallsCache, text.ExplainDiff, text.PurposeCompaction, text.ExplainTrace,
	text.AskAgain, text.Why, text.ExplainVersions,
}

var questionViews = [state.Questions]func(text.Lang, *state.Explanation) *ui.Node{
	seenAnswer, wireAnswer, cacheAnswer, diffAnswer, compactionAnswer, traceAnswer, againAnswer, whyAnswer, versionsAnswer,
}

// explainDialog answers questions about one call.
func explainDialog(l text.Lang, x *state.Explanation) *ui.Node {
	if !x.Open {
		return nil
	}
	info := x.Info.Value
	title, content := l.T(text.ExplainSeen), loadingOrFailure(l, &x.Info.Fetch, text.ReadFailed)
	if info != nil {
		title = l.T(text.CallsInTurn, info.Call.Seq, info.Call.Turn)
		if info.Call.Purpose != api.PurposeChat {
			title += " · " + wording.Purpose(l, info.Call.Purpose)
		}
		if info.Call.Rebuilt {
			title += " · " + l.T(text.Rebuilt)
		}
		content = ui.Fragment(callFacts(l, x, info), questionTabs(l, x),
			ui.Div("rt-x-answer", ui.Set("id", x.ElementID("answer")), ui.Set("role", "tabpanel"), ui.Set("tabIndex", 0),
				ui.Set("aria-label", l.T(questionNames[x.Question])),
				ui.Fragment(ui.Set("key", int(x.Question)), questionViews[x.Question](l, x))))
	} else if state.Code(x.Info.Err) == "NOT_FOUND" {
		content = placeholder(l.T(text.ExplainNotCaptured), l.T(text.ExplainWhyNot), retryButton(l, x.Info.Retry))
	}
	return ui.Fragment(dialog(l, "rt-x", title, x.Close, content), redoDialog(l, x))
}

func callFacts(l text.Lang, x *state.Explanation, info *api.CallInfo) *ui.Node {
	call := &info.Call
	cached, uncached, output, reasoning := wording.TokenCounts(call)
	status, peak := wording.Status(l, call.Status), ""
	if call.RetryOf > 0 {
		status += " · " + l.T(text.CallsRetryOf, call.RetryOf)
	}
	if call.Peak {
		peak = " · " + l.T(text.CallsPeak)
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
				figure(l.T(text.CallsCost), wording.Money(call.Cost, info.Pricing.Currency), l.T(text.PricesOf, info.Pricing.Date)+peak)),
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
	step := ui.On("KeyDown", func(e *ui.Event) {
		at := slices.Index(offered, x.Question)
		if to, ok := map[string]int{"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}[e.Key]; ok {
			e.Consume()
			x.AskAndFocus(offered[(to+len(offered))%len(offered)])
		}
	})
	tabs := ui.Div("rt-tabs rt-x-tabs", ui.Set("role", "tablist"), ui.Set("aria-label", l.T(text.ExplainQuestions)), step)
	for _, question := range offered {
		tabIndex := -1
		if question == x.Question {
			tabIndex = 0
		}
		tabs.With(bareButton("rt-tab-button", ui.Set("role", "tab"),
			ui.Set("key", int(question)), ui.Set("id", x.QuestionID(question)),
			ui.Set("aria-selected", question == x.Question), ui.Set("tabIndex", tabIndex),
			ui.OnClick(func() { x.Ask(question) }), ui.Text(l.T(questionNames[question]))))
	}
	return tabs
}
