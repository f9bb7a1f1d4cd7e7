// Package ui is the element tree that views return. The page hands it to
// React, so text in it is always shown as text.
package ui

import "github.com/dsh-retake/dsh-retake/shared/jsonstr"

// Item is what an element is made of: a *Node, Text, Group, Attr or Handler. A
// nil *Node draws nothing but keeps its place, so its siblings keep their state.
type Item interface{ addTo(*Node) }

// Node is an element, a run of text, or, without tag or text, a fragment.
type Node struct {
	Tag      string
	Class    string
	Text     string
	Attrs    []Attr
	Handlers []Handler
	Children []*Node

	key  any // of a Memo
	draw func() *Node
}

// El makes an element. Attributes have React's names.
func El(tag, class string, items ...Item) *Node {
	// Allocating is most of a frame's cost, so each list is made once, at its size.
	attrs, children := 0, 0
	for _, item := range items {
		switch item.(type) {
		case Attr:
			attrs++
		case *Node, Text:
			children++
		}
	}
	n := &Node{Tag: tag, Class: class, Attrs: make([]Attr, 0, attrs), Children: make([]*Node, 0, children)}
	return n.With(items...)
}

// Div makes a div.
func Div(class string, items ...Item) *Node { return El("div", class, items...) }

// Span makes a span.
func Span(class string, items ...Item) *Node { return El("span", class, items...) }

// Fragment groups nodes without an element around them.
func Fragment(items ...Item) *Node { return El("", "", items...) }

// Memo is a part that neither Go nor React draws again while it keeps its key. The key must be
// comparable, unique in the view, and cover all that draw reads. The part can have no handler and no Memo.
func Memo(key any, draw func() *Node) *Node { return &Node{key: key, draw: draw} }

// With adds items to an element.
func (n *Node) With(items ...Item) *Node {
	for _, item := range items {
		item.addTo(n)
	}
	return n
}

// If is node when the condition holds, else nothing.
func If(condition bool, node *Node) *Node {
	if condition {
		return node
	}
	return nil
}

func (n *Node) addTo(parent *Node) { parent.Children = append(parent.Children, n) }

// Text is a run of text.
type Text string

func (t Text) addTo(parent *Node) {
	if t != "" {
		parent.Children = append(parent.Children, &Node{Text: string(t)})
	}
}

// Group is several nodes in a row.
type Group []*Node

func (g Group) addTo(parent *Node) { parent.Children = append(parent.Children, g...) }

// Attr is an attribute. Its value is a string, bool, int, float64 or Style.
type Attr struct {
	Name  string
	Value any
}

// Set makes an attribute.
func Set[T string | bool | int | float64 | Style](name string, value T) Attr {
	return Attr{name, value}
}

func (a Attr) addTo(parent *Node) { parent.Attrs = append(parent.Attrs, a) }

// Style is inline CSS, for what depends on state. Numbers are pixels.
type Style []Attr

// Handler reacts to an event, named as in React without "on". "Size" reports
// an element's size when it appears and whenever that changes.
type Handler struct {
	Event  string
	Handle func(*Event)
}

// On makes a handler.
func On(event string, handle func(*Event)) Handler { return Handler{event, handle} }

// OnClick makes a handler for a click that ends at its element.
func OnClick(do func()) Handler {
	return On("Click", func(e *Event) {
		e.Stop = true
		do()
	})
}

func (h Handler) addTo(parent *Node) { parent.Handlers = append(parent.Handlers, h) }

// Event is what happened in the page.
type Event struct {
	Key              string
	Shift, Ctrl, Alt bool // Ctrl is also the Command key
	Composing        bool // an input method is using the key
	Self             bool // it happened on the handler's element, not inside it
	Clicks           int  // 2 for the second half of a double click
	Value            jsonstr.String
	ScrollTop        float64
	Width, Height    float64 // of the element
	X, Y             float64 // of the pointer, within the element

	Stop, Prevent bool `json:"-"` // set by the handler: stop propagation; prevent the default
}

// Consume keeps the event from the browser and from the elements around.
func (e *Event) Consume() { e.Stop, e.Prevent = true, true }
