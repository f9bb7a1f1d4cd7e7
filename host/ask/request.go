// Package ask makes the requests of an experiment: a stored one with parts changed, always in a form that providers
// accept. It does no I/O.
package ask

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Why an edit is refused. Both are wrapped in errors that name the part.
var (
	ErrBadPart  = worded.New(text.Invalid)
	ErrNoPrompt = worded.New(text.EditLeavesNoPrompt)
)

func badPart(phrase text.Phrase, args ...any) error {
	return worded.New(text.Because, ErrBadPart, worded.New(phrase, args...))
}

// Piece is a system prompt, a list of tools or a message, as it is stored.
type Piece struct {
	Raw       string
	Tokens    int
	OwnPrompt bool // it opened or steered the turn of the call
}

// Stored is what a call sent.
type Stored struct {
	Pieces      []Piece // in the order of GET seen
	ToolHistory string  // JSON; "" without one
	Sections    []dump.Section
	SideCall    bool // a title or a summary, whose last message is its instruction
	// Estimate counts the tokens of a piece that an edit has made.
	Estimate func(raw string) int
}

// Request is a stored request, ready to be edited any number of times. One goroutine uses it at a time.
type Request struct {
	stored Stored
	pieces []*piece
	prompt int // the piece that must stay, or -1
}

type piece struct {
	Piece
	asStored string          // Raw, before any edit
	message  message.Message // empty for tools
	role     string
	tools    []message.Definition // nil for a message
	sections []dump.Section
	hollow   *piece // caches Request.hollowed
}

func newPiece(stored Piece) *piece {
	p := &piece{Piece: stored, asStored: stored.Raw}
	if p.isTools() {
		p.tools = message.Definitions(p.Raw)
	} else {
		p.message = message.Parse(p.Raw)
		p.role = roleOf(p.Raw)
	}
	return p
}

func (p *piece) isTools() bool { return p.Raw[0] == '[' }

// isSystemOption reports a system prompt that is no message, as DSH 0.1 sends it.
func (p *piece) isSystemOption() bool { return p.Raw[0] == '"' }

// New prepares a request whose pieces could all be read.
func New(stored Stored) *Request {
	r := &Request{stored: stored, prompt: -1}
	var newestSystem *piece
	for i, storedPiece := range stored.Pieces {
		p := newPiece(storedPiece)
		r.pieces = append(r.pieces, p)
		if p.message.Class == message.System {
			newestSystem = p
		}
		if p.message.Class == message.Prompt || stored.SideCall && p.isFromUser() {
			r.prompt = i
		}
	}
	if opening := slices.IndexFunc(stored.Pieces, func(p Piece) bool { return p.OwnPrompt }); opening >= 0 {
		r.prompt = opening
	}
	if newestSystem != nil && sectionsFit(stored.Sections, newestSystem.message.Words()) {
		newestSystem.sections = stored.Sections
	}
	return r
}

// madeFrom is a piece that an edit has made of another.
func (r *Request) madeFrom(source *piece, raw string) *piece {
	p := newPiece(Piece{Raw: raw, Tokens: r.stored.Estimate(raw)})
	p.asStored = source.asStored
	return p
}

// Prompt is the index of the piece that cannot be left out. It is -1 if a compaction has taken the turn's prompt.
func (r *Request) Prompt() int { return r.prompt }

// Named lists the sections and tools, which can be changed one by one.
func (r *Request) Named() []api.NamedPart {
	named := []api.NamedPart{}
	for i, p := range r.pieces {
		sizes := p.sizes()
		total := 0
		for _, size := range sizes {
			total += size
		}
		for n, name := range p.names() {
			tokens := p.Tokens * sizes[n] / max(total, 1)
			named = append(named, api.NamedPart{PartRef: api.PartRef{I: i, Name: name}, Tokens: tokens})
		}
	}
	return named
}

func (p *piece) names() (names []string) {
	for _, section := range p.sections {
		names = append(names, section.Name)
	}
	for _, tool := range p.tools {
		names = append(names, tool.Name)
	}
	return names
}

// sizes lists the length of each section or tool, in the order of names.
func (p *piece) sizes() (sizes []int) {
	for _, section := range p.sections {
		sizes = append(sizes, section.End-section.Start)
	}
	for _, tool := range p.tools {
		sizes = append(sizes, len(tool.Raw))
	}
	return sizes
}

// find looks a reference up. place is that of its section or tool within the piece, or -1 for the whole piece.
func (r *Request) find(ref api.PartRef) (p *piece, place int, err error) {
	if ref.I < 0 || ref.I >= len(r.pieces) {
		return nil, 0, badPart(text.NoSuchPart, ref.I, len(r.pieces))
	}
	p = r.pieces[ref.I]
	if ref.Name == "" {
		return p, -1, nil
	}
	place = slices.Index(p.names(), ref.Name)
	if place < 0 {
		return nil, 0, badPart(text.NoSuchSection, ref.I, ref.Name)
	}
	return p, place, nil
}

// Text is what a replacement of a part replaces: the text of a message or a section, or a tool's description.
func (r *Request) Text(ref api.PartRef) (string, error) {
	p, place, err := r.find(ref)
	switch {
	case err != nil:
		return "", err
	case p.isTools() && place < 0:
		return "", errToolsHaveNoText
	case p.isTools():
		return p.tools[place].Description, nil
	case place >= 0:
		section := p.sections[place]
		return p.message.Words()[section.Start:section.End], nil
	default:
		return p.message.Words(), nil
	}
}

var errToolsHaveNoText = badPart(text.ToolsHaveNoText)
