package otlp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Content is what spans hold of the conversation. The zero value is nothing.
type Content struct {
	Messages  bool
	Reasoning bool
	NewOnly   bool    // leave out what the call before had sent too
	Only      *Choice // nil for the whole session
}

// content adds the opt-in attributes, each as a JSON string. The error names the first part that is damaged.
func (t *Tracer) content(list *attributes, at int) (damage error) {
	call, parts := t.Session.Calls[at], t.sent(at)
	read := func(object *dump.Object, name string) string {
		raw, err := t.Session.Read(object)
		if err != nil && damage == nil {
			damage = fmt.Errorf("%s is %w", name, err)
		}
		return raw
	}
	if parts.system != nil {
		m := message.Parse(read(parts.system, "the system prompt"))
		list.fixed("gen_ai.system_instructions", rawjson.View(t.appendParts(nil, &m)))
	}
	if parts.tools != nil {
		list.fixed("gen_ai.tool.definitions", t.definitions(read(parts.tools, "the tool list")))
	}
	input := append(make([]byte, 0, parts.messageBytes()), '[')
	var thoughts []string // the ids of the last reply's think calls, whose results are left out with them
	for _, object := range parts.messages {
		raw := read(object, "a message")
		if raw == "" {
			input = append(comma(input), `{"role":"unknown","parts":[{"type":"unreadable"}]}`...)
			continue
		}
		m := t.Content.Only.parse(raw)
		if m.Class == message.Assistant && !t.Content.Reasoning {
			thoughts = m.ThoughtIDs()
		}
		if m.Class != message.Tool || !slices.Contains(thoughts, m.ToolCallID) {
			input = append(t.appendMessage(comma(input), m), '}')
		}
	}
	list.fixed("gen_ai.input.messages", rawjson.View(append(input, ']')))
	if omitted := call.Count - len(parts.messages); omitted > 0 {
		list.count("dsh_retake.input.omitted_messages", &omitted)
	}
	if response, err := t.Session.Response(call); err == nil {
		output := t.appendMessage([]byte{'['}, t.Content.Only.parseOutput(response.Message(call)))
		reason := t.labels.Mask(finishReason(t.Session.Accounts[at].Status)).String()
		output = member(output, "finish_reason", cmp.Or(reason, "error"))
		list.fixed("gen_ai.output.messages", rawjson.View(append(output, "}]"...)))
	}
	return damage
}

var roles = map[message.Class]string{message.System: "system", message.Assistant: "assistant", message.Tool: "tool"}

// appendMessage leaves the object open.
func (t *Tracer) appendMessage(dst []byte, m message.Message) []byte {
	dst = append(member(append(dst, '{'), "role", cmp.Or(roles[m.Class], "user")), `,"parts":`...)
	if m.Class != message.Tool {
		return t.appendParts(dst, &m)
	}
	dst = member(append(dst, `[{"type":"tool_call_response"`...), "id", t.Masker.Mask(m.ToolCallID).String())
	return append(member(dst, "response", secrets.MaskBlocks(t.Masker, m.Blocks, "\n")), "}]"...)
}

func (t *Tracer) appendParts(dst []byte, m *message.Message) []byte {
	dst = append(dst, '[')
	for i := range m.Blocks {
		block := &m.Blocks[i]
		if _, thought := block.Thought(); !t.Content.Reasoning && (thought || block.Type == message.BlockReasoning) {
			continue
		}
		dst = append(comma(dst), '{')
		switch block.Type {
		case message.BlockToolCall:
			dst = member(dst, "type", "tool_call")
			dst = member(dst, "id", t.Masker.Mask(block.ID).String())
			dst = member(dst, "name", t.labels.Mask(block.Name).String())
			dst = appendArguments(dst, t.Masker.Mask(block.Text()).String())
		case message.BlockReasoning:
			dst = member(member(dst, "type", "reasoning"), "content", t.Masker.Mask(block.Text()).String())
		default:
			dst = member(member(dst, "type", "text"), "content", secrets.MaskBlock(t.Masker, block).String())
		}
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// appendArguments keeps as a string what a model wrote that is no JSON object.
func appendArguments(dst []byte, arguments string) []byte {
	if r := rawjson.NewReader(arguments); r.Peek() == '{' && r.Raw() == arguments {
		return append(append(dst, `,"arguments":`...), arguments...)
	}
	return member(dst, "arguments", arguments)
}

func (t *Tracer) definitions(raw string) string {
	dst := []byte{'['}
	for _, tool := range message.Definitions(raw) {
		dst = append(comma(dst), `{"type":"function"`...)
		r := rawjson.NewReader(tool.Raw)
		for key := range r.Members() {
			if slices.Contains([]string{"name", "description", "parameters"}, key) {
				dst = append(append(dst, `,"`+key+`":`...), r.Raw()...)
			}
		}
		dst = append(dst, '}')
	}
	return t.Masker.MaskJSON(rawjson.View(append(dst, ']'))).String()
}
