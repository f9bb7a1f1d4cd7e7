package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Passage is one block of a message, as people read it.
type Passage struct{ Label, Text mask.Text }

// Note is a remark of the export's own.
type Note struct {
	Class constant // what a report styles it by or links it by, such as "soft" or "alert"
	Text  mask.Text
}

// Read loads a row's message for people to read. It is nil for one that is only reasoning, if that is left out.
// If a reference leads to such a one, it is empty instead, and marked as Reasoning.
func (s *Source) Read(row Row) *session.Content {
	c := s.Load(row.Item)
	if s.Reasoning || c.Damage.Exists() || c.Interrupted {
		return c
	}
	blocks := c.Message.Blocks
	isShown := func(block message.Block) bool { return !isReasoning(block) }
	onlyReasoning := len(blocks) > 0 && !slices.ContainsFunc(blocks, isShown)
	if !onlyReasoning && !s.answersThought(row.Item, c) {
		return c
	}
	if !row.Named {
		return nil
	}
	c.Message.Blocks = nil
	c.Reasoning = true
	return c
}

func isReasoning(block message.Block) bool {
	_, isThought := block.Thought()
	return isThought || block.Type == message.BlockReasoning
}

// answersThought reports whether an item is the result of the think tool. The reply before it tells.
func (s *Source) answersThought(item Item, c *session.Content) bool {
	if c.Kind != api.KindTool {
		return false
	}
	in, index := s.locate(item)
	at := in.ReplyBefore(index)
	if at < 0 {
		return false
	}
	raw, _ := in.Read(in.Entry(at).Object) // the result of a call that cannot be read stays
	if !strings.Contains(raw, `"`+message.ThinkTool+`"`) {
		return false
	}
	reply := message.Parse(raw)
	return slices.Contains(reply.ThoughtIDs(), c.Message.ToolCallID)
}

var plainHeadings = map[api.Kind]text.Phrase{
	api.KindSystem: text.HeadSystem, api.KindUser: text.KindUser, api.KindAssistant: text.KindAssistant,
	api.KindTool: text.HeadTool, api.KindGap: text.KindGap,
}

// Heading tells what sort of entry c is.
func (s *Source) Heading(c *session.Content) mask.Text {
	switch {
	case c.Kind == api.KindTools:
		return s.Say(text.HeadTools, len(c.Tools))
	case c.Kind == api.KindContext:
		return s.Quote(text.HeadContext, c.Source)
	case c.Kind == api.KindTool && c.IsError:
		return s.Say(text.HeadToolError)
	default:
		return s.Say(plainHeadings[c.Kind])
	}
}

// Passages words the blocks of a message that have something to show, and masks them with m.
func (s *Source) Passages(c *session.Content, m *mask.Masker) (list []Passage) {
	for _, block := range c.Message.Blocks {
		var p Passage
		thought, isThought := block.Thought()
		switch {
		case !s.Reasoning && isReasoning(block):
			continue
		case isThought:
			p = Passage{s.Say(text.HeadThought), m.Mask(thought)}
		case block.Type == message.BlockReasoning:
			p = Passage{s.Say(text.Reasoning), m.Mask(block.Text())}
		default:
			p.Text = secrets.MaskBlock(m, &block)
		}
		if !p.Text.Empty() {
			list = append(list, p)
		}
	}
	return list
}

// ToolNames lists the tools of an entry that defines some.
func (s *Source) ToolNames(c *session.Content) []mask.Text {
	names := make([]mask.Text, len(c.Tools))
	for i, tool := range c.Tools {
		names[i] = s.Masker.Mask(tool.Name)
	}
	return names
}

// Interruption is the finish reason of a reply that failed or was stopped, or "".
func Interruption(r *dump.Response) string {
	if !r.Interrupted {
		return ""
	}
	return cmp.Or(r.Kind(), "unknown")
}

// Notes tells that an entry replaces another, why it is empty, and what is wrong with it.
func (s *Source) Notes(c *session.Content) (notes []Note) {
	if c.Changed {
		notes = append(notes, Note{"notice", s.Say(text.NoteChanged, c.Seq)})
	}
	switch {
	case c.Reasoning:
		return append(notes, Note{"soft", s.Say(text.ReportNoReasoning)})
	case !c.Damage.Exists():
		return notes
	case c.Kind == api.KindGap && c.Count > 0:
		return append(notes, Note{"alert", s.Say(text.LostSummary, c.Count)})
	default:
		return append(notes, Note{"alert", s.Quote(text.NoteDamaged, c.Damage.String())})
	}
}

// Ending tells why a chosen turn has no proper end. It is empty if it has one.
func (s *Source) Ending() mask.Text {
	switch {
	case s.Turn.Interrupted != "":
		return s.Quote(text.NoteInterrupted, s.Turn.Interrupted)
	case s.Turn.Unfinished:
		return s.Say(text.NoteUnfinished)
	default:
		return mask.Text{}
	}
}
