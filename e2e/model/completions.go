package main

import (
	"encoding/json"
	"strings"
)

// completions is the chat/completions protocol of DSH 0.1.
type completions struct{ deepseekCache }

type completionsRequest struct {
	Model    string
	Thinking struct{ Type string }
	Effort   string `json:"reasoning_effort"`
	Tools    []json.RawMessage
	Messages []completionsMessage
}

type completionsMessage struct {
	Role    string
	Content textOr[struct {
		Text     string
		ImageURL *struct{ URL string } `json:"image_url"`
	}]
	Reasoning string `json:"reasoning_content"`
	Answers   string `json:"tool_call_id"`
	ToolCalls []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

func (completions) parse(body []byte) (conversation, error) {
	var request completionsRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return conversation{}, err
	}
	c := conversation{Model: request.Model, Effort: request.Effort}
	if request.Thinking.Type == "disabled" {
		c.Effort = "off"
	}
	err := c.declare(request.Tools)
	if err != nil {
		return c, err
	}
	for _, wire := range request.Messages {
		m := wire.normalize()
		if m.Role == "user" && m.isEmpty() {
			return c, errEmptyUserContent
		}
		c.Messages = append(c.Messages, m)
	}
	return c, c.checkToolResults()
}

func (wire completionsMessage) normalize() message {
	m := newMessage(wire.Role, wire.Content.text)
	m.Reasoning = wire.Reasoning
	m.answers = wire.Answers
	for _, part := range wire.Content.blocks {
		m.Text += part.Text
		if part.ImageURL != nil {
			mediaType, data, _ := strings.Cut(strings.TrimPrefix(part.ImageURL.URL, "data:"), ";base64,")
			m.Images = append(m.Images, image{mediaType, data})
		}
	}
	for _, call := range wire.ToolCalls {
		m.ToolCalls = append(m.ToolCalls, toolCall{call.ID, call.Function.Name, call.Function.Arguments})
	}
	return m
}

func (completions) events(r reply, u *usage) (content, ending []event) {
	delta := func(fields object) {
		content = append(content, event{data: encode(object{"choices": []object{{"delta": fields}}}), chunk: true})
	}
	for _, chunk := range split(r.reasoning, 0) {
		delta(object{"reasoning_content": chunk})
	}
	for _, chunk := range split(r.text, r.chunks) {
		delta(object{"content": chunk})
	}
	finish := "stop"
	if r.tool != "" {
		finish = "tool_calls"
		opening := object{"index": 0, "id": r.callID, "type": "function", "function": object{"name": r.tool}}
		delta(object{"tool_calls": []object{opening}})
		for _, chunk := range split(r.arguments, 0) {
			delta(object{"tool_calls": []object{{"index": 0, "function": object{"arguments": chunk}}}})
		}
	}

	last := object{"choices": []object{{"delta": object{}, "finish_reason": finish}}}
	if u != nil {
		last["usage"] = object{
			"prompt_tokens":             u.Input + u.Cached,
			"prompt_cache_hit_tokens":   u.Cached,
			"completion_tokens":         u.Output,
			"completion_tokens_details": object{"reasoning_tokens": min(tokens(len(r.reasoning)), u.Output)},
		}
	}
	return content, []event{{data: encode(last)}, {data: []byte("[DONE]")}}
}
