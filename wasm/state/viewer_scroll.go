package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Window is the part of the list that is drawn.
type Window struct {
	Entries      []int   // of which the first may be FoldRow
	First        int     // the position of Entries[0]
	Above, Below float64 // the height of the rows that are left out
}

// Window returns the rows in and near view.
func (v *Viewer) Window() Window {
	from, to, above, below := v.viewport().window()
	return Window{v.visible[from:to], from, above, below}
}

// InView counts the first and last rows in view from 1, and all that are listed.
func (v *Viewer) InView() (first, last, listed int) {
	from, to := v.around(0)
	return min(from+1, to), to, len(v.visible)
}

// HiddenCount counts the segment's entries whose kind is hidden.
func (v *Viewer) HiddenCount() int {
	from, to := v.Span()
	return to - from - len(v.unhidden)
}

func (v *Viewer) viewport() viewport {
	return viewport{len(v.visible), v.scrollTop, v.height, v.offset}
}

func (v *Viewer) around(margin int) (from, to int) { return v.viewport().around(margin) }

// offset is how far from the list's top the row at a position starts.
func (v *Viewer) offset(position int) float64 {
	offset := float64(position * RowHeight)
	for entry, body := range v.bodies {
		if at, listed := v.position(entry); listed && at < position {
			offset += body.height
		}
	}
	return offset
}

// positionAt is the position of the row, or open body, at an offset.
func (v *Viewer) positionAt(offset float64) int { return v.viewport().positionAt(offset) }

// Scrolled takes the list's new scroll position. Scrolling up stops following.
func (v *Viewer) Scrolled(top float64) {
	if top < v.scrollTop && top < v.viewport().end()-RowHeight {
		v.Following = false
	}
	v.scrollTop = top
	v.fetchRows()
}

// Resized takes the list's new height.
func (v *Viewer) Resized(height float64) {
	v.height = height
	if v.Following {
		v.scrollToEnd()
	}
	v.fetchRows()
}

func (v *Viewer) scrollTo(top float64) {
	v.scrollTop = v.viewport().clamp(top)
	v.scope.ScrollTo(v.ElementID("list"), v.scrollTop)
	v.fetchRows()
}

func (v *Viewer) scrollToEnd() { v.scrollTo(v.viewport().end()) }

// reveal scrolls as little as it takes to show a row, and as much of its body as fits.
func (v *Viewer) reveal(position int) {
	if target := v.viewport().revealing(position); target != v.scrollTop {
		v.Following = false
		v.scrollTo(target)
	}
}

// Return puts the list back where it was, after another view has taken its place.
func (v *Viewer) Return() { v.scrollTo(v.scrollTop) }

// Match is a text that a search found in an entry.
type Match struct {
	Entry int
	Query string
}

// Reveal opens an entry at a match, whatever segment it is in, and even if it is folded away or its kind is hidden.
func (v *Viewer) Reveal(match Match) {
	entry := match.Entry
	if v.Outline == nil || entry >= v.Outline.Total {
		v.sought = &match
		return
	}
	holdsIt := func(s api.Segment) bool { return entry < s.FirstEntry+s.EntryCount }
	v.ShowSegment(slices.IndexFunc(v.Outline.Segments, holdsIt))
	v.hidden[v.Kind(entry)] = false
	v.unfolded[v.Segment] = v.Unfolded() || v.isCarried(entry)
	v.listVisible()
	v.ShowJSON(false)
	v.openAt(match)
	position, _ := v.position(entry)
	v.scrollTo(v.offset(position))
	v.Focus("list")
}
