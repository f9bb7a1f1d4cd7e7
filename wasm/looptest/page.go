// Package looptest stands in for the browser, so that views and their state run
// under plain go test. It speaks the loop's real protocol.
package looptest

import (
	"encoding/json"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Effect does what the page would for a call from Go.
type Effect func(argument json.RawMessage) (result string, err error)

// Page runs effects at once and in order, except sleeps, which wait for Tick,
// and those named await…, which wait for Happen.
type Page struct {
	Effects   map[string]Effect
	Fetched   []string // routes, in order
	Clipboard string
	Download  string             // the content of the last download
	Focused   string             // the id of the element that has the focus
	ScrollTop map[string]float64 // by element id, as Go last set it
	// Held keeps effects from running until Release, to see loading states.
	Held bool
	// Slow is a prefix of routes. Their requests stay under way, to see long work.
	Slow string

	t       *testing.T
	loop    *loop.Loop
	views   map[int]*View
	mounted int
	pending []call
}

type call struct {
	ID       int
	Effect   string
	Argument json.RawMessage
}

func (c call) waits() bool { return c.Effect == "sleep" || strings.HasPrefix(c.Effect, "await") }

// View is one mounted view.
type View struct {
	*Element // as last drawn
	page     *Page
	island   int
	frame    int
	memos    map[string]any // the content of each, by its number
}

// NewPage returns a page whose requests go to do, which is a GET for an empty body.
func NewPage(t *testing.T, l *loop.Loop, do func(route, body string) *httptest.ResponseRecorder) *Page {
	p := &Page{t: t, loop: l, views: map[int]*View{}, ScrollTop: map[string]float64{}}
	fetch := func(argument json.RawMessage) (string, error) {
		var request struct {
			Route string
			Body  json.RawMessage
		}
		if err := json.Unmarshal(argument, &request); err != nil {
			return "", err
		}
		p.Fetched = append(p.Fetched, request.Route)
		return do(request.Route, string(request.Body)).Body.String(), nil
	}
	p.Effects = map[string]Effect{
		"fetch": fetch,
		"copy": func(argument json.RawMessage) (_ string, err error) {
			p.Clipboard, err = fetch(argument)
			return "", err
		},
		"download": func(argument json.RawMessage) (_ string, err error) {
			p.Download, err = fetch(argument)
			return "", err
		},
	}
	return p
}

// Mount shows a view.
func (p *Page) Mount(name string, input loop.Input) *View {
	p.mounted++
	v := &View{page: p, island: p.mounted}
	p.views[v.island] = v
	p.send(map[string]any{"type": "mount", "island": v.island, "view": name, "input": input}, "")
	p.settle()
	return v
}

// Unmount removes the view.
func (v *View) Unmount() {
	v.page.send(map[string]any{"type": "unmount", "island": v.island}, "")
	delete(v.page.views, v.island)
}

// SetLanguage switches every view.
func (p *Page) SetLanguage(tag string) {
	p.send(map[string]any{"type": "language", "language": tag}, "")
}

// Pending counts the effects that are under way, sleeps included.
func (p *Page) Pending() int { return len(p.pending) }

// Tick ends every sleep that has begun.
func (p *Page) Tick() { p.Happen("sleep") }

// Happen ends every effect of a name that is waiting.
func (p *Page) Happen(effect string) {
	for _, c := range slices.Clone(p.pending) {
		if c.Effect == effect {
			p.finish(c, "", nil)
		}
	}
	p.settle()
}

// Release runs the effects that were held.
func (p *Page) Release() {
	p.Held = false
	p.settle()
}

func (p *Page) isSlow(c call) bool {
	return p.Slow != "" && strings.HasPrefix(string(c.Argument), `{"route":"`+p.Slow)
}

func (p *Page) settle() {
	for !p.Held {
		i := slices.IndexFunc(p.pending, func(c call) bool { return !c.waits() && !p.isSlow(c) })
		if i < 0 {
			return
		}
		c := p.pending[i]
		if p.Effects[c.Effect] == nil {
			p.t.Fatalf("the page has no effect %q", c.Effect)
		}
		result, err := p.Effects[c.Effect](c.Argument)
		p.finish(c, result, err)
	}
}

func (p *Page) finish(c call, result string, err error) {
	p.drop(c.ID)
	message := map[string]any{"type": "result", "id": c.ID}
	if err != nil {
		message["error"] = err.Error()
	}
	p.send(message, result)
}

func (p *Page) drop(id int) {
	p.pending = slices.DeleteFunc(p.pending, func(c call) bool { return c.ID == id })
}

// Outcome is what a handler asked of its event.
type Outcome struct{ Stop, Prevent bool }

func (p *Page) send(message map[string]any, payload string) Outcome {
	encoded, err := json.Marshal(message)
	if err != nil {
		p.t.Fatal(err)
	}
	var answer struct {
		Outcome
		Calls   []call
		Cancels []int
		Frames  []struct {
			Island, Number int
			Tree           any
			Memos          map[string]any
			Commands       []struct {
				ID        string
				ScrollTop *float64
			}
		}
	}
	text, _ := p.loop.Receive(string(encoded), payload)
	if err := json.Unmarshal([]byte(text), &answer); err != nil {
		p.t.Fatalf("%v in %s", err, text)
	}
	for _, id := range answer.Cancels {
		p.drop(id)
	}
	p.pending = append(p.pending, answer.Calls...)
	for _, frame := range answer.Frames {
		v := p.views[frame.Island]
		for number, content := range frame.Memos {
			if content == nil {
				frame.Memos[number] = v.memos[number]
			}
		}
		v.frame, v.memos = frame.Number, frame.Memos
		v.Element = newElement([]any{"", map[string]any{}, frame.Tree}, nil, v)
		for _, command := range frame.Commands {
			if command.ScrollTop == nil {
				p.Focused = command.ID
			} else {
				p.ScrollTop[command.ID] = *command.ScrollTop
			}
		}
	}
	return answer.Outcome
}
