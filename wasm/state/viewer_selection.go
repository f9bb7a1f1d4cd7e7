package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Selection is the entries that are ticked, across segments. A hidden entry is
// never selected, so nothing that the user cannot see is acted on.
type Selection struct {
	kinds    string
	selected []bool
	hidden   [256]bool // by api.Kind
	anchor   int       // the row last ticked alone, plus 1, so that 0 is none
}

func (s *Selection) setKinds(kinds string) {
	s.kinds = kinds
	kept := min(len(s.selected), len(kinds))
	s.selected = append(s.selected[:kept], make([]bool, len(kinds)-kept)...)
	s.dropHidden()
}

// Kind is the kind of an entry.
func (s *Selection) Kind(entry int) api.Kind { return api.Kind(s.kinds[entry]) }

// Hidden reports whether a kind is hidden.
func (s *Selection) Hidden(kind api.Kind) bool { return s.hidden[kind] }

// Selected reports whether an entry is ticked.
func (s *Selection) Selected(entry int) bool { return s.selected[entry] }

// SelectedCount counts the ticked entries of every segment.
func (s *Selection) SelectedCount() (count int) {
	for _, selected := range s.selected {
		if selected {
			count++
		}
	}
	return count
}

// ClearSelection unticks everything.
func (s *Selection) ClearSelection() {
	clear(s.selected)
	s.anchor = 0
}

func (s *Selection) toggleHidden(kind api.Kind) {
	s.hidden[kind] = !s.hidden[kind]
	s.dropHidden()
}

func (s *Selection) dropHidden() {
	for entry := range s.selected {
		s.selected[entry] = s.selected[entry] && !s.Hidden(s.Kind(entry))
	}
}

// Tally counts entries, and those of them that are ticked.
type Tally struct{ Total, Selected int }

// Full reports whether there are some and all are ticked.
func (t Tally) Full() bool { return t.Total > 0 && t.Selected == t.Total }

func (s *Selection) tally(entries []int) Tally {
	tally := Tally{Total: len(entries)}
	for _, entry := range entries {
		if s.selected[entry] {
			tally.Selected++
		}
	}
	return tally
}

// Tallies counts the segment's entries by kind, and all that are not hidden.
func (v *Viewer) Tallies() (byKind *[256]Tally, unhidden Tally) {
	byKind = new([256]Tally)
	for entry, to := v.Span(); entry < to; entry++ {
		tally := &byKind[v.Kind(entry)]
		tally.Total++
		if v.selected[entry] {
			tally.Selected++
		}
	}
	return byKind, v.tally(v.unhidden)
}

// Select ticks or unticks a row.
// With asRange, all rows from the one last picked to this one are ticked or unticked like the one last picked.
func (v *Viewer) Select(row int, asRange bool) {
	v.Cursor = row
	from, anchored := v.position(v.anchor - 1)
	switch {
	case asRange && anchored:
		to, _ := v.position(row)
		v.tickRows(from, to, v.isTicked(v.visible[from]))
	case row == FoldRow:
		v.toggleAll(v.carried)
		v.anchor = row + 1
	default:
		v.selected[row] = !v.selected[row]
		v.anchor = row + 1
	}
}

func (v *Viewer) isTicked(row int) bool {
	if row == FoldRow {
		return v.FoldTally().Full()
	}
	return v.selected[row]
}

// tickRows ticks or unticks the rows from one position to another, the first of which becomes the anchor.
func (v *Viewer) tickRows(from, to int, tick bool) {
	v.anchor = v.visible[from] + 1
	for _, row := range v.visible[min(from, to) : max(from, to)+1] {
		switch {
		case row != FoldRow:
			v.selected[row] = tick
		case !v.Unfolded(): // else its messages have rows of their own
			v.tick(v.carried, tick)
		}
	}
}

// SelectKind ticks the segment's entries of a kind, or unticks them if all are ticked.
func (v *Viewer) SelectKind(kind api.Kind) {
	v.toggleAll(slices.DeleteFunc(slices.Clone(v.unhidden), func(entry int) bool { return v.Kind(entry) != kind }))
}

// SelectSegment ticks every entry of the segment that is not hidden, or unticks them if all are ticked.
func (v *Viewer) SelectSegment() { v.toggleAll(v.unhidden) }

func (s *Selection) toggleAll(entries []int) { s.tick(entries, !s.tally(entries).Full()) }

func (s *Selection) tick(entries []int, tick bool) {
	for _, entry := range entries {
		s.selected[entry] = tick
	}
}

// chosen is the selection as the host takes it: ranges of entries, and the newest reply apart.
// That reply is named by the seq of its call, since its index may change at any moment.
func (v *Viewer) chosen() (ranges [][2]int, reply int) {
	for entry, selected := range v.selected {
		last := len(ranges) - 1
		switch {
		case !selected:
		case entry == v.Outline.Total-1 && v.Outline.TailSeq > 0:
			reply = v.Outline.TailSeq
		case last >= 0 && ranges[last][1] == entry-1:
			ranges[last][1] = entry
		default:
			ranges = append(ranges, [2]int{entry, entry})
		}
	}
	return ranges, reply
}
