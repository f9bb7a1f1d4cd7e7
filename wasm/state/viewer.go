package state

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const pollInterval = 500 * time.Millisecond

// Viewer is one session's entry stream as a person browses it. It knows the
// kind of every entry, and fetches rows and bodies only as they come into view.
type Viewer struct {
	ID      string       // of the dump
	Outline *api.Outline // nil until it has loaded
	Err     error        // of the last request for the outline or for rows
	Segment int
	Selection
	Handover Handover

	AsJSON    bool
	Following bool // the list stays at its end as entries arrive
	Cursor    int  // the row that keys act on; -1 for none

	scope     *loop.Scope
	polling   task
	unhidden  []int        // the entries of the segment whose kind is not hidden
	carried   []int        // those of them that FoldRow stands for
	visible   []int        // the rows of the list: FoldRow, if any, and the unhidden entries that it does not fold
	unfolded  map[int]bool // by segment
	sought    *Match       // to go to once the outline has it
	scrollTop float64
	height    float64
	rows      rowCache
	bodies    map[int]*Body // of the entries that are open
}

// NewViewer returns a viewer that loads once it is attached.
func NewViewer(id string) *Viewer {
	return &Viewer{ID: id, Cursor: -1, bodies: map[int]*Body{}, unfolded: map[int]bool{}}
}

// Attach shows the viewer in a mounted view, as it was left if it was shown before.
func (v *Viewer) Attach(scope *loop.Scope) {
	v.scope = scope
	v.Handover = Handover{}
	v.rows.loading.stop()
	v.Refresh()
	if v.Outline != nil {
		v.scrollTo(v.scrollTop)
		v.reloadBodies(func(b *Body) bool { return b.Loading })
	}
}

// ElementID gives one of the viewer's elements its id.
func (v *Viewer) ElementID(name string) string { return v.scope.ID(name) }

// Refresh asks what has changed now, and from then on at intervals.
func (v *Viewer) Refresh() {
	route := Route("outline", "id", v.ID)
	if v.Outline != nil {
		route = Route("outline", "id", v.ID, "revision", v.Outline.Revision, "tail", v.Outline.TailSeq)
	}
	v.polling.set(get(v.scope, route, func(outline *api.Outline, err error) {
		v.polling.set(after(v.scope, pollInterval, v.Refresh))
		if err != nil || !v.rows.failed {
			v.Err = err
		}
		if err != nil {
			return
		}
		if !outline.Unchanged {
			v.adopt(outline)
		}
		if v.sought != nil {
			v.Reveal(*v.sought)
			v.sought = nil // if even this outline lacks the entry, the dump was replaced
		}
		v.fetchRows()
	}))
}

func (v *Viewer) adopt(outline *api.Outline) {
	before := v.Outline
	v.Outline = outline
	last := max(len(outline.Segments)-1, 0)
	// Entries are only added, except that the newest reply disappears when a failed call is tried again.
	sameEntries := before != nil && before.Total > 0 && outline.Epoch == before.Epoch &&
		outline.Total >= before.Total-1 && len(outline.Segments) >= len(before.Segments)
	if !sameEntries {
		v.Selection = Selection{hidden: v.hidden}
		v.rows.entries = nil
		v.Cursor = -1
		v.Segment = last
		v.closeBodies(0)
		clear(v.unfolded)
	}
	// The newest reply may now be another entry, or none. Its tick must not pass to what has taken its place.
	tailTicked := sameEntries && before.TailSeq > 0 && v.selected[before.Total-1]
	if tailTicked {
		v.selected[before.Total-1] = false
	}
	v.setKinds(outline.Kinds)
	if tailTicked && outline.FormerTail != nil {
		v.selected[*outline.FormerTail] = true
	}
	v.closeBodies(outline.Total)
	if v.Cursor >= outline.Total {
		v.Cursor = -1
	}
	v.rows.expireUnsettled()
	v.reloadBodies(func(b *Body) bool { return b.Preview == nil || unsettled(&b.Preview.Entry) })
	if v.Following {
		v.Segment = last
	}
	v.listVisible()
	if v.Following {
		v.scrollToEnd()
	} else if !sameEntries {
		v.scrollTo(0)
	}
}

// Span is the range of entries in the segment that is shown.
func (v *Viewer) Span() (from, to int) {
	if len(v.Outline.Segments) == 0 {
		return 0, 0
	}
	segment := v.Outline.Segments[v.Segment]
	return segment.FirstEntry, segment.FirstEntry + segment.EntryCount
}

// position is where an entry stands in the list, or would if it were listed.
func (v *Viewer) position(entry int) (position int, listed bool) {
	return slices.BinarySearch(v.visible, entry)
}

// ShowSegment goes to the start of a segment, or of the nearest that there is.
func (v *Viewer) ShowSegment(segment int) {
	segment = max(min(segment, len(v.Outline.Segments)-1), 0)
	if segment == v.Segment {
		return
	}
	v.Segment = segment
	v.Following = false
	v.Cursor = -1
	v.listVisible()
	v.scrollTo(0)
}

// ToggleKind hides or shows a kind, keeping the list at the entry that was at its top.
func (v *Viewer) ToggleKind(kind api.Kind) {
	top := FoldRow // which is before every other row
	if len(v.visible) > 0 && v.scrollTop > 0 {
		top = v.visible[v.positionAt(v.scrollTop)]
	}
	v.toggleHidden(kind)
	v.listVisible()
	if v.Following {
		v.scrollToEnd()
		return
	}
	position, _ := v.position(top)
	v.scrollTo(v.offset(position))
}

// ShowAllKinds hides nothing any more.
func (v *Viewer) ShowAllKinds() {
	clear(v.hidden[:])
	v.listVisible()
	v.scrollTo(0)
	v.Focus("list")
}

// JumpToEnd goes to the segment's last entry. In the newest segment the list then follows new ones.
func (v *Viewer) JumpToEnd() {
	v.Following = v.Segment >= len(v.Outline.Segments)-1
	if len(v.visible) > 0 {
		v.Cursor = v.visible[len(v.visible)-1]
	}
	v.scrollToEnd()
}

// Viewers remembers the last few viewers, so that leaving the tab loses no place or selection.
type Viewers struct{ recent []*Viewer }

// Attach shows a dump's viewer in a mounted view.
func (vs *Viewers) Attach(scope *loop.Scope, id string) *Viewer {
	const remembered = 4
	v := NewViewer(id)
	if i := slices.IndexFunc(vs.recent, func(v *Viewer) bool { return v.ID == id }); i >= 0 {
		v = vs.recent[i]
		vs.recent = slices.Delete(vs.recent, i, i+1)
	}
	// It is out of the list while shown, so two views never share one.
	scope.OnClose(func() {
		if !scope.Crashed() {
			vs.recent = slices.Insert(vs.recent[:min(len(vs.recent), remembered-1)], 0, v)
		}
	})
	v.Attach(scope)
	return v
}

// OpenViewer shows a dump in a view that outlives the viewer. The caller detaches it.
func OpenViewer(scope *loop.Scope, id string) *Viewer {
	v := NewViewer(id)
	v.Attach(scope)
	return v
}

// Detach stops a viewer's requests.
func (v *Viewer) Detach() {
	v.Handover.Cancel()
	v.polling.stop()
	v.rows.loading.stop()
	v.closeBodies(0)
}
