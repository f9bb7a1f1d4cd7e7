package message

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Block types. The set is open: others keep their own name and their raw JSON.
const (
	BlockText      = "text"
	BlockReasoning = "reasoning"
	BlockToolCall  = "tool-call"
	BlockImage     = "image"
	// BlockToolAddition tells the model of a tool that was added after the conversation began.
	BlockToolAddition = "tool-addition"

	blockToolResult = "tool-result"
)

// Block is one piece of a message's content.
type Block struct {
	Type       string
	ID         string // of a tool call
	Name       string // of the tool that is called, added or removed
	Attachment Attachment
	Raw        string

	text string // JSON of the text, or of a tool call's arguments
}

// Attachment refers to an image or file in DSH's attachment store.
type Attachment struct {
	ID, Name, MediaType string
	Width, Height       int // not positive when unknown
}

func (b *Block) readField(key string, r *rawjson.Reader) {
	switch key {
	case "type":
		b.Type = r.Text()
	case "text", "arguments":
		b.text = r.Raw()
	case "id":
		b.ID = r.Text()
	case "name", "toolName":
		b.Name = r.Text()
	case "attachment":
		b.Attachment.read(r)
	}
}

func (a *Attachment) read(r *rawjson.Reader) {
	for key := range r.Members() {
		switch key {
		case "attachmentId":
			a.ID = r.Text()
		case "name":
			a.Name = r.Text()
		case "mediaType":
			a.MediaType = r.Text()
		case "width":
			a.Width = r.Count()
		case "height":
			a.Height = r.Count()
		}
	}
}

// Label names an image by its file name and size.
func (a *Attachment) Label() string {
	side := func(pixels int) string {
		if pixels <= 0 {
			return "?"
		}
		return strconv.Itoa(pixels)
	}
	return cmp.Or(a.Name, a.MediaType) + " " + side(a.Width) + "×" + side(a.Height)
}

// Text is the text of a text or reasoning block, or the arguments of a tool call.
func (b *Block) Text() string {
	text, _ := b.Head(math.MaxInt)
	return text
}

// Head is about the first limit bytes of Text, and whether that is all.
func (b *Block) Head(limit int) (text string, whole bool) {
	if b.Type == BlockToolCall && !strings.HasPrefix(b.text, `"`) {
		text = jsonstr.Cut(cmp.Or(b.text, "{}"), limit)
		return text, len(text) >= len(b.text)
	}
	return jsonstr.Head(b.text, limit)
}

// Readable is the block as format 1 words it, with at most about limit bytes of its text.
func (b *Block) Readable(limit int) (text string, whole bool) {
	switch b.Type {
	case BlockText, BlockReasoning:
		return b.Head(limit)
	case BlockToolCall:
		arguments, whole := b.Head(limit)
		if whole {
			arguments += ")"
		}
		return "→ " + b.Name + "(" + arguments, whole
	case BlockImage:
		return "[image " + b.Attachment.Label() + "]", true
	default:
		return "[" + strings.TrimSpace(b.Type+" "+cmp.Or(b.Attachment.Name, b.Name)) + "]", true
	}
}

// Text joins the readable form of the blocks with sep, leaving out reasoning unless asked.
func (m *Message) Text(sep string, reasoning bool) string {
	texts := make([]string, 0, len(m.Blocks))
	for i := range m.Blocks {
		if block := &m.Blocks[i]; reasoning || block.Type != BlockReasoning {
			text, _ := block.Readable(math.MaxInt)
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, sep)
}

// ParseBlock reads one block of a reply.
func ParseBlock(raw string) Block {
	block := Block{Raw: raw}
	r := rawjson.NewReader(raw)
	for key := range r.Members() {
		block.readField(key, r)
	}
	return block
}

// SaysSomething reports whether the block is text or reasoning that is not blank.
func (b *Block) SaysSomething() bool {
	return (b.Type == BlockText || b.Type == BlockReasoning) && strings.TrimFunc(b.Text(), isSpace) != ""
}
