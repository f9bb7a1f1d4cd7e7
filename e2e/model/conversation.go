package main

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// A conversation is a request in a form common to both protocols.
type conversation struct {
	Model    string    `json:"model"`
	Effort   string    `json:"effort"` // "off" when thinking is disabled
	Tools    []string  `json:"tools"`  // those on offer at its end
	Messages []message `json:"messages"`

	declared    map[string]json.RawMessage // every tool's schema, by name
	toolSchemas []byte                     // of the tools that are not deferred
	blocks      []cacheBlock               // only on the Anthropic route
}

// A message has the role system, user, assistant or tool.
type message struct {
	Role      string     `json:"role"`
	Text      string     `json:"text"`
	Images    []image    `json:"images"`
	Injected  bool       `json:"injected,omitempty"` // a user message that DSH wrote
	Reasoning string     `json:"reasoning,omitempty"`
	ToolCalls []toolCall `json:"toolCalls,omitempty"`

	answers      string   // the id of the call, in a tool result
	addedSchemas [][]byte // of the deferred tools that it adds
}

type image struct {
	MediaType string `json:"mediaType"`
	Data      string `json:"data"` // base64
}

type toolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

var errEmptyUserContent = errors.New("user content must not be empty")

func newMessage(role, text string) message {
	return message{Role: role, Text: text, Images: []image{}, Injected: role == "user" && isInjected(text)}
}

func (m message) isPrompt() bool { return m.Role == "user" && !m.Injected }

func (m message) isEmpty() bool { return strings.TrimSpace(m.Text) == "" && len(m.Images) == 0 }

// currentTurn returns the newest human prompt and the messages after it.
// The prompt is empty when a compaction has replaced it.
func (c *conversation) currentTurn() (prompt message, since []message) {
	for i, m := range slices.Backward(c.Messages) {
		if m.isPrompt() {
			return m, c.Messages[i+1:]
		}
	}
	return message{}, c.Messages
}

// holds reports whether text is anywhere in what the model is given, outside the directives of prompts.
func (c *conversation) holds(text string) bool {
	for _, m := range c.Messages {
		if m.isPrompt() {
			_, m.Text = splitDirectives(m.Text)
		}
		if strings.Contains(m.Text, text) {
			return true
		}
	}
	inSchema := func(tool string) bool { return strings.Contains(string(c.declared[tool]), text) }
	return slices.ContainsFunc(c.Tools, inSchema)
}

// position names the point that a conversation has reached. It leaves out
// injected context, which holds the time, so that a retry has the same position.
func (c *conversation) position() string {
	var outline []string
	for _, m := range c.Messages {
		if m.isPrompt() {
			outline = append(outline, m.Text)
		} else if m.Role == "assistant" {
			outline = append(outline, "")
		}
	}
	return digest([]byte(strings.Join(outline, "\x00")))
}
