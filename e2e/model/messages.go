package main

import (
	"encoding/json"
	"slices"
)

// messagesAPI is the Anthropic-style protocol of DSH 0.2.
type messagesAPI struct {
	deepseekCache
	files *fileStore
}

type messagesRequest struct {
	Model        string
	System       textOr[block]
	Thinking     struct{ Type string }
	OutputConfig struct{ Effort string } `json:"output_config"`
	Tools        []json.RawMessage
	Messages     []struct {
		Role    string
		Content textOr[block]
	}
}

type block struct {
	Type, Text, Thinking string
	ID, Name             string
	Answers              string `json:"tool_use_id"`
	Tool                 struct{ Name string }
	Input                json.RawMessage
	Content              textOr[block]
	Source               struct {
		FileID    string `json:"file_id"`
		MediaType string `json:"media_type"`
		Data      string
	}
}

func (p messagesAPI) parse(body []byte) (conversation, error) {
	var request messagesRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return conversation{}, err
	}
	c := conversation{Model: request.Model, Effort: request.OutputConfig.Effort}
	if request.Thinking.Type == "disabled" {
		c.Effort = "off"
	}
	err := c.declare(request.Tools)
	if err != nil {
		return c, err
	}
	system := p.join("system", request.System)
	if system.Text != "" {
		c.Messages = append(c.Messages, system)
	}
	for _, wire := range request.Messages {
		if wire.Role != "user" {
			m := p.join(wire.Role, wire.Content)
			err = c.changeTools(&m, wire.Content.blocks)
			if err != nil {
				return c, err
			}
			c.Messages = append(c.Messages, m)
			continue
		}
		parts := p.separate(wire.Content)
		if slices.ContainsFunc(parts, func(m message) bool { return m.Role == "user" && m.isEmpty() }) {
			return c, errEmptyUserContent
		}
		c.Messages = append(c.Messages, parts...)
	}
	return c, c.checkToolResults()
}

// join makes one message of all the content.
func (p messagesAPI) join(role string, content textOr[block]) message {
	m := newMessage(role, content.text)
	for _, b := range content.blocks {
		m.Text += b.Text
		m.Reasoning += b.Thinking
		switch b.Type {
		case "image":
			m.Images = append(m.Images, p.image(b))
		case "tool_use":
			m.ToolCalls = append(m.ToolCalls, toolCall{b.ID, b.Name, string(b.Input)})
		}
	}
	return m
}

// separate undoes DSH's merging of tool results, prompts and injected context
// into one user message. An image goes with the prompt beside it.
func (p messagesAPI) separate(content textOr[block]) []message {
	if len(content.blocks) == 0 {
		return []message{newMessage("user", content.text)}
	}
	var parts []message
	for i, b := range content.blocks {
		last := len(parts) - 1
		afterPrompt := last >= 0 && parts[last].isPrompt()
		text := newMessage("user", b.Text)
		switch {
		case b.Type == "tool_result":
			result := p.join("tool", b.Content)
			result.answers = b.Answers
			parts = append(parts, result)
		case b.Type == "image" && afterPrompt:
			parts[last].Images = append(parts[last].Images, p.image(b))
		case b.Type == "image":
			text.Images = []image{p.image(b)}
			parts = append(parts, text)
		case i+1 < len(content.blocks) && content.blocks[i+1].Type == "image":
			// DSH puts a caption of its own before each image.
		case last >= 0 && continues(parts[last], text):
			parts[last].Text += b.Text
		default:
			parts = append(parts, text)
		}
	}
	return parts
}

func (p messagesAPI) image(b block) image {
	if b.Source.FileID != "" {
		return p.files.get(b.Source.FileID)
	}
	return image{b.Source.MediaType, b.Source.Data}
}

func (messagesAPI) events(r reply, u *usage) (content, ending []event) {
	input, output := object{}, object{}
	if u != nil {
		input = object{"input_tokens": u.Input, "cache_read_input_tokens": u.Cached}
		if u.Written > 0 {
			input["cache_creation_input_tokens"] = u.Written
		}
		output = object{"output_tokens": u.Output}
	}
	content = []event{typedEvent("message_start", object{"message": object{"role": "assistant", "usage": input}})}

	index := 0
	addBlock := func(start object, deltaType, field string, chunks []string) {
		if len(chunks) == 0 {
			return
		}
		content = append(content, typedEvent("content_block_start", object{"index": index, "content_block": start}))
		for _, chunk := range chunks {
			delta := object{"type": deltaType, field: chunk}
			content = append(content, typedEvent("content_block_delta", object{"index": index, "delta": delta}))
		}
		content = append(content, typedEvent("content_block_stop", object{"index": index}))
		index++
	}
	addBlock(object{"type": "thinking", "thinking": ""}, "thinking_delta", "thinking", split(r.reasoning, 0))
	addBlock(object{"type": "text", "text": ""}, "text_delta", "text", split(r.text, r.chunks))
	toolUse := object{"type": "tool_use", "id": r.callID, "name": r.tool, "input": object{}}
	addBlock(toolUse, "input_json_delta", "partial_json", split(r.arguments, 0))

	stop := "end_turn"
	if r.tool != "" {
		stop = "tool_use"
	}
	// The last block's stop belongs to the ending: a broken stream leaves that block open.
	last := len(content) - 1
	return content[:last], []event{
		content[last],
		typedEvent("message_delta", object{"delta": object{"stop_reason": stop}, "usage": output}),
		typedEvent("message_stop", object{}),
	}
}

func typedEvent(name string, fields object) event {
	fields["type"] = name
	return event{name: name, data: encode(fields), chunk: name == "content_block_delta"}
}
