package view

import (
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// typedField is uncontrolled, for input methods. A new key gives it the value again.
func typedField(label string, value *string, items ...ui.Item) *ui.Node {
	return ui.El("input", "rt-input", ui.Set("aria-label", label), ui.Set("defaultValue", *value), ui.Set("spellCheck", false),
		ui.On("Input", func(e *ui.Event) { *value = string(e.Value) })).With(items...)
}

// lineField is an input of one line. Enter submits it.
func lineField(id, label string, field *state.Field, submit func()) *ui.Node {
	return ui.El("input", "rt-input", ui.Set("key", field.Generation), ui.Set("id", id),
		ui.Set("defaultValue", field.Text),
		ui.Set("aria-label", label), ui.Set("placeholder", label), ui.Set("spellCheck", false),
		ui.Set("autoComplete", "off"),
		ui.On("Input", func(e *ui.Event) { field.Text = string(e.Value) }), onEnter(submit))
}

func onEnter(do func()) ui.Handler {
	return ui.On("KeyDown", func(e *ui.Event) {
		if e.Key == "Enter" {
			e.Consume()
			do()
		}
	})
}

// checkbox is ticked, or shows a dash when mixed. The event tells whether Shift was held.
func checkbox(checked, mixed bool, change func(*ui.Event), items ...ui.Item) *ui.Node {
	class := "rt-check"
	if mixed {
		class += " rt-mixed"
	}
	return ui.El("input", class, ui.Set("type", "checkbox"), ui.Set("checked", checked), ui.On("Change", change)).With(items...)
}

func tallyCheckbox(tally state.Tally, toggle func(), items ...ui.Item) *ui.Node {
	return checkbox(tally.Full(), tally.Selected > 0 && !tally.Full(), func(*ui.Event) { toggle() }, items...)
}

// choice is a row of options of which one is on.
func choice(label string, options []string, chosen int, choose func(int)) *ui.Node {
	group := ui.Div("rt-choice", ui.Set("role", "group"), ui.Set("aria-label", label))
	for i, name := range options {
		group.With(button(name, func() { choose(i) }, ui.Set("aria-pressed", i == chosen)))
	}
	return group
}

// option is one choice of a dropdown.
type option struct{ value, label string }

func dropdown(label string, options []option, chosen string, choose func(value string)) *ui.Node {
	list := ui.El("select", "rt-input", ui.Set("aria-label", label), ui.Set("value", chosen),
		ui.On("Change", func(e *ui.Event) { choose(string(e.Value)) }))
	for _, o := range options {
		list.With(ui.El("option", "", ui.Set("value", o.value), ui.Text(o.label)))
	}
	return list
}
