// Package markdown writes entries as Markdown. Whatever a user, model or tool wrote goes into a fence or is
// escaped, so it never becomes structure.
package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Transcript is the chosen messages, under a heading for each history that they stand in.
func Transcript(s *document.Source) document.Document {
	damaged, _ := s.Damage()
	rows := s.Outline()
	render := func(out *document.Out, piece int) {
		w := writer{Source: s, out: out, begun: piece > 0}
		if piece == 0 && damaged > 0 {
			w.quote(s.Say(text.Damaged, damaged))
		}
		segment := s.SegmentOf(rows[piece].Item)
		if piece == 0 || rows[piece-1].Index < segment.FirstEntry {
			w.block()
			out.Constant("## ")
			out.Text(s.SegmentHeading(segment), inline)
		}
		w.row(rows[piece])
	}
	opening := s.Session.Entry(s.SegmentOf(rows[0].Item).FirstEntry).Call
	return pieceByRow(s, "transcript_"+document.Stamp(opening.At), render)
}

// Turn is the messages of a turn, between notes on what it lacks.
func Turn(s *document.Source) document.Document {
	damaged, place := s.Damage()
	rows := s.Outline()
	render := func(out *document.Out, piece int) {
		w := writer{Source: s, out: out, begun: piece > 0}
		if piece == 0 && s.Turn.Joined() {
			w.quote(s.Say(text.NoteJoined))
		}
		if piece == 0 && damaged > 0 { // the dump may hold a newer turn than this one
			w.quote(s.Quote(text.NoteDamaged, place))
		}
		w.row(rows[piece])
		if piece == len(rows)-1 {
			w.quote(s.Ending())
			out.Constant("\n")
		}
	}
	return pieceByRow(s, "", render)
}

func pieceByRow(s *document.Source, name string, render func(*document.Out, int)) document.Document {
	rows := s.Outline()
	size := func(piece int) int { return s.Size(rows[piece]) }
	return document.Document{Name: name, Ext: ".md", Pieces: len(rows), Size: size, Render: render}
}

type writer struct {
	*document.Source
	out   *document.Out
	begun bool // a block precedes, here or in an earlier piece
}

// origin tells of a reply that no request holds.
func (w *writer) origin(c *session.Content) mask.Text {
	if c.Response == nil || w.Turn != nil {
		return mask.Text{}
	}
	note := w.Say(text.NoteUnsent)
	if c.Tail {
		note = w.Say(text.NoteTail)
	}
	if c.Interrupted {
		note = mask.Join("; ", note, w.Quote(text.NoteInterrupted, document.Interruption(c.Response)))
	}
	return note
}

func (w *writer) row(row document.Row) {
	if row.Refers {
		w.block()
		w.out.Constant("*") // not a quote, which would read as a note on the message before it
		w.out.Text(w.Reference(row), ours)
		w.out.Constant("*")
		return
	}
	c := w.Read(row)
	if c == nil {
		return
	}
	w.block()
	w.out.Constant("### ")
	w.out.Text(w.Heading(c), inline)
	if row.Named {
		w.out.Constant(" · #")
		w.out.Number(row.Index + 1)
	}
	w.quote(w.origin(c))
	for _, note := range w.Notes(c) {
		w.quote(note.Text)
	}
	if len(c.Tools) > 0 {
		w.block()
		w.out.Text(mask.Join(", ", w.ToolNames(c)...), fenced)
	}
	for _, passage := range w.Passages(c, w.Masker) {
		if !passage.Label.Empty() {
			w.block()
			w.out.Constant("**")
			w.out.Text(passage.Label, inline)
			w.out.Constant("**")
		}
		w.block()
		w.out.Text(passage.Text, fenced)
	}
}

// block leaves a blank line after the block before.
func (w *writer) block() {
	if w.begun {
		w.out.Constant("\n\n")
	}
	w.begun = true
}

// quote adds a quoted line, unless it would be empty.
func (w *writer) quote(note mask.Text) {
	if !note.Empty() {
		w.block()
		w.out.Constant("> ")
		w.out.Text(note, inline)
	}
}

// fenced appends text and a line end, in a fence that is longer than any run of backticks in the text.
func fenced(dst []byte, text string) []byte {
	longest := 2
	for rest := text; ; {
		start := strings.Index(rest, "```")
		if start < 0 {
			break
		}
		after := strings.TrimLeft(rest[start:], "`")
		longest = max(longest, len(rest)-start-len(after))
		rest = after
	}
	fence := strings.Repeat("`", longest+1)
	for _, part := range []string{fence, "text\n", jsonstr.EscapeHalves(text), "\n", fence} {
		dst = append(dst, part...)
	}
	return dst
}

// ours appends a phrase that holds no text of the session's.
func ours(dst []byte, phrase string) []byte { return append(dst, phrase...) }

// inline appends text that stands in a line.
func inline(dst []byte, text string) []byte {
	for _, r := range jsonstr.EscapeHalves(text) {
		if unicode.IsControl(r) {
			r = ' '
		} else if strings.ContainsRune("\\`*_[]<>&#~$|", r) {
			dst = append(dst, '\\')
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}
