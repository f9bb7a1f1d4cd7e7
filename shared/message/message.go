// Package message reads DSH's two message dialects into one model. Nothing
// outside it knows how they differ.
//
// Values refer to the JSON they were read from and decode text only on demand.
package message

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Class is the part that a message plays in a conversation.
type Class uint8

// The classes. Prompt, Context and Checkpoint all have DSH's user role.
const (
	None       Class = iota // not a message
	System                  // a system prompt
	Prompt                  // typed by a human
	Context                 // injected by DSH or a plugin
	Checkpoint              // the summary that a compaction left
	Assistant               // a model's reply
	Tool                    // a tool's result
)

// Producers with a fixed meaning. The set of others is open.
const (
	SourceUser       = "user"
	SourceModel      = "model"
	SourceTool       = "tool"
	SourceSystem     = "system-prompt"
	SourceCheckpoint = "compact-checkpoint"
	SourceUnknown    = "unknown"
)

// Message is one message of either dialect.
type Message struct {
	Class      Class
	ID         string
	Source     string // its producer, under the name that DSH 0.2 uses
	ToolCallID string
	IsError    bool
	Blocks     []Block
}

// Classify tells the class of a stored value, reading no further than it must.
func Classify(raw string) Class {
	if raw == "" || raw[0] != '{' {
		return None
	}
	var role, source string
	r := rawjson.NewReader(raw)
	for key := range r.Members() {
		switch key {
		case "role":
			role = r.Text()
		case "source":
			source = readProducer(r)
		}
		if class := classOf(role, source); class != None && (class != Context || source != "") {
			return class
		}
	}
	return Parse(raw).Class // with no source, only the content can tell
}

func classOf(role, source string) Class {
	switch {
	case role == "assistant":
		return Assistant
	case role == "system":
		return System
	case role == "tool" || source == SourceTool:
		return Tool
	case role == "":
		return None
	case role == "user" && source == SourceUser:
		return Prompt
	case source == SourceCheckpoint:
		return Checkpoint
	default:
		return Context
	}
}

// readProducer names who made a message. DSH 0.1 files all injected context under the kind "plugin".
func readProducer(r *rawjson.Reader) string {
	var kind, plugin string
	for key := range r.Members() {
		switch key {
		case "kind":
			kind = r.Text()
		case "plugin":
			plugin = r.Text()
		}
	}
	if kind != "plugin" {
		return kind
	}
	switch plugin {
	case "compact":
		return SourceCheckpoint
	case "@deepseek-ai/dsh-system-prompt":
		return "runtime-context"
	case "", SourceUser, SourceTool, SourceModel:
		return kind // a plugin's name must not pass for one of these
	default:
		return plugin
	}
}

// Parse reads a message. A bare string is a system prompt, as DSH 0.1 sends it.
func Parse(raw string) Message {
	var m Message
	var role string
	r := rawjson.NewReader(raw)
	if r.Peek() == '"' {
		role = "system"
		m.readContent(r)
	}
	for key := range r.Members() {
		switch key {
		case "role":
			role = r.Text()
		case "source":
			m.Source = readProducer(r)
		case "content":
			m.readContent(r)
		case "id":
			m.ID = r.Text()
		default:
			m.readResultField(key, r)
		}
	}
	if m.Source == "" && m.ToolCallID != "" {
		m.Source = SourceTool
	}
	m.Class = classOf(role, m.Source)
	m.Source = cmp.Or(m.Source, defaultSources[m.Class], SourceUnknown)
	return m
}

var defaultSources = map[Class]string{System: SourceSystem, Assistant: SourceModel, Tool: SourceTool}

// readResultField takes what DSH 0.2 puts on a tool message and 0.1 on its block.
func (m *Message) readResultField(key string, r *rawjson.Reader) {
	switch key {
	case "toolCallId":
		m.ToolCallID = r.Text()
	case "isError":
		m.IsError = r.Raw() == "true" || m.IsError
	}
}

// readContent adds blocks, unwrapping the tool-result block of DSH 0.1.
func (m *Message) readContent(r *rawjson.Reader) {
	if r.Peek() == '"' {
		literal := r.Raw()
		m.Blocks = append(m.Blocks, Block{Type: BlockText, Raw: literal, text: literal})
		return
	}
	for range r.Items() {
		var block Block
		start, outer := r.Mark(), len(m.Blocks)
		for key := range r.Members() {
			if key == "content" {
				m.readContent(r)
			}
			block.readField(key, r)
			m.readResultField(key, r)
		}
		if block.Type != blockToolResult {
			block.Raw = r.Since(start)
			m.Blocks = append(m.Blocks[:outer], block)
		}
	}
}

// AsMessage gives the bare system prompt of DSH 0.1 the shape of a message, and leaves a message as it is.
func AsMessage(raw string) string {
	if !strings.HasPrefix(raw, `"`) {
		return raw
	}
	return `{"role":"system","content":[{"type":"text","text":` + raw + `}]}`
}
