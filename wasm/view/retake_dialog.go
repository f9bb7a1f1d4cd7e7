package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// retakeRefusals are the reasons that no second try will change.
var retakeRefusals = map[string]text.Phrase{
	api.ForkInjected:    text.RetakeInjected,
	api.ForkNoPrompt:    text.RetakeNoPrompt,
	api.ForkSubagent:    text.RetakeSubagent,
	api.ForkNotFound:    text.RetakeNotFound,
	api.ForkOtherStep:   text.RetakeNotFound,
	api.ForkUnsupported: text.RetakeUnsupported,
}

var retakeFailures = map[string]text.Phrase{
	api.ForkBadModel:     text.RetakeBadModel,
	api.ForkNoImages:     text.RetakeNoImages,
	api.ForkUnsent:       text.RetakeUnsent,
	api.ForkWrongHistory: text.RetakeWrongHistory,
}

// formWords is the wording that differs between a turn that is run again whole and one that is redone from a step.
type formWords struct{ intro, editor, tools, steering text.Phrase }

var (
	retakeWords = formWords{text.RetakeIntro, text.RetakeMessage, text.RetakeTools, text.RetakeSteering}
	redoWords   = formWords{text.RedoIntro, text.RedoCorrection, text.RedoTools, text.RedoSteering}
)

// redoButton leads from the call on show to a redo of its turn.
func redoButton(l text.Lang, x *state.Explanation) *ui.Node {
	inSession := x.Home != "" // a branch would open unseen behind the panel
	return ui.If(inSession && state.CanRedo(&x.Info.Value.Call),
		action("rt-redo", l.T(text.Redo), x.OpenRedo, opensDialog))
}

func redoDialog(l text.Lang, x *state.Explanation) *ui.Node {
	if x.Redo == nil {
		return nil
	}
	return retakeDialog(l, x.Redo)
}

func retakeDialog(l text.Lang, r *state.Retake) *ui.Node {
	form := r.Form
	if form == nil || !form.Open {
		return nil
	}
	title := l.T(text.RetakeRetryTitle)
	if r.Step > 0 {
		title = l.T(text.RedoTitle, r.Step)
	} else if form.Editing || r.Steering() {
		title = l.T(text.RetakeEdit)
	}
	sendID := ui.Set("id", r.ElementID(state.RetakeSendID))
	closeButton := action("", l.T(text.Close), r.Dismiss)
	content := ui.Div("rt-retake-form")
	switch refusal, refused := retakeRefusals[state.Code(form.LoadErr)]; {
	case refused:
		content.With(notice(toneInfo, l.T(refusal), form.LoadErr.Error()), dialogButtons(closeButton))
	case form.LoadErr != nil:
		content.With(notice(toneError, l.T(text.RetakeUnreadable), form.LoadErr.Error()),
			dialogButtons(closeButton, action("rt-primary", l.T(text.TryAgain), r.Reload)))
	case form.Preview == nil:
		content.With(loading(l))
	case r.Steering() && !form.Editing:
		content.With(notice(toneInfo, l.T(text.RetakeIsSteering), ""),
			dialogButtons(closeButton, action("rt-primary", l.T(text.RetakeEditPrompt), r.Edit, sendID)))
	case form.Child != "" && form.SendErr != nil:
		content.With(retakeFailure(l, form),
			dialogButtons(closeButton, action("rt-primary", l.T(text.RetakeOpenChild), r.Send, sendID)))
	default:
		content.With(ui.On("KeyDown", func(e *ui.Event) {
			if e.Key == "Enter" && e.Ctrl {
				e.Consume()
				r.Send()
			}
		}), retakeFields(l, r), retakeButtons(l, r, sendID))
	}
	return dialog(l, "rt-retake-dialog", title, r.Dismiss, content)
}

func retakeFields(l text.Lang, r *state.Retake) *ui.Node {
	form, preview := r.Form, r.Form.Preview
	words := retakeWords
	if r.Step > 0 {
		words = redoWords
	}
	message := ui.If(preview.Shown != "", ui.Div("rt-retake-quote", verbatim(preview.Shown)))
	if form.Editing {
		message = ui.El("textarea", "rt-retake-editor", ui.Set("id", r.ElementID(state.RetakeEditorID)),
			ui.Set("aria-label", l.T(words.editor)), ui.Set("placeholder", l.T(words.editor)),
			ui.Set("defaultValue", string(form.InitialText)), ui.Set("readOnly", r.Busy),
			ui.On("Change", func(e *ui.Event) { form.Type(e.Value) }))
	}
	return ui.Div("rt-retake-fields",
		ui.Div("rt-retake-hint", ui.Text(l.T(words.intro))),
		retakeAttachments(l, r), message, retakeSettings(l, form),
		ui.If(form.Model != preview.ForkModel, notice(toneInfo, l.T(text.RetakeColdCache), "")),
		ui.If(len(preview.Tools) > 0, notice(toneWarn, l.T(words.tools), strings.Join(preview.Tools, ", "))),
		ui.If(preview.Steering > 0, notice(toneWarn, l.T(words.steering, preview.Steering), "")),
		ui.If(preview.Running, notice(toneWarn, l.T(text.RetakeRunning), "")),
		retakeFailure(l, form))
}

func retakeAttachments(l text.Lang, r *state.Retake) *ui.Node {
	list := ui.El("ul", "rt-retake-attachments")
	for i, attachment := range r.Form.Preview.Attachments {
		if slices.Contains(r.Form.Removed, i) {
			continue
		}
		name := cmp.Or(attachment.Name, l.T(text.RetakeAttachment, i+1))
		remove := iconButton(iconClose, l.T(text.RetakeRemove, name), func() { r.Remove(i) })
		remove.With(ui.Set("disabled", r.Busy))
		// By the second half of a double click the next attachment has moved into this spot.
		remove = firstClickOnly(remove)
		list.With(ui.El("li", "", ui.Set("key", i),
			ui.If(attachment.Image, ui.El("img", "", ui.Set("alt", ""), ui.Set("src", imageURL(attachment.ID)))),
			ui.Span("", ui.Set("title", name), verbatim(name)),
			ui.If(r.Form.Editing, remove)))
	}
	return ui.If(len(list.Children) > 0, list)
}

func retakeSettings(l text.Lang, form *state.RetakeForm) *ui.Node {
	all := form.Preview.Models
	efforts := effortOptions(l, all[form.ModelIndex()], form.Model.Effort)
	field := func(name text.Phrase, control *ui.Node) *ui.Node {
		return ui.Div("", ui.Div("rt-retake-hint", ui.Text(l.T(name))), control)
	}
	model := numberDropdown(l.T(text.RetakeModel), modelOptions(all), form.ModelIndex(), form.ChooseModel)
	return ui.Div("rt-retake-settings",
		field(text.RetakeModel, model),
		ui.If(len(efforts) > 0,
			field(text.RetakeEffort, dropdown(l.T(text.RetakeEffort), efforts, form.Model.Effort, form.ChooseEffort))),
		ui.If(form.Preview.Permission != "",
			field(text.RetakePermission, ui.Div("rt-retake-value", ui.Text(form.Preview.Permission)))))
}

func retakeFailure(l text.Lang, form *state.RetakeForm) *ui.Node {
	if form.SendErr == nil {
		return nil
	}
	phrase := cmp.Or(retakeFailures[state.Code(form.SendErr)], text.RetakeFailed)
	if form.Unlisted {
		phrase = text.RetakeUnlisted
	} else if form.Child != "" {
		phrase = text.RetakeNotOpened
	}
	return notice(toneError, l.T(phrase), form.SendErr.Error())
}

func retakeButtons(l text.Lang, r *state.Retake, sendID ui.Attr) *ui.Node {
	hint, label := text.RetakeSendKeys, text.RetakeSend
	if r.Form.Empty() {
		hint = text.RetakeEmpty
	}
	if r.Busy {
		label = text.RetakeSending
	}
	// While busy it stays enabled, so that it keeps the focus.
	send := action("rt-primary", l.T(label), r.Send, sendID)
	send.With(ui.Set("disabled", r.Form.Empty()), ui.Set("aria-busy", r.Busy))
	return dialogButtons(
		ui.If(!r.Form.Editing, action("", l.T(text.RetakeEdit), r.Edit, ui.Set("disabled", r.Busy))),
		ui.Span("rt-spacer rt-retake-hint", ui.If(r.Form.Editing, ui.Span("", ui.Text(l.T(hint))))),
		action("", l.T(text.Cancel), r.Cancel, ui.Set("disabled", r.Busy)),
		send)
}
