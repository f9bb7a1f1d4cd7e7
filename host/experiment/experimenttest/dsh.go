// Package experimenttest stands in for DSH and its model, at the far end of a real link.
package experimenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// The provider has a price for deepseek-flash and deepseek-v4-pro, and none for Local.
const (
	Provider = "deepseek-official"
	Local    = "local-model"
)

// Request is a call as the model gets it.
type Request struct {
	Options  map[string]string // JSON
	Messages []string
}

// Holds reports whether any message or option has a text.
func (r Request) Holds(text string) bool { return strings.Contains(fmt.Sprint(r), text) }

// Reply is what the model streams.
type Reply struct {
	Text, Command string // the command is called with bash
	Failure       string // ends the stream in place of its usage
	Hang          bool   // after the text and the command, it waits to be cancelled
	CutOff        bool   // it ends at the limit on output
	PromptTokens  int    // 1,000 if zero
}

// DSH answers the operations that experiments use. Set its fields while no request is under way.
type DSH struct {
	Link      *link.Link
	Model     func(Request) Reply
	LostImage bool

	mu       sync.Mutex
	requests []Request
	series   map[string][]json.RawMessage
	received int
	answers  *io.PipeWriter
}

// New returns a DSH whose model says "Done."
func New(t *testing.T) *DSH {
	reader, writer := io.Pipe()
	d := &DSH{answers: writer, series: map[string][]json.RawMessage{}}
	d.Model = func(Request) Reply { return Reply{Text: "Done."} }
	d.Link = link.New(d)
	go d.Link.Serve(reader, 1<<26) //nolint:errcheck // It ends with the pipe.
	t.Cleanup(d.Exit)
	return d
}

// Exit closes the link.
func (d *DSH) Exit() { d.answers.Close() }

// Requests lists the model's calls.
func (d *DSH) Requests() []Request {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.requests
}

// Traffic is how many bytes the host has sent, and how many series it has left open.
func (d *DSH) Traffic() (bytes, openSeries int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.received, len(d.series)
}

type object = map[string]any

var models = []api.ForkModelInfo{
	{
		Provider: Provider, Model: "deepseek-flash", Name: "Flash",
		Efforts: []string{"low", "high"}, DefaultEffort: "high",
	},
	{Provider: Provider, Model: "deepseek-v4-pro", Name: "Pro", Efforts: []string{"high"}, TextOnly: true},
	{Provider: Provider, Model: Local, Name: "Local"},
}

// Write takes one message from the host.
func (d *DSH) Write(line []byte) (int, error) {
	var question struct {
		ID        int
		Operation string
		Arguments json.RawMessage
	}
	if err := json.Unmarshal(line, &question); err != nil {
		return 0, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.received += len(line)
	var result any
	switch question.Operation {
	case "": // a cancel
		return len(line), nil
	case "callModel":
		go d.stream(question.ID, d.takeCall(question.Arguments))
		return len(line), nil
	case "endSeries":
		delete(d.series, strings.Trim(string(question.Arguments), `"`))
	case "listModels":
		result = models
	case "describeModel":
		result = question.Arguments
	case "defaultModel":
		result = models[0]
	case "lostImages":
		if d.LostImage {
			result = []int{0}
		}
	}
	go d.send("answer", question.ID, result)
	return len(line), nil
}

func (d *DSH) takeCall(arguments json.RawMessage) Request {
	var call struct {
		Series   string
		Values   []json.RawMessage
		Options  [][2]any
		Messages []int
	}
	_ = json.Unmarshal(arguments, &call)                    // it came from package dsh
	values := append(d.series[call.Series], call.Values...) //nolint:gocritic // It is stored on the next line.
	d.series[call.Series] = values
	request := Request{Options: map[string]string{}}
	for _, option := range call.Options {
		number, _ := option[1].(float64)
		request.Options[fmt.Sprint(option[0])] = string(values[int(number)])
	}
	for _, number := range call.Messages {
		request.Messages = append(request.Messages, string(values[number]))
	}
	d.requests = append(d.requests, request)
	return request
}

func (d *DSH) stream(id int, request Request) {
	reply := d.Model(request)
	if reply.Text != "" {
		d.send("progress", id, []object{{"type": "text-delta", "index": 0, "text": reply.Text}})
	}
	if reply.Command != "" {
		arguments, _ := json.Marshal(object{"command": reply.Command})
		delta := object{"type": "tool-call-delta", "index": 1, "name": "bash", "text": string(arguments)}
		d.send("progress", id, []object{delta})
	}
	if reply.Hang {
		return
	}
	if reply.Text != "" {
		block := object{"type": "text", "text": reply.Text}
		d.send("progress", id, []object{{"type": "block-end", "index": 0, "block": block}})
	}
	var chunks []object
	reason := object{"kind": "error", "failure": object{"message": reply.Failure}}
	if reply.Failure == "" {
		reason = object{"kind": api.StatusStop}
		if reply.CutOff {
			reason = object{"kind": api.StatusMaxTokens}
		}
		usage := object{"inputTokens": max(reply.PromptTokens, 1000), "outputTokens": 10}
		chunks = append(chunks, object{"type": "usage", "usage": usage})
	}
	d.send("progress", id, append(chunks, object{"type": "finish", "reason": reason}))
	d.send("answer", id, nil)
}

func (d *DSH) send(recordType string, id int, value any) {
	part, _ := json.Marshal(value) // plain data
	fmt.Fprintf(d.answers, "{\"type\":%q,\"id\":%d,\"parts\":1}\n%s\n", recordType, id, part)
}
