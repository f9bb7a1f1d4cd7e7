package fork

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// prompt is a message of the user's. Its attachments are references into DSH's store, which all sessions share.
type prompt struct {
	blocks   []message.Block
	timeZone string
}

func readPrompt(in *input) prompt {
	raw := string(in.raw)
	return prompt{message.Parse(raw).Blocks, gjson.Get(raw, "source.clientTimeZone").Str}
}

func isText(block message.Block) bool { return block.Type == message.BlockText }

func isImage(block message.Block) bool { return block.Type == message.BlockImage }

// text joins the text blocks as DSH's chat does.
func (p prompt) text() string {
	var all strings.Builder
	for _, block := range p.blocks {
		if isText(block) {
			all.WriteString(block.Text())
		}
	}
	return all.String()
}

func (p prompt) attachments() []api.ForkAttachment {
	attachments := []api.ForkAttachment{}
	for _, block := range p.blocks {
		if !isText(block) {
			attachments = append(attachments, api.ForkAttachment{
				ID: block.Attachment.ID, Name: block.Attachment.Name, Image: isImage(block),
			})
		}
	}
	return attachments
}

// shown is the text as DSH's chat shows it.
func (p prompt) shown() string { return mentionsIn(p.text()).show(p.text()) }

// edited is the prompt with the changes that a request asks for.
func (p prompt) edited(request *api.ForkRequest) (prompt, error) {
	p, err := p.without(request.Remove)
	if err != nil || request.Text == nil {
		return p, err
	}
	return p.withText(mentionsIn(p.text()).restore(string(*request.Text))), nil
}

// without drops the attachments at the given positions.
func (p prompt) without(positions []int) (prompt, error) {
	kept, count := []message.Block{}, 0
	for _, block := range p.blocks {
		if isText(block) || !slices.Contains(positions, count) {
			kept = append(kept, block)
		}
		if !isText(block) {
			count++
		}
	}
	for _, position := range positions {
		if position < 0 || position >= count {
			return p, worded.Refuse(api.CodeBadRequest, text.ForkNoAttachment, position, count)
		}
	}
	p.blocks = kept
	return p, nil
}

// withText puts text where the old text began, or else last. Blank text makes no block, which providers reject.
func (p prompt) withText(text string) prompt {
	if text == p.text() {
		return p
	}
	at := slices.IndexFunc(p.blocks, isText)
	p.blocks = slices.DeleteFunc(slices.Clone(p.blocks), isText)
	if at < 0 {
		at = len(p.blocks)
	}
	if !api.Blank(text) {
		p.blocks = slices.Insert(p.blocks, at, message.ParseBlock(message.TextBlock(text)))
	}
	return p
}

func (p prompt) empty() bool { return api.Blank(p.text()) && len(p.attachments()) == 0 }

// message is the prompt as DSH's own API would queue it.
func (p prompt) message(id string) json.RawMessage {
	content := make([]json.RawMessage, len(p.blocks))
	for i, block := range p.blocks {
		content[i] = json.RawMessage(block.Raw)
	}
	source := map[string]string{"kind": message.SourceUser, "rpcId": id}
	if p.timeZone != "" {
		source["clientTimeZone"] = p.timeZone
	}
	// The blocks were read as JSON, and the rest is strings.
	encoded, _ := json.Marshal(map[string]any{"id": id, "role": "user", "content": content, "source": source})
	return encoded
}
