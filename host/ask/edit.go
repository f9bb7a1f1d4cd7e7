package ask

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Edit is a change to a request.
type Edit struct {
	Remove  []api.Removal
	Replace []api.Replacement
	Restore []Restored // in the order that they were sent
}

// Edited is what to send in place of the stored system prompt, tools and messages. Each is JSON, or "" if absent.
type Edited struct {
	System, Tools, ToolHistory string
	Messages                   []string
	Images                     []string // the blocks that refer to DSH's store
	Tokens                     int      // an estimate
}

// change is what an edit does to a piece, or to one of its sections or tools.
type change struct {
	removed bool
	text    string
}

// changes are those of one piece, by name; "" stands for the whole.
type changes map[string]change

// Apply makes the request that an edit describes.
func (r *Request) Apply(edit Edit) (*Edited, error) {
	byPiece, err := r.changesByPiece(edit)
	if err != nil {
		return nil, err
	}
	edited := &Edited{}
	var history []entry
	for i, original := range r.pieces {
		p := r.changed(original, byPiece[i])
		switch {
		case p == nil && i == r.prompt:
			return nil, worded.New(text.PartMustStay, ErrNoPrompt, i)
		case original.isTools() || original.isSystemOption():
			r.setOption(edited, p, byPiece[i])
		case p == nil:
			history = append(history, entry{original, leftOut})
		default:
			history = append(history, entry{p, kept})
		}
	}
	history, err = r.restore(history, edit.Restore)
	if err != nil {
		return nil, err
	}
	for _, p := range r.mend(history) {
		edited.add(p)
	}
	return edited, nil
}

// ApplyTyped is Apply for an edit that a user made, who must leave the model something to answer.
func (r *Request) ApplyTyped(edit Edit) (*Edited, error) {
	edited, err := r.Apply(edit)
	if err != nil || r.prompt >= 0 {
		return edited, err
	}
	asks := func(raw string) bool { return raw != gap.Raw && newPiece(Piece{Raw: raw}).isFromUser() }
	if !slices.ContainsFunc(edited.Messages, asks) {
		return nil, worded.New(text.KeepAUserMessage, ErrNoPrompt)
	}
	return edited, nil
}

// changesByPiece checks an edit, and lists what it does to each piece.
func (r *Request) changesByPiece(edit Edit) ([]changes, error) {
	byPiece := make([]changes, len(r.pieces))
	note := func(ref api.PartRef, c change) error {
		p, _, err := r.find(ref)
		if err != nil {
			return err
		}
		if p.isTools() && ref.Name == "" && !c.removed {
			return errToolsHaveNoText
		}
		if earlier, ok := byPiece[ref.I][ref.Name]; ok && earlier != c {
			return badPart(text.PartChangedTwice, ref.I)
		}
		if byPiece[ref.I] == nil {
			byPiece[ref.I] = changes{}
		}
		byPiece[ref.I][ref.Name] = c
		return nil
	}
	for _, removal := range edit.Remove {
		if err := note(api.PartRef(removal), change{removed: true}); err != nil {
			return nil, err
		}
	}
	for _, replacement := range edit.Replace {
		if err := note(replacement.PartRef, change{text: string(replacement.Text)}); err != nil {
			return nil, err
		}
	}
	for i, made := range byPiece {
		if whole, ok := made[""]; ok && !whole.removed && len(made) > 1 {
			return nil, badPart(text.PartChangedWhole, i)
		}
	}
	return byPiece, nil
}

// changed gives a piece with its changes made, or nil if nothing is left of it.
func (r *Request) changed(p *piece, made changes) *piece {
	whole, isWhole := made[""]
	switch {
	case len(made) == 0:
		return p
	case whole.removed:
		return nil
	case p.isTools():
		tools := changeTools(p.Raw, made)
		if tools == noTools {
			return nil
		}
		return r.madeFrom(p, tools)
	case isWhole:
		return r.reworded(p, whole.text)
	default:
		return r.reworded(p, changeSections(p.message.Words(), p.sections, made))
	}
}

// reworded gives a message another text. Providers refuse a blank text, so that leaves only the message's
// tool calls and attachments, or nil if it has none.
func (r *Request) reworded(p *piece, text string) *piece {
	if isBlank(text) {
		if !slices.ContainsFunc(p.message.Blocks, standsWithoutText) {
			return nil
		}
		text = ""
	}
	return r.madeFrom(p, message.WithWords(p.Raw, text))
}

func standsWithoutText(block message.Block) bool {
	return block.Type != message.BlockText && block.Type != message.BlockReasoning
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// setOption stores the tools or a bare system prompt, which are sent beside the messages. p is nil if it is left out.
func (r *Request) setOption(edited *Edited, p *piece, made changes) {
	switch {
	case p == nil:
		return
	case p.isTools():
		edited.Tools = p.Raw
		edited.ToolHistory = changeToolHistory(r.stored.ToolHistory, made)
	default:
		edited.System = p.Raw
	}
	edited.Tokens += p.Tokens
}

func (e *Edited) add(p *piece) {
	e.Messages = append(e.Messages, p.Raw)
	e.Tokens += p.Tokens
	for i := range p.message.Blocks {
		if block := &p.message.Blocks[i]; block.Type == message.BlockImage {
			e.Images = append(e.Images, block.Raw)
		}
	}
}
