package document

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Row is what people read of the chosen items: one message, or a reference to messages that earlier rows give.
type Row struct {
	Run
	// FirstAt and LastAt are the entries that give the run's first and last message.
	FirstAt, LastAt int32
	Refers          bool
	Named           bool // a reference leads to this row, so it must be shown, and with its number
}

// Outline gives each chosen message at the first place where it was chosen. Where a rewritten history carries it over,
// or a system prompt or tool list comes back, a row only refers to it. Time and memory go with the size of the dump.
func (s *Source) Outline() []Row {
	s.outlining.Do(func() {
		o := outliner{Source: s, givenIn: map[*dump.Object]int32{}, segment: -1}
		for segment, run := range s.BySegment() {
			o.enter(segment)
			o.add(run)
		}
		o.name()
		s.outline = o.rows
	})
	return s.outline
}

// Size is roughly that of a row, in bytes.
func (s *Source) Size(row Row) int {
	if row.Refers {
		return 0
	}
	return s.Peek(row.Item).Object.Size()
}

type outliner struct {
	*Source
	rows    []Row
	givenIn map[*dump.Object]int32 // the row that has the text

	segment      int
	keptAt, kept int // the entries that the segment keeps from the start of the history before it
	// covered is how many of those are known to be given. They are passed over in one step.
	covered int
}

func (o *outliner) enter(segment int) {
	for o.segment < segment {
		o.segment++
		o.keptAt, o.kept = o.Session.Repeated(o.segment)
		o.covered = min(o.covered, o.kept)
	}
}

func (o *outliner) add(run Run) {
	for item := run.Item; item.Index < run.End(); {
		position := item.Index - o.keptAt
		if o.Turn == nil && position >= 0 && position < o.covered {
			count := min(o.covered-position, run.End()-item.Index)
			o.refer(Run{item, count})
			item.Index += count
			continue
		}
		o.addOne(item)
		if position == o.covered && position < o.kept {
			o.covered++
		}
		item.Index++
	}
}

func (o *outliner) addOne(item Item) {
	entry := o.Peek(item)
	row, isGiven := o.givenIn[entry.Object]
	if !isGiven && entry.Object != nil {
		o.givenIn[entry.Object] = int32(len(o.rows))
	}
	// A turn gives all of its messages whole.
	if isGiven && o.Turn == nil && (entry.Changed || o.Session.Carries(entry, o.rows[row].Index)) {
		o.refer(Run{item, 1})
		return
	}
	o.rows = append(o.rows, Row{Run: Run{item, 1}})
}

// refer adds a reference, or lengthens the one that ends where the run starts.
func (o *outliner) refer(run Run) {
	last := &o.rows[len(o.rows)-1] // there is one, which gives the text
	follows := last.Refers && last.End() == run.Index && last.Index >= o.Session.Segments[o.segment].FirstEntry
	if follows && !o.Peek(last.Item).Changed && !o.Peek(run.Item).Changed {
		last.Count += run.Count
		return
	}
	o.rows = append(o.rows, Row{Run: run, Refers: true})
}

// name tells each reference where it leads, and those rows that it does.
func (o *outliner) name() {
	original := func(index int) int32 {
		row := &o.rows[o.givenIn[o.Session.Entry(index).Object]]
		row.Named = true
		return int32(row.Index)
	}
	for n := range o.rows {
		if row := &o.rows[n]; row.Refers {
			row.FirstAt = original(row.Index)
			row.LastAt = original(row.End() - 1)
		}
	}
}

// Reference words a row that refers. Messages are numbered from 1, as in the viewer.
func (s *Source) Reference(row Row) mask.Text {
	first, last := int(row.FirstAt)+1, int(row.LastAt)+1
	switch entry := s.Peek(row.Item); {
	case entry.Changed:
		return s.SayIDs(text.NoteChangedBack, entry.Call.Seq, first)
	case row.Count == 1:
		return s.SayIDs(text.NoteCarriedOne, first)
	default:
		return s.SayIDs(text.NoteCarried, row.Count, first, last)
	}
}
