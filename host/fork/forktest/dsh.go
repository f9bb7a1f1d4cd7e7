// Package forktest stands in for the DSH that the host asks to fork, on the real link.
package forktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Provider serves the models: flash, pro, which takes no images, and plain, which has no efforts.
const Provider = "deepseek"

var models = []api.ForkModelInfo{
	{
		Provider: Provider, Model: "flash", Name: "Flash", EffortNames: map[string]string{"high": "High"},
		Efforts: []string{"off", "high", "max"}, DefaultEffort: "high",
	},
	{
		Provider: Provider, Model: "pro", Name: "Pro", TextOnly: true,
		Efforts: []string{"high", "max"}, DefaultEffort: "high",
	},
	{Provider: Provider, Model: "plain", Name: "Plain"},
}

// codes are those that static/plugin gives its failures.
var codes = map[error]string{dsh.ErrNoSession: "NOT_FOUND", dsh.ErrWrongHistory: "WRONG_HISTORY"}

// Start is a turn that the host had DSH start.
type Start struct {
	ID, Title string
	History   dsh.History
	Retake    struct {
		Effort string
		Picked bool
	}
	Selection struct{ Provider, Model, ReasoningEffort string }
	Settings  []Event
	Context   []Object
	Prompt    Object
}

// DSH holds sessions. Its fields are for a test to use while no request is under way.
type DSH struct {
	Link     *link.Link
	Client   *dsh.Client
	Sessions map[string]*Session
	Cuts     []dsh.Cut
	Starts   []Start
	Lacks    []string
	Sent     int // events that the host has read
	// Before runs ahead of the operation of that name, which fails with its error.
	Before map[string]func() error
	// Unanswered names an operation that is carried out, and fails all the same.
	Unanswered string

	mu      sync.Mutex
	answers *io.PipeWriter
}

// New returns a DSH without sessions.
func New(t *testing.T) *DSH {
	reader, writer := io.Pipe()
	d := &DSH{Sessions: map[string]*Session{}, Before: map[string]func() error{}, answers: writer}
	d.Link = link.New(d)
	d.Client = dsh.New(d.Link)
	go d.Link.Serve(reader, 1<<26) //nolint:errcheck // It ends with the pipe.
	t.Cleanup(func() { writer.Close() })
	return d
}

// Session makes a session.
func (d *DSH) Session(id string) *Session {
	d.Sessions[id] = &Session{ID: id, queues: map[string][]Object{}}
	return d.Sessions[id]
}

// Last is the newest turn that was started.
func (d *DSH) Last() Start { return d.Starts[len(d.Starts)-1] }

type arguments struct {
	Start
	From  int
	IDs   []string
	Cut   dsh.Cut
	Model string
}

// Write takes one question from the link.
func (d *DSH) Write(line []byte) (int, error) {
	var question struct {
		ID        int
		Operation string
		Arguments arguments
	}
	if err := json.Unmarshal(line, &question); err != nil {
		return 0, err
	}
	go func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		head := Object{"type": "answer", "id": question.ID, "parts": 1}
		result, err := d.run(question.Operation, &question.Arguments)
		if question.Operation == d.Unanswered {
			err = errors.New("the answer was lost")
		}
		if err != nil {
			head["error"] = Object{"message": err.Error(), "code": codes[err]}
		}
		fmt.Fprintf(d.answers, "%s\n%s\n", JSON(head), JSON(result))
	}()
	return len(line), nil
}

func (d *DSH) run(operation string, args *arguments) (any, error) {
	if before := d.Before[operation]; before != nil {
		if err := before(); err != nil {
			return nil, err
		}
	}
	s := d.Sessions[args.ID]
	if args.ID != "" && s == nil {
		return nil, dsh.ErrNoSession
	}
	switch operation {
	case "readLog":
		d.Sent += len(s.Events[args.From:])
		return Object{
			"events": s.Events[args.From:], "next": len(s.Events), "lacks": d.Lacks,
			"live": !s.Cold, "running": s.Running, "subagent": s.Subagent, "preset": "standard",
		}, nil
	case "findSessions":
		return slices.DeleteFunc(args.IDs, func(id string) bool { return d.Sessions[id] == nil }), nil
	case "listModels":
		return models, nil
	case "nextEffort":
		return Object{"session": s.ID, "model": models[0], "proposed": s.Effort}, nil
	case "applyInspector":
		return []string{}, nil
	case "defaultModel":
		return Object{"provider": Provider, "model": "flash"}, nil
	case "describeModel":
		if at := slices.IndexFunc(models, func(m api.ForkModelInfo) bool { return m.Model == args.Model }); at >= 0 {
			return models[at], nil
		}
		return nil, errors.New("no adapter")
	case "forkSession":
		d.Cuts = append(d.Cuts, args.Cut)
		child := d.Session(fmt.Sprintf("child-%d", len(d.Cuts)))
		child.Events = slices.Clone(s.Events[:args.Cut.Before])
		if args.Cut.InsideTurn {
			child.Add("turn/end", Object{})
		}
		if child.history() != args.Cut.History {
			delete(d.Sessions, child.ID)
			return nil, dsh.ErrWrongHistory
		}
		return child.ID, nil
	case "startTurn":
		if s.history() != args.History {
			delete(d.Sessions, s.ID)
			return nil, dsh.ErrWrongHistory
		}
		d.Starts = append(d.Starts, args.Start)
		s.Add("session/title", Object{"title": args.Title})
		for _, message := range args.Context {
			s.Queue(NextStep, message)
		}
		s.Queue(NextTurn, args.Prompt)
		s.Step(s.Claim()...)
		s.End()
		return nil, nil
	}
	return nil, fmt.Errorf("unknown operation %s", operation)
}
