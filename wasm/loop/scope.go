package loop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// Scope is how one mounted view reaches the page. The view is drawn again after
// each of its handlers and effects; its effects are cancelled when it unmounts.
type Scope struct {
	loop    *Loop
	island  int
	mount   func(*Scope) Render
	render  Render
	onClose []func()
	crashed bool

	encoder  ui.Encoder
	frame    int
	tree     []byte
	spare    []byte // the buffer of the tree before, which the next one reuses
	commands []command
	// The handlers of the last few frames. An event bubbles through those of the frame that the page shows,
	// although the first of them may already have caused a new frame.
	handlers [8][]ui.Handler
}

// command is something that the page does to an element once a frame is drawn.
type command struct {
	ID        string   `json:"id"`
	ScrollTop *float64 `json:"scrollTop,omitempty"` // without it, the element takes the focus
	Reveal    bool     `json:"reveal,omitempty"`
}

// Call starts one of the page's effects. done is not called after cancel.
func (s *Scope) Call(name string, argument any, done func(result string, err error)) (cancel func()) {
	l := s.loop
	l.lastID++
	id := l.lastID
	l.effects[id] = effect{s, done}
	l.answer.Calls = append(l.answer.Calls, call{id, name, argument})
	return func() { l.cancel(id) }
}

// ID gives an element an id that no other mounted view has.
func (s *Scope) ID(name string) string { return "rt" + strconv.Itoa(s.island) + "-" + name }

// Lang is the language that the user reads.
func (s *Scope) Lang() text.Lang { return s.loop.lang }

// Focus moves the focus to an element once the next frame is drawn.
func (s *Scope) Focus(id string) { s.commands = append(s.commands, command{ID: id}) }

// Reveal is Focus that also scrolls the element into view.
func (s *Scope) Reveal(id string) { s.commands = append(s.commands, command{ID: id, Reveal: true}) }

// ScrollTo scrolls an element once the next frame is drawn.
func (s *Scope) ScrollTo(id string, top float64) {
	s.commands = append(s.commands, command{ID: id, ScrollTop: &top})
}

// Redraw is for state that changed outside this view's own handlers and effects.
func (s *Scope) Redraw() { s.loop.dirty[s.island] = true }

// OnClose runs do when the view unmounts.
func (s *Scope) OnClose(do func()) { s.onClose = append(s.onClose, do) }

// Crashed reports whether the view has panicked. Its OnClose functions can ask, to keep none of its state.
func (s *Scope) Crashed() bool { return s.crashed }

func (s *Scope) start() {
	s.crashed = false
	s.run(func() { s.render = s.mount(s) })
}

func (s *Scope) stop() {
	closers := s.onClose
	s.onClose = nil
	for _, do := range closers {
		s.run(do)
	}
	for id, running := range s.loop.effects {
		if running.scope == s {
			s.loop.cancel(id)
		}
	}
}

// run keeps a panic inside its view. One that got out would end the wasm, and every view with it.
func (s *Scope) run(do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			s.crashed = true
			s.stop()
			s.render = func(lang text.Lang) *ui.Node { return s.loop.crashed(lang, fmt.Sprint(cause), s.start) }
		}
		s.Redraw()
	}()
	do()
}

func (s *Scope) dispatch(frame, index int, event *ui.Event) {
	if frame < 0 || s.frame-frame >= len(s.handlers) {
		return
	}
	handlers := s.handlers[frame%len(s.handlers)]
	if index >= len(handlers) {
		return
	}
	// A key that confirms or cancels an input method's candidate is not a command.
	if handler := handlers[index]; !event.Composing || handler.Event != "KeyDown" {
		s.run(func() { handler.Handle(event) })
	}
}

// draw renders the view, and reports whether the page needs a new frame.
func (s *Scope) draw() (changed bool) {
	var tree []byte
	var handlers []ui.Handler
	for tree == nil { // a second time if the view panics
		s.run(func() { tree, handlers = s.encoder.Append(s.spare[:0], s.render(s.loop.lang)) })
	}
	changed = !bytes.Equal(tree, s.tree) || len(s.commands) > 0
	if changed {
		s.frame++
	}
	s.tree, s.spare = tree, s.tree
	s.handlers[s.frame%len(s.handlers)] = handlers
	return changed
}

// appendFrame writes the frame last drawn as JSON, and hands over the commands that waited for it.
func (s *Scope) appendFrame(dst []byte) []byte {
	commands, _ := json.Marshal(s.commands) // strings and finite numbers
	s.commands = nil
	dst = fmt.Appendf(dst, `{"island":%d,"number":%d,"commands":%s,"memos":`, s.island, s.frame, commands)
	dst = append(s.encoder.AppendMemos(dst), `,"tree":`...)
	return append(append(dst, s.tree...), '}')
}
