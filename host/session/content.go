package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Content is an entry with what it holds.
type Content struct {
	api.Entry
	Kind     api.Kind
	Raw      string // the stored JSON; "" if it cannot be read, in which case Entry.Damage says why
	Message  message.Message
	Tools    []message.Definition
	Response *dump.Response // of a reply
}

// Load reads entry i, which must be below Len.
func (s *Session) Load(i int) *Content {
	c := s.LoadBody(i)
	c.Summarize()
	return c
}

// LoadBody is Load without the summary and its marks, which take as long as all the rest.
func (s *Session) LoadBody(i int) *Content {
	entry := s.Entry(i)
	c := &Content{Kind: entry.Kind(), Entry: api.Entry{
		Index: i, Segment: int(entry.Segment), LastSeq: s.Segments[entry.Segment].ToSeq,
		Seq: entry.Call.Seq, Changed: entry.Changed || entry.supersedes() != nil, Count: int(entry.Lost),
	}}
	c.Type = c.Kind.Type()
	var err error
	switch {
	case entry.Slot == SlotReply:
		var response dump.Response
		response, err = s.Response(entry.Call)
		if err == nil {
			c.Raw, c.Response, c.Interrupted = response.Message(entry.Call), &response, response.Interrupted
		}
		c.Tail = entry == s.tail
		c.Unsent = !c.Tail
	case entry.Changed && entry.Object == nil:
		c.Raw = withdrawn[entry.Slot]
	default:
		c.Raw, err = s.Read(entry.Object)
	}
	if err != nil {
		c.Damage = worded.Problem(err)
	}
	c.Bytes = len(c.Raw)
	switch {
	case c.Raw == "":
		c.Source = message.SourceUnknown
	case c.Kind == api.KindTools:
		c.Tools = message.Definitions(c.Raw)
		c.Source, c.Count = "tools", len(c.Tools)
	default:
		c.Message = message.Parse(c.Raw)
		c.Source, c.IsError = c.Message.Source, c.Message.IsError
	}
	return c
}

var withdrawn = map[Slot]string{SlotSystem: `""`, SlotTools: "[]"}

// Summarize adds what LoadBody leaves out. The summary is format 1's, in English whatever the user's language.
func (c *Content) Summarize() {
	var summary string
	switch {
	case c.Raw == "":
		summary = "(cannot be read)"
	case c.Kind == api.KindTools:
		summary = fmt.Sprintf("Tools · %d definitions", c.Count)
	default:
		for i := range c.Message.Blocks {
			_, isThought := c.Message.Blocks[i].Thought()
			c.Thought = c.Thought || isThought
			c.Reasoning = c.Reasoning || c.Message.Blocks[i].Type == message.BlockReasoning
		}
		summary = c.messageSummary()
	}
	c.Summary = jsonstr.String(summary)
}

func (c *Content) messageSummary() string {
	if c.Kind != api.KindSystem {
		return c.Opening(text.English)
	}
	c.Count = jsonstr.Units(c.Message.Text("\n", true))
	return "System prompt · " + text.Number(c.Count) + " chars"
}

// Opening is the start of a message's text. If it has none, it says so in a language.
func (c *Content) Opening(l text.Lang) string {
	switch {
	case c.Response != nil && len(c.Message.Blocks) == 0:
		return l.T(text.EmptyReply, cmp.Or(c.Response.Kind(), l.T(text.UnknownEnding)))
	case c.Kind == api.KindTool:
		return cmp.Or(c.Message.Summary(), l.T(text.EmptyToolResult))
	default:
		return cmp.Or(c.Message.Summary(), l.T(text.NoContent))
	}
}

// Rows describes the entries at indexes, each of which must be below Len.
func (s *Session) Rows(indexes []int) []api.Entry {
	rows := make([]api.Entry, len(indexes))
	calls := make([][]api.ToolBrief, len(indexes)) // that each reply makes
	answers := make([]string, len(indexes))        // the id of the call that each result answers
	parallel.For(len(indexes), func(n int) {
		content := s.Load(indexes[n])
		rows[n] = content.Entry
		// Copies, or a row would keep its whole body in memory.
		rows[n].Source = strings.Clone(content.Source)
		answers[n] = strings.Clone(content.Message.ToolCallID)
		calls[n] = ToolCalls(&content.Message)
	})
	asked := make(map[int][]api.ToolBrief, len(indexes))
	for n, index := range indexes {
		asked[index] = calls[n]
	}
	for n, index := range indexes {
		if answers[n] == "" {
			continue
		}
		at := s.ReplyBefore(index)
		if _, loaded := asked[at]; !loaded && at >= 0 {
			asked[at] = ToolCalls(&s.LoadBody(at).Message)
		}
		rows[n].Tool = callWithID(asked[at], answers[n])
	}
	return rows
}

// JSON is the entry's content as format 1's entry route gives it.
func (s *Session) JSON(c *Content) string {
	switch {
	case c.Raw == "":
		return dump.Placeholder(c.Damage.String())
	case c.Kind == api.KindTools:
		fields, _ := s.Fields(s.Entry(c.Index).Call) // a history that cannot be read is a placeholder
		if history := (&dump.Request{Fields: fields}).Field("toolHistory"); history != "" {
			return `{"tools":` + c.Raw + `,"toolHistory":` + history + "}"
		}
		return `{"tools":` + c.Raw + "}"
	default:
		return message.AsMessage(c.Raw)
	}
}

// Text is all of the entry as readable text, reasoning included.
func (c *Content) Text() string {
	if c.Kind != api.KindTools {
		return jsonstr.EscapeHalves(c.Message.Text("\n\n", true))
	}
	definitions := make([]string, len(c.Tools))
	for i, tool := range c.Tools {
		definitions[i] = tool.Name + "\n" + tool.Description
	}
	return jsonstr.EscapeHalves(strings.Join(definitions, "\n\n"))
}
