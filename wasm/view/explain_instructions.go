package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// droppedInstructions lists the user's rules that a compaction left out, and offers to put them back.
func droppedInstructions(l text.Lang, x *state.Explanation, rules []api.Instruction) *ui.Node {
	if len(rules) == 0 {
		return nil
	}
	p := &x.PutBack
	section := titledSection(l.T(text.RulesDropped), softNote(l.T(text.RulesDroppedHint)))
	for _, rule := range rules {
		settled := rule.Restored || p.Sent || p.Confirming
		ticked := !rule.Restored && !p.Unticked[rule.Text]
		section.With(ui.El("label", "rt-x-rule",
			checkbox(ticked, false, func(*ui.Event) { p.Toggle(rule.Text) }, ui.Set("disabled", settled)),
			ui.Span("", verbatim(rule.Text)),
			ui.If(rule.Restored, badge("context", l.T(text.RulesRestored), ""))))
	}
	switch {
	case p.Sent:
		return section.With(notice(toneInfo, l.T(text.RulesSent), ""))
	case p.Confirming:
		return section.With(confirmPutBack(l, x))
	default:
		propose := func() { x.ProposePutBack(l.T(text.RulesHeading), rules) }
		return section.With(ui.Div("rt-x-bar", action("", l.T(text.RulesPutBack), propose,
			ui.Set("id", x.ElementID("put-back")), ui.Set("disabled", len(p.Ticked(rules)) == 0))))
	}
}

func confirmPutBack(l text.Lang, x *state.Explanation) *ui.Node {
	p := &x.PutBack
	draft := ui.El("textarea", "rt-input rt-x-draft", ui.Set("id", x.ElementID("put-back")), ui.Set("rows", 4),
		ui.Set("aria-label", l.T(text.RulesMessage)), ui.Set("defaultValue", p.Draft),
		ui.On("Input", func(e *ui.Event) { p.Draft = string(e.Value) }))
	return ui.Fragment(draft, softNote(l.T(text.RulesConfirm)), errorNotice(l.T(text.RulesNotSent), p.Err),
		dialogButtons(
			action("", l.T(text.Cancel), x.CancelPutBack, ui.Set("disabled", p.Sending)),
			action("rt-primary", l.T(text.RulesSend), x.SendPutBack, ui.Set("aria-busy", p.Sending))))
}
