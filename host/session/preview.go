package session

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// A preview stays small enough for a browser to lay out within a frame or two.
const (
	previewBytes = 48 << 10
	previewLines = 1500
	previewParts = 200
	titleBytes   = 200
)

// PreviewJSON is the start of an entry's indented JSON.
func (s *Session) PreviewJSON(c *Content) *api.Preview {
	p := newPreview(c)
	head, whole := rawjson.IndentHead(s.JSON(c), previewBytes)
	p.add(api.Part{Type: api.PartJSON}, head, whole)
	return &p.Preview
}

// PreviewOf is the start of a text that is no entry, and stands for so many stored bytes.
func PreviewOf(text string, bytes int) *api.Preview {
	p := newPreview(&Content{Entry: api.Entry{Bytes: bytes}})
	p.add(api.Part{Type: api.PartJSON}, text, true)
	return &p.Preview
}

// Preview is the start of an entry as readable parts.
func (s *Session) Preview(c *Content) *api.Preview {
	p := newPreview(c)
	for _, tool := range c.Tools {
		p.add(api.Part{Type: api.PartDefinition, Title: jsonstr.String(tool.Name)}, tool.Description, true)
	}
	for i := range c.Message.Blocks {
		p.addBlock(&c.Message.Blocks[i])
	}
	if c.Response != nil && c.Response.Failure() != "" {
		p.add(api.Part{Type: api.PartFailure}, c.Response.Failure(), true)
	}
	if c.Changed && c.Raw != "" {
		p.Changes = s.changes(c)
	}
	if strings.Contains(c.Raw, `\ud`) || strings.Contains(c.Raw, `\uD`) { // spares decoding all of a giant entry
		p.Halves = findHalves(&c.Message)
	}
	return &p.Preview
}

func (s *Session) changes(c *Content) []api.DiffLine {
	entry := s.Entry(c.Index)
	before := withdrawn[entry.Slot]
	if replaced := cmp.Or(entry.Replaces, entry.supersedes()); replaced != nil {
		before, _ = s.Read(replaced)
		if before == "" {
			return nil // its own entry says why it cannot be read
		}
	}
	if entry.Slot == SlotTools {
		return diff.Tools(message.Definitions(before), c.Tools)
	}
	old := message.Parse(before)
	return diff.Lines(old.Text("\n", true), c.Message.Text("\n", true))
}

type preview struct {
	api.Preview
	bytesLeft, linesLeft int
}

func newPreview(c *Content) *preview {
	return &preview{api.Preview{Reply: api.Success, Entry: c.Entry}, previewBytes, previewLines}
}

func (p *preview) addBlock(block *message.Block) {
	part := api.Part{Type: block.Type}
	switch thought, isThought := block.Thought(); {
	case isThought:
		p.add(api.Part{Type: api.PartThought}, thought, true)
	case block.Type == message.BlockText, block.Type == message.BlockReasoning, block.Type == message.BlockToolCall:
		part.Title = jsonstr.String(block.Name)
		head, whole := block.Head(p.bytesLeft)
		p.add(part, head, whole)
	case block.Type == message.BlockImage && block.Attachment.ID != "":
		part.Title, part.Attachment = jsonstr.String(block.Attachment.Label()), block.Attachment.ID
		p.add(part, "", true)
	default:
		head, whole := rawjson.IndentHead(block.Raw, p.bytesLeft)
		p.add(api.Part{Type: api.PartJSON, Title: jsonstr.String(cmp.Or(block.Type, "?"))}, head, whole)
	}
}

func (p *preview) add(part api.Part, body string, whole bool) {
	p.Cut = p.Cut || len(p.Parts) == previewParts
	if p.Cut {
		return
	}
	shown := 0
	for line := range strings.Lines(jsonstr.Cut(body, p.bytesLeft)) {
		if p.linesLeft == 0 {
			break
		}
		p.linesLeft--
		shown += len(line)
	}
	p.bytesLeft -= shown
	p.Cut = !whole || shown < len(body)
	part.Title, part.Text = jsonstr.String(jsonstr.Cut(string(part.Title), titleBytes)), jsonstr.String(body[:shown])
	p.Parts = append(p.Parts, part)
}

// findHalves quotes the first surrogate halves anywhere in a message, since one makes a provider refuse the request.
func findHalves(m *message.Message) (quotes []jsonstr.String) {
	const most, contextBytes = 3, 40
	for i := range m.Blocks {
		rest := m.Blocks[i].Text()
		for len(quotes) < most {
			before, escape, after := jsonstr.CutHalf(rest)
			if escape == "" {
				break
			}
			start := len(jsonstr.Cut(before, max(len(before)-contextBytes, 0)))
			quotes = append(quotes, jsonstr.String(rest[start:len(rest)-len(after)]))
			rest = after
		}
	}
	return quotes
}
