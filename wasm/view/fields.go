package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// typedField is an input that keeps value up to date. The browser holds the text, since setting it at each key
// would break input methods. To show another value, give the input a new key.
func typedField(label string, value *string, items ...ui.Item) *ui.Node {
	onInput := ui.On("Input", func(e *ui.Event) { *value = string(e.Value) })
	input := ui.El("input", "rt-input", ui.Set("aria-label", label), ui.Set("spellCheck", false))
	return input.With(ui.Set("defaultValue", *value), onInput).With(items...)
}

// lineField is a typedField for a state.Field, with its label as its placeholder. Enter submits it.
func lineField(id, label string, field *state.Field, submit func()) *ui.Node {
	return typedField(label, &field.Text, ui.Set("key", field.Generation), ui.Set("id", id),
		ui.Set("placeholder", label), ui.Set("autoComplete", "off"), onEnter(submit))
}

func numberField(class string, least int, items ...ui.Item) *ui.Node {
	return ui.El("input", class, ui.Set("type", "number"), ui.Set("min", least)).With(items...)
}

// onNumber passes on what is typed whenever that is a whole number.
func onNumber(use func(int)) ui.Handler {
	return ui.On("Input", func(e *ui.Event) {
		if number, err := strconv.Atoi(string(e.Value)); err == nil {
			use(number)
		}
	})
}

func onEnter(do func()) ui.Handler { return onKey("Enter", do) }

// onKey handles one key, which then goes no further.
func onKey(key string, do func()) ui.Handler {
	return ui.On("KeyDown", func(e *ui.Event) {
		if e.Key == key {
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
	box := ui.El("input", class, ui.Set("type", "checkbox"), ui.Set("checked", checked), ui.On("Change", change))
	return box.With(items...)
}

func labelledCheckbox(label string, checked bool, toggle func()) *ui.Node {
	return ui.El("label", "rt-label", checkbox(checked, false, func(*ui.Event) { toggle() }), ui.Text(label))
}

// tallyCheckbox stands for several things: ticked if all of them are, and a dash if some are.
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

// twoWayChoice is a choice that holds a bool. The option off comes first.
func twoWayChoice(label, off, on string, isOn bool, set func(bool)) *ui.Node {
	chosen := 0
	if isOn {
		chosen = 1
	}
	return choice(label, []string{off, on}, chosen, func(i int) { set(i == 1) })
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

// numberDropdown is a dropdown whose options have whole numbers as their values.
func numberDropdown(label string, options []option, chosen int, choose func(int)) *ui.Node {
	return dropdown(label, options, strconv.Itoa(chosen), func(value string) {
		number, _ := strconv.Atoi(value) // one of the options
		choose(number)
	})
}
