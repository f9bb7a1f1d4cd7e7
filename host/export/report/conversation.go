package report

import (
	"slices"
	"sort"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Messages are numbered from 1, as the viewer shows them.

const (
	foldRows     = 400      // a longer segment is shown in several folds
	longestShown = 10 << 10 // a longer prompt or reply starts folded
	startBytes   = 160      // of the line that stands for a folded message
)

func (r *report) addConversation() {
	for rest := r.Outline(); len(rest) > 0; {
		segment := r.SegmentOf(rest[0].Item)
		end := segment.FirstEntry + segment.EntryCount
		count := sort.Search(len(rest), func(n int) bool { return rest[n].Index >= end })
		for rows := range slices.Chunk(rest[:count], foldRows) {
			r.addRows(segment, rows)
		}
		rest = rest[count:]
	}
	if r.Turn != nil && (r.Turn.Unfinished || r.Turn.Interrupted != "") {
		r.addNote(notice(r.Ending()))
	}
}

func (r *report) addRows(segment api.Segment, rows []document.Row) {
	all := r.Outline()
	first, last := &rows[0], &rows[len(rows)-1]
	view := fold{
		Title: r.SegmentHeading(segment),
		Aside: r.SayIDs(text.ReportMessageRange, first.Index+1, last.End()),
		Open:  len(all) <= foldRows || last == &all[len(all)-1],
	}
	r.addFold(view, func() {
		if first.Index == segment.FirstEntry {
			r.add(0, func(out *document.Out) { out.Fill(r.stencil.segment, document.Digits(segment.Index+1)) })
		}
		for n := range rows {
			row := &rows[n]
			r.add(r.Size(*row), func(out *document.Out) { r.drawMessage(out, *row) })
		}
	})
}

func (r *report) drawMessage(out *document.Out, row document.Row) {
	if row.Refers {
		out.Fill(r.stencil.reference, document.Digits(int(row.FirstAt)+1), r.Reference(row))
		return
	}
	c := r.Read(row)
	if c == nil {
		return
	}
	passages, names, notes := r.Passages(c, r.Masker), r.ToolNames(c), r.entryNotes(c)
	start := mask.Join(", ", names...)
	if len(passages) > 0 {
		start = passages[0].Text
	} else if len(names) == 0 && !c.Damage.Exists() && !c.Reasoning {
		notes = append(notes, soft(r.Say(text.NoContent)))
	}
	start = document.Opening(start, startBytes)
	open := startsOpen(c, passages)
	if row.Aside != nil {
		out.Fill(r.stencil.aside[open], document.Letter(c.Kind), r.Heading(c), start)
	} else {
		number := document.Digits(row.Index + 1)
		out.Fill(r.stencil.message[open], document.Letter(c.Kind), number, r.Heading(c), start, number)
	}
	for _, note := range notes {
		out.Note(r.stencil.note, note)
	}
	for _, passage := range passages {
		if !passage.Label.Empty() {
			out.Note(r.stencil.note, soft(passage.Label))
		}
		out.Fill(r.stencil.text, passage.Text)
	}
	for i, tool := range c.Tools {
		out.Fill(r.stencil.tool, names[i], r.Masker.MaskJSON(tool.Raw))
	}
	out.Constant("</details>")
}

func startsOpen(c *session.Content, passages []document.Passage) bool {
	size := 0
	for _, passage := range passages {
		size += len(passage.Text.String())
	}
	spoken := c.Kind == api.KindUser || c.Kind == api.KindAssistant
	return spoken && size <= longestShown || c.Damage.Exists()
}

func (r *report) entryNotes(c *session.Content) (notes []document.Note) {
	if c.Unsent {
		notes = append(notes, soft(r.Say(text.NoteUnsent)))
	}
	if c.Interrupted && r.Turn == nil {
		notes = append(notes, notice(r.Quote(text.NoteInterrupted, document.Interruption(c.Response))))
	}
	return append(notes, r.Notes(c)...)
}
