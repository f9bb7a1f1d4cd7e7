package state

import "slices"

// FoldRow stands in the list for the messages that a rewritten history carried over. It is the first row, and as
// it is below every index, the list stays sorted.
const FoldRow = -2

// listVisible lays out the segment's rows anew.
func (v *Viewer) listVisible() {
	v.unhidden = v.unhidden[:0]
	v.carried = v.carried[:0]
	for entry, to := v.Span(); entry < to; entry++ {
		if v.Hidden(v.Kind(entry)) {
			continue
		}
		v.unhidden = append(v.unhidden, entry)
		if v.Outline.Carried.Has(entry) {
			v.carried = append(v.carried, entry)
		}
	}
	if len(v.carried) < 2 { // a row that stands for one message would save nothing
		v.carried = v.carried[:0]
		v.visible = append(v.visible[:0], v.unhidden...)
		return
	}
	v.visible = append(append(v.visible[:0], FoldRow), v.unhidden...)
	if !v.Unfolded() {
		v.visible = slices.DeleteFunc(v.visible, v.isCarried)
	}
}

func (v *Viewer) isCarried(entry int) bool { return entry >= 0 && v.Outline.Carried.Has(entry) }

// InFold reports whether the fold stands for an entry of the segment.
func (v *Viewer) InFold(entry int) bool { return len(v.carried) > 0 && v.isCarried(entry) }

// Unfolded reports whether the segment's carried-over messages have rows of their own.
func (v *Viewer) Unfolded() bool { return v.unfolded[v.Segment] }

// ToggleFold lists the carried-over messages in their places, or takes them out again. They keep their ticks.
func (v *Viewer) ToggleFold() {
	v.unfolded[v.Segment] = !v.Unfolded()
	v.Cursor = FoldRow
	v.Following = false
	v.listVisible()
	v.scrollTo(0)
}

// FoldTally counts the carried-over messages.
func (v *Viewer) FoldTally() Tally { return v.tally(v.carried) }
