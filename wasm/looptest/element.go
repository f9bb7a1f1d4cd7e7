package looptest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// Element is part of one frame. Find it again after anything that redraws.
type Element struct {
	Tag      string
	Props    map[string]any
	Children []*Element

	text   string
	parent *Element
	view   *View
	frame  int
}

func newElement(node any, parent *Element, view *View) *Element {
	e := &Element{parent: parent, view: view, frame: view.frame}
	e.text, _ = node.(string)
	if list, ok := node.([]any); ok {
		e.Tag, _ = list[0].(string)
		e.Props, _ = list[1].(map[string]any)
		if e.Tag == "memo" {
			return newElement(view.memos[fmt.Sprint(e.Props["number"])], parent, view)
		}
		for _, child := range list[2:] {
			e.Children = append(e.Children, newElement(child, e, view))
		}
	}
	return e
}

// Text is all the text inside, with a space between runs.
func (e *Element) Text() string {
	runs := []string{e.text}
	for _, child := range e.Children {
		runs = append(runs, child.Text())
	}
	return strings.Join(slices.DeleteFunc(runs, func(run string) bool { return run == "" }), " ")
}

// All lists the elements inside that match: ".class", "<tag>", or else the text,
// aria-label or title of an element that has a handler.
func (e *Element) All(selector string) (found []*Element) {
	for _, child := range e.Children {
		if child.matches(selector) {
			found = append(found, child)
		}
		found = append(found, child.All(selector)...)
	}
	return found
}

func (e *Element) matches(selector string) bool {
	if class, ok := strings.CutPrefix(selector, "."); ok {
		classes, _ := e.Props["className"].(string)
		return slices.Contains(strings.Fields(classes), class)
	}
	isNamed := e.Props["aria-label"] == selector || e.Props["title"] == selector
	hasHandler := e.Props["on"] != nil
	return "<"+e.Tag+">" == selector || hasHandler && (isNamed || e.Text() == selector)
}

// Find is the first of All. Without one, the test fails.
func (e *Element) Find(selector string) *Element {
	t := e.view.page.t
	t.Helper()
	found := e.All(selector)
	if len(found) == 0 {
		t.Fatalf("no %q in: %.2000s", selector, e.Text())
	}
	return found[0]
}

// Want fails the test unless each piece is in the element's text.
func (e *Element) Want(pieces ...string) {
	t := e.view.page.t
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(e.Text(), piece) {
			t.Fatalf("no %q in: %.2000s", piece, e.Text())
		}
	}
}

// Fire sends an event, which goes up through the elements around unless a handler stops it.
func (e *Element) Fire(name string, event ui.Event) (outcome Outcome) {
	page := e.view.page
	for at := e; at != nil && !outcome.Stop && e.Props["disabled"] != true; at = at.parent {
		handlers, _ := at.Props["on"].(map[string]any)
		if handler, ok := handlers[name]; ok {
			event.Self = at == e
			message := map[string]any{"type": "event", "island": e.view.island, "frame": e.frame}
			message["handler"] = handler
			message["event"] = event
			outcome = page.send(message, "")
		}
		if name == "Size" || name == "Scroll" {
			break // these do not bubble
		}
	}
	page.settle()
	return outcome
}

// Click clicks, which for a checkbox is a change.
func (e *Element) Click() {
	if e.Props["type"] == "checkbox" {
		e.Fire("Change", ui.Event{})
	} else {
		e.Fire("Click", ui.Event{})
	}
}

// Press presses a key, with any of "Ctrl+" and "Shift+" before it.
func (e *Element) Press(key string) Outcome {
	var event ui.Event
	key, event.Ctrl = strings.CutPrefix(key, "Ctrl+")
	event.Key, event.Shift = strings.CutPrefix(key, "Shift+")
	return e.Fire("KeyDown", event)
}
