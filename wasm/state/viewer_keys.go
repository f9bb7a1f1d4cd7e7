package state

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// Focus gives one of the viewer's elements the keyboard.
func (v *Viewer) Focus(name string) { v.scope.Focus(v.ElementID(name)) }

// Key acts on a key pressed in the list, and reports whether it has a meaning there.
func (v *Viewer) Key(e *ui.Event) bool {
	key := strings.ToLower(e.Key)
	switch {
	case e.Alt:
		return false
	case e.Ctrl:
		if key == "a" {
			v.SelectSegment()
		}
		return key == "a"
	case key == "[":
		v.ShowSegment(v.Segment - 1)
	case key == "]":
		v.ShowSegment(v.Segment + 1)
	case key == "j":
		v.ShowJSON(!v.AsJSON)
	case key == "escape" && v.SelectedCount() > 0:
		v.ClearSelection()
	default:
		return len(v.visible) > 0 && (v.move(e.Key, e.Shift) || v.actOnCursor(key, e.Shift))
	}
	return true
}

func (v *Viewer) move(key string, selecting bool) bool {
	cursor, listed := v.position(v.Cursor)
	if !listed {
		cursor = -1
	}
	from, to, moves := v.viewport().keyMove(key, cursor)
	if !moves {
		return false
	}
	if selecting {
		v.tickRows(from, to, true)
	}
	v.Cursor = v.visible[to]
	if key == "End" {
		v.JumpToEnd()
	} else {
		v.reveal(to)
	}
	return true
}

func (v *Viewer) actOnCursor(key string, shift bool) bool {
	position, listed := v.position(v.Cursor)
	if !listed {
		return false
	}
	isOpen, toggle := v.bodies[v.Cursor] != nil, func() { v.ToggleBody(v.Cursor) }
	if v.Cursor == FoldRow {
		isOpen, toggle = v.Unfolded(), v.ToggleFold
	}
	switch {
	case key == " ":
		v.Select(v.Cursor, shift)
	case key == "enter", key == "arrowright" && !isOpen, key == "arrowleft" && isOpen:
		toggle()
	case key == "arrowright", key == "arrowleft": // already open, or already closed
	case key == "c" && v.Cursor != FoldRow:
		v.HandOver(ToClipboard, v.Cursor)
	default:
		return false
	}
	v.reveal(position)
	return true
}
