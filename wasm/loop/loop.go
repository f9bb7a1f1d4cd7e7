// Package loop runs the views. The page sends it one message at a time (a view
// was mounted, an event happened, an effect finished) and gets back the frames
// to draw and the effects to start. Nothing in it blocks or needs a browser.
package loop

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// Render draws a mounted view from its state.
type Render func(text.Lang) *ui.Node

// View is something that the page can mount, once or many times.
type View struct {
	Name string `json:"view"`
	// Mount starts one instance. Its input holds the slot's Props.
	Mount func(scope *Scope, input Input) Render `json:"-"`

	// Slot is the slot of DSH that shows the view; "" if the page mounts it itself.
	Slot string `json:"slot"`
	// Key names an entry of a keyed slot. That entry is still drawn, and the view follows it.
	Key   string       `json:"key,omitempty"`
	Order int          `json:"order"`
	Label *text.Phrase `json:"label,omitempty"`
	Props []string     `json:"props,omitempty"` // names, or paths with dots
}

// Input holds the props that DSH's slot gave a view, as JSON decodes them.
type Input map[string]any

// Text is a prop that is a string, or "".
func (in Input) Text(name string) string {
	value, _ := in[name].(string)
	return value
}

// Int is a prop that is a number, or 0.
func (in Input) Int(name string) int {
	value, _ := in[name].(float64)
	return int(value)
}

// Loop holds every mounted view.
type Loop struct {
	views   []View
	crashed func(lang text.Lang, cause string, restart func()) *ui.Node
	lang    text.Lang
	scopes  map[int]*Scope // by island, which is the page's number for a mounted view
	dirty   map[int]bool   // the islands to draw, which are few among the hundreds of a long chat
	effects map[int]effect
	lastID  int // of an effect
	answer  answer
	out     []byte // the answer as JSON; the buffer is reused
}

type effect struct {
	scope *Scope
	done  func(result string, err error)
}

// New returns a loop over views. A view that panics is replaced by what crashed draws.
func New(views []View, crashed func(lang text.Lang, cause string, restart func()) *ui.Node) *Loop {
	return &Loop{
		views:   views,
		crashed: crashed,
		scopes:  map[int]*Scope{},
		dirty:   map[int]bool{},
		effects: map[int]effect{},
	}
}

type message struct {
	Type                       string
	Island, Frame, Handler, ID int
	View, Language             string
	Input                      Input
	Event                      ui.Event
	Error                      string
}

type answer struct {
	Placements []View `json:"placements,omitempty"`
	Calls      []call `json:"calls,omitempty"`
	Cancels    []int  `json:"cancels,omitempty"`
	Stop       bool   `json:"stop,omitempty"`
	Prevent    bool   `json:"prevent,omitempty"`
	Exit       bool   `json:"exit"`
}

type call struct {
	ID       int    `json:"id"`
	Effect   string `json:"effect"`
	Argument any    `json:"argument"`
}

// Receive takes a message as JSON, with an effect's result as its payload, and answers in JSON.
func (l *Loop) Receive(messageJSON, payload string) (answerJSON string, exit bool) {
	var m message
	if err := json.Unmarshal([]byte(messageJSON), &m); err != nil {
		panic(fmt.Errorf("message from the page: %w", err))
	}
	l.answer = answer{}
	l.handle(&m, payload)

	l.out = append(l.out[:0], `{"frames":[`...)
	for _, id := range slices.Sorted(maps.Keys(l.dirty)) {
		if scope := l.scopes[id]; scope != nil && scope.draw() {
			l.out = append(scope.appendFrame(l.out), ',')
		}
		delete(l.dirty, id)
	}
	rest, err := json.Marshal(&l.answer)
	if err != nil {
		panic(fmt.Errorf("answer to the page: %w", err))
	}
	l.out = append(bytes.TrimSuffix(l.out, []byte{','}), "],"...)
	l.out = append(l.out, rest[1:]...) // its members join "frames" in one object
	return string(l.out), l.answer.Exit
}

func (l *Loop) handle(m *message, payload string) {
	scope := l.scopes[m.Island]
	switch m.Type {
	case "start":
		l.answer.Placements = slices.DeleteFunc(slices.Clone(l.views), func(v View) bool { return v.Slot == "" })
	case "language":
		l.lang = text.ParseLang(m.Language)
		l.redrawAll()
	case "mount":
		view := l.views[slices.IndexFunc(l.views, func(v View) bool { return v.Name == m.View })]
		scope = &Scope{loop: l, island: m.Island, mount: func(s *Scope) Render { return view.Mount(s, m.Input) }}
		l.scopes[m.Island] = scope
		scope.start()
	case "unmount":
		if scope != nil {
			scope.stop()
			delete(l.scopes, m.Island)
		}
	case "event":
		if scope != nil {
			scope.dispatch(m.Frame, m.Handler, &m.Event)
			l.answer.Stop = m.Event.Stop
			l.answer.Prevent = m.Event.Prevent
		}
	case "result":
		l.finish(m, payload)
	case "exit":
		l.answer.Exit = true
	}
}

func (l *Loop) finish(m *message, payload string) {
	finished, ok := l.effects[m.ID]
	if !ok {
		return
	}
	delete(l.effects, m.ID)
	var err error
	if m.Error != "" {
		err = errors.New(m.Error)
	}
	finished.scope.run(func() { finished.done(payload, err) })
}

func (l *Loop) redrawAll() {
	for _, scope := range l.scopes {
		scope.Redraw()
	}
}

// cancel ends an effect. One that the page has not been told of yet is just taken out of the answer.
func (l *Loop) cancel(id int) {
	if _, running := l.effects[id]; !running {
		return
	}
	delete(l.effects, id)
	if i := slices.IndexFunc(l.answer.Calls, func(c call) bool { return c.ID == id }); i >= 0 {
		l.answer.Calls = slices.Delete(l.answer.Calls, i, i+1)
	} else {
		l.answer.Cancels = append(l.answer.Cancels, id)
	}
}
