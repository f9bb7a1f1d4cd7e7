package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// againAnswer asks a call again, and shows the answers beside the original.
func againAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	lab := x.Lab
	var times []option
	for _, n := range []int{1, 2, 3, 5, 10, api.MaxTimes} {
		times = append(times, option{strconv.Itoa(n), strconv.Itoa(n)})
	}
	timesField := numberDropdown(l.T(text.AskTimes), times, lab.Times, func(chosen int) {
		lab.Times = chosen
		lab.Reprice()
	})
	control := labelledCheckbox(l.T(text.AskControl), lab.Control, func() {
		lab.Control = !lab.Control
		lab.Reprice()
	})

	form := ui.Div("rt-ask-form",
		ui.Div("rt-x-bar", ui.El("strong", "", verbatim(editName(l, &lab.Edit))),
			button(l.T(text.AskWhat), func() { x.AskAndFocus(state.AskSeen) }, icon(iconPencil))),
		ui.Div("rt-ask-fields", modelFields(l, lab), labelled(l.T(text.AskTimes), timesField),
			ui.If(lab.Changes() > 0, control)),
		behaviourBar(l, lab, text.AskCount), runBar(l, lab))
	return besideOriginal(l, x, form, placeholder(l.T(text.AskNone), l.T(text.AskNoneHint)), againCard)
}

func labelled(label string, control *ui.Node) *ui.Node {
	return ui.El("label", "rt-ask-field", softText(label), control)
}

func modelFields(l text.Lang, lab *state.Lab) *ui.Node {
	if lab.Options.Value == nil {
		return nil
	}
	chosen, offered := lab.Chosen(), lab.Options.Value.Models
	isChosen := func(m api.ForkModelInfo) bool { return m.Provider == chosen.Provider && m.Model == chosen.Model }
	if !slices.ContainsFunc(offered, isChosen) { // DSH no longer has it, which the estimate will report
		gone := api.ForkModelInfo{Provider: chosen.Provider, Model: chosen.Model, Name: chosen.Model}
		offered = append(slices.Clip(offered), gone)
	}
	current := slices.IndexFunc(offered, isChosen)
	choose := func(index int) { lab.ChooseModel(offered[index]) }
	model := numberDropdown(l.T(text.RetakeModel), modelOptions(offered), current, choose)
	efforts := effortOptions(l, offered[current], chosen.Effort)
	effort := dropdown(l.T(text.RetakeEffort), efforts, chosen.Effort, lab.ChooseEffort)
	return ui.Fragment(labelled(l.T(text.RetakeModel), model),
		ui.If(len(efforts) > 0, labelled(l.T(text.RetakeEffort), effort)))
}

// behaviourBar picks words, or one of the original's tool calls.
func behaviourBar(l text.Lang, lab *state.Lab, label text.Phrase) *ui.Node {
	words := lab.Behaviour.Match
	if lab.Behaviour.Tool != "" {
		words = ""
	}
	field := ui.El("input", "rt-input", ui.Set("key", lab.BehaviourGeneration), ui.Set("defaultValue", words),
		ui.Set("spellCheck", false), ui.On("Input", func(e *ui.Event) { lab.TypeWords(string(e.Value)) }))
	bar := ui.Div("rt-x-bar rt-ask-words", labelled(l.T(label), field),
		button(l.T(text.WhyUseSelection), lab.ChooseSelection))
	if stored := lab.Stored.Value; stored != nil && len(stored.Behaviours) > 0 {
		var names []string
		for _, b := range stored.Behaviours {
			names = append(names, behaviourName(l, b))
		}
		chosen := slices.Index(stored.Behaviours, lab.Behaviour)
		bar.With(choice(l.T(text.AskToolCalls), names, chosen, func(i int) { lab.Choose(stored.Behaviours[i]) }))
	}
	return bar
}

// runBar has the price and the button that spends it, or else how the work is going and the button that stops it.
// The two buttons are one element, which therefore keeps the focus.
func runBar(l text.Lang, lab *state.Lab) *ui.Node {
	label := text.AskGo
	if lab.Search {
		label = text.WhyGo
	}
	status := priceLine(l, lab)
	run := action("rt-primary", l.T(label), lab.Start, ui.Set("disabled", !lab.CanStart()))
	var meter *ui.Node
	if lab.Busy() {
		status = progressLine(l, lab)
		run = action("", l.T(text.Cancel), lab.Cancel, ui.Set("disabled", false))
		meter = ui.El("progress", "", ui.Set("aria-label", status),
			ui.Set("value", max(lab.Running.Calls-1, 0)), ui.Set("max", lab.Running.MaxCalls))
	}
	statusText := ui.Span("rt-spacer", ui.Set("role", "status"), ui.Text(status))
	return ui.Fragment(
		errorNotice(l.T(text.AskRefused), lab.Refusal, retryButton(l, lab.Reprice)),
		errorNotice(l.T(text.AskBroke), lab.Err),
		ui.Div("rt-x-bar rt-ask-run", statusText, meter, firstClickOnly(run)))
}

func progressLine(l text.Lang, lab *state.Lab) string {
	if lab.Stopping {
		return l.T(text.AskStopping)
	}
	running := lab.Running
	calls := l.T(text.AskProgress, max(running.Calls, 1), running.MaxCalls)
	if running.Cost == nil {
		return calls
	}
	return wording.Dotted(calls, l.T(text.AskSpentSoFar, wording.Money(running.Cost, currencyOf(lab))))
}

func priceLine(l text.Lang, lab *state.Lab) string {
	estimate := lab.Estimate
	switch {
	case !lab.Complete():
		return l.T(text.WhyChoose)
	case lab.Estimating && estimate == nil:
		return l.T(text.AskPricing)
	case estimate == nil:
		return ""
	case estimate.Cost == nil:
		return l.T(text.AskUnpriced, estimate.Calls, estimate.PromptTokens)
	case lab.Search:
		return l.T(text.AskPriceAtMost, estimate.Calls, wording.Money(estimate.Cost, estimate.Pricing.Currency))
	default:
		return l.T(text.AskPrice, estimate.Calls, wording.Money(estimate.Cost, estimate.Pricing.Currency))
	}
}

func currencyOf(lab *state.Lab) string {
	if lab.Stored.Value == nil {
		return ""
	}
	return lab.Stored.Value.Pricing.Currency
}

type experimentCard func(text.Lang, *state.Explanation, *api.Experiment) *ui.Node

// besideOriginal lays out a form, and below it the original answer and the experiments.
func besideOriginal(l text.Lang, x *state.Explanation, form, empty *ui.Node, card experimentCard) *ui.Node {
	lab := x.Lab
	return ui.Fragment(form, whenLoaded(l, &lab.Stored, func(stored *api.Experiments) *ui.Node {
		cards := ui.Div("rt-ask-cards")
		for _, experiment := range lab.Experiments() {
			cards.With(card(l, x, experiment).With(ui.Set("key", experiment.ID)))
		}
		if len(cards.Children) == 0 {
			cards.With(empty)
		}
		cards.With(moreButton(l, stored.Total-len(stored.Experiments), lab.ShowMore))
		original := titledSection(l.T(text.AskOriginal), answerBody(l, &stored.Original))
		return ui.Div("rt-ask-columns", original, cards)
	}))
}

// editName says what an edit does, in a few words.
func editName(l text.Lang, edit *api.Edit) string {
	var removed, replaced []api.PartRef
	for _, removal := range edit.Remove {
		removed = append(removed, api.PartRef(removal))
	}
	for _, replacement := range edit.Replace {
		replaced = append(replaced, replacement.PartRef)
	}
	var clauses []string
	if len(removed) > 0 {
		clauses = append(clauses, l.T(text.AskWithout, partNames(l, removed)))
	}
	if len(replaced) > 0 {
		clauses = append(clauses, l.T(text.AskReworded, partNames(l, replaced)))
	}
	if len(edit.Restore) > 0 {
		clauses = append(clauses, l.T(text.AskRestored, len(edit.Restore)))
	}
	return cmp.Or(wording.Dotted(clauses...), l.T(text.AskUnchanged))
}

func partNames(l text.Lang, parts []api.PartRef) string {
	const mostNamed = 3
	if len(parts) > mostNamed {
		return l.T(text.AskManyParts, len(parts))
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = partName(l, part)
	}
	return strings.Join(names, l.T(text.AskAnd))
}
