package forktest

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dsh"
)

// Event is one event of a session's log.
type Event struct {
	Type string `json:"type"`
	Seq  int    `json:"seq"`
	Time int    `json:"time"` // a second after the event before
	Data any    `json:"data"`
}

// Object is a JSON object.
type Object = map[string]any

// Session writes a log in the order that DSH does.
type Session struct {
	ID                      string
	Events                  []Event
	Effort                  string // that its composer names
	Running, Subagent, Cold bool

	queues map[string][]Object
}

// Add logs an event and returns its seq.
func (s *Session) Add(kind string, data any) int {
	s.Events = append(s.Events, Event{kind, len(s.Events), 1000 * len(s.Events), data})
	return len(s.Events) - 1
}

// Message makes a message from a source. A string in content is a text block.
func Message(id, source string, content ...any) Object {
	blocks := slices.Clone(content)
	for i, block := range blocks {
		if text, ok := block.(string); ok {
			blocks[i] = Object{"type": "text", "text": text}
		}
	}
	return Object{"id": id, "role": "user", "source": Object{"kind": source}, "content": blocks}
}

// Attachment makes a block of type "image" or "file".
func Attachment(kind, name string) Object {
	return Object{"type": kind, "attachment": Object{"attachmentId": "sha256:" + name, "name": name}}
}

// The queues of the inbox.
const (
	NextTurn = "next-turn"
	NextStep = "next-step"
)

// Queue puts a message in the inbox.
func (s *Session) Queue(target string, message Object) {
	end := len(s.queues[target])
	s.Add("agent/inbox/spliced", Object{"target": target, "start": end, "inserted": []Object{message}})
	s.queues[target] = append(s.queues[target], message)
}

// Discard takes a message out of the inbox unanswered.
func (s *Session) Discard(target string, at int) {
	s.Add("agent/inbox/spliced", Object{"target": target, "start": at, "removedCount": 1, "outcome": "canceled"})
	s.queues[target] = slices.Delete(s.queues[target], at, at+1)
}

// ForgetInbox empties the inbox without an event, as a fork on DSH 0.1 does.
func (s *Session) ForgetInbox() { clear(s.queues) }

func (s *Session) claim(target string, most int) []Object {
	count := min(most, len(s.queues[target]))
	claimed := slices.Clone(s.queues[target][:count])
	s.queues[target] = s.queues[target][count:]
	if count > 0 {
		s.Add("agent/inbox/spliced", Object{"target": target, "start": 0, "removedCount": count})
	}
	return claimed
}

// Claim starts a turn and takes its input from the inbox.
func (s *Session) Claim() []Object {
	s.Add("turn/start", Object{})
	return append(s.claim(NextStep, len(s.Events)), s.claim(NextTurn, 1)...)
}

// Step starts a step with the given input and any steering, and returns the seq of its last message.
func (s *Session) Step(input ...Object) (seq int) {
	input = append(input, s.claim(NextStep, len(s.Events))...)
	s.Add("step/start", Object{})
	for _, message := range input {
		seq = s.Add("user/message", message)
	}
	return seq
}

// CallTool ends a step with a reply that calls a tool.
func (s *Session) CallTool(name string) {
	s.reply()
	s.Add("tool/call", Object{"name": name})
}

func (s *Session) reply() string {
	id := fmt.Sprintf("%s-reply-%d", s.ID, len(s.Events))
	s.Add("assistant/message", Object{"message": Object{"id": id}})
	return id
}

func (s *Session) history() dsh.History {
	var ids []string
	for _, event := range s.Events {
		data, _ := event.Data.(Object)
		switch {
		case event.Type == "assistant/message":
			ids = append(ids, data["message"].(Object)["id"].(string))
		case event.Type == "user/message" && data["source"].(Object)["kind"] == "user":
			ids = append(ids, data["id"].(string))
		}
	}
	return dsh.HistoryOf(ids)
}

// End ends the turn with a reply, and returns the reply's id.
func (s *Session) End() string {
	id := s.reply()
	s.Add("turn/end", Object{})
	return id
}

// Begin starts a turn with a prompt of the user's, and returns the prompt's seq.
func (s *Session) Begin(content ...any) int {
	s.Queue(NextTurn, Message(fmt.Sprintf("%s-prompt-%d", s.ID, len(s.Events)), "user", content...))
	return s.Step(s.Claim()...)
}

// Turn runs a whole turn, and returns the seq of its prompt and the id of its reply.
func (s *Session) Turn(content ...any) (promptSeq int, reply string) {
	return s.Begin(content...), s.End()
}

// Use logs the model of the requests from here on. An effort of "" is the default, high.
func (s *Session) Use(model, effort string) {
	config := Object{"provider": Provider, "model": model, "reasoningEffort": effort}
	header := Object{"config": config}
	if effort == "" {
		config["reasoningEffort"] = "high"
		header["adapterDefaults"] = Object{"reasoningEffort": true}
	}
	s.Add("request/header", Object{"header": header})
}

// Permit logs a permission, whose preset is named like its sandbox.
func (s *Session) Permit(sandbox, approval string) {
	s.Add("permission/preset", Object{"preset": sandbox})
	s.Add("sandbox/mode", Object{"mode": sandbox})
	s.Add("approval/policy", Object{"policy": approval})
}

// JSON is a value as text with sorted keys, for comparing.
func JSON(value any) string {
	encoded, _ := json.Marshal(value) // test data
	return string(encoded)
}
