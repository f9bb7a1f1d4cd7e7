package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// The kinds of request.
const (
	kindChat       = "chat"
	kindTitle      = "title"
	kindCompaction = "compaction"
)

const (
	titleInstruction   = "Create a concise title"
	summaryInstruction = "You are now acting as a compaction engine"
	filler             = "The quick brown fox jumps over the lazy dog. "
	charsPerChunk      = 24
	maxChunks          = 200 // unless a directive asks for more
)

// A reply is what to stream, and the step that says how.
type reply struct {
	step
	reasoning string
	text      string
	callID    string
}

// message is the reply as the next request will repeat it.
func (r reply) message() message {
	m := newMessage("assistant", r.text)
	m.Reasoning = r.reasoning
	if r.tool != "" {
		m.ToolCalls = []toolCall{{r.callID, r.tool, r.arguments}}
	}
	return m
}

// requestKind tells a title or a compaction from chat. Only DeepSeek's adapter marks a compaction by a header,
// so the instruction is looked for too.
func requestKind(c *conversation, hasCompactHeader bool) string {
	var first, last message
	if len(c.Messages) > 0 {
		first, last = c.Messages[0], c.Messages[len(c.Messages)-1]
	}
	switch {
	case hasCompactHeader || strings.HasPrefix(last.Text, summaryInstruction):
		return kindCompaction
	case first.Role == "system" && strings.HasPrefix(first.Text, titleInstruction):
		return kindTitle
	default:
		return kindChat
	}
}

// compose decides the reply. take counts the repeats of this request, from 1.
func compose(c *conversation, kind string, take int) (reply, error) {
	switch kind {
	case kindTitle:
		return reply{text: title(c)}, nil
	case kindCompaction:
		return reply{text: summary(c)}, nil
	default:
		return chatReply(c, take)
	}
}

func chatReply(c *conversation, take int) (reply, error) {
	prompt, since := c.currentTurn()
	steps, prose, err := parseScript(prompt.Text)
	if err != nil {
		return reply{}, err
	}
	topic := excerpt(cmp.Or(prose, "your request"), 60)
	if slices.Contains(c.Tools, "think") && steps[0].tool != "think" {
		var think step
		think.call("think", object{"thoughts": "Before answering, consider: " + topic})
		steps = slices.Insert(steps, 0, think)
	}

	r := reply{step: steps[min(countRole(since, "assistant"), len(steps)-1)]}
	if r.tool != "" {
		r.callID = "call_" + c.position()
		r.reasoning = fmt.Sprintf("To deal with “%s” I should use the %s tool.", topic, r.tool)
	} else {
		r.reasoning = fmt.Sprintf("The user asks: “%s”. I know enough to answer briefly.", topic)
		r.text = answer(topic, prompt, since, take)
	}
	if c.Effort == "off" {
		r.reasoning = ""
	}
	r.text = cmp.Or(conditionalReply(c, r.whens), r.say, r.text)
	if r.length > 0 {
		r.text = fill(r.length)
	}
	if missing := r.chunks - len([]rune(r.text)); missing > 0 {
		r.text += fill(missing)
	}
	return r, nil
}

func conditionalReply(c *conversation, whens []when) string {
	for _, w := range whens {
		if !slices.ContainsFunc(w.texts, func(text string) bool { return !c.holds(text) }) {
			return w.say
		}
	}
	return ""
}

func answer(topic string, prompt message, since []message, take int) string {
	finding := "Start with the simplest change, then check it with a test."
	if count := len(prompt.Images); count > 0 {
		finding = fmt.Sprintf("I looked at %d attached image(s).", count)
	}
	for _, m := range since {
		if m.Role == "tool" {
			firstLine, _, _ := strings.Cut(strings.TrimSpace(m.Text), "\n")
			finding = fmt.Sprintf("The last tool reported `%s`.", excerpt(firstLine, 80))
		}
	}
	return fmt.Sprintf("About “%s”: %s (take %d)", topic, finding, take)
}

// title is the opening of the prompt, which DSH sends as JSON after one line of instruction.
func title(c *conversation) string {
	prompt, _ := c.currentTurn()
	_, list, _ := strings.Cut(prompt.Text, "\n")
	var prompts []struct{ Text string }
	var prose string
	if json.Unmarshal([]byte(list), &prompts) == nil && len(prompts) > 0 {
		_, prose = splitDirectives(prompts[0].Text)
	}
	return excerpt(cmp.Or(prose, "Scripted conversation"), 48)
}

// summary stays short, because DSH refuses one that is no smaller than what it replaces.
func summary(c *conversation) string {
	var opening string
	if first := slices.IndexFunc(c.Messages, message.isPrompt); first >= 0 {
		_, opening = splitDirectives(c.Messages[first].Text)
	}
	return fmt.Sprintf("## Summary\n- The user began with “%s”.\n- %d replies followed; nothing is pending.",
		excerpt(opening, 60), countRole(c.Messages, "assistant"))
}

func countRole(messages []message, role string) (count int) {
	for _, m := range messages {
		if m.Role == role {
			count++
		}
	}
	return count
}

func excerpt(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

func fill(length int) string {
	return strings.Repeat(filler, length/len(filler)+1)[:length]
}

// split cuts text into count chunks of whole characters; a count of 0 picks a natural one.
func split(text string, count int) []string {
	runes := []rune(text)
	if count == 0 {
		count = min((len(runes)+charsPerChunk-1)/charsPerChunk, maxChunks)
	}
	chunks := make([]string, count)
	for i := range chunks {
		chunks[i] = string(runes[i*len(runes)/count : (i+1)*len(runes)/count])
	}
	return chunks
}
