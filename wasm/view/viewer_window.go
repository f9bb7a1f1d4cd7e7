package view

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
)

// dumpWindow is the tab's viewer inside a dialog.
type dumpWindow struct {
	viewer *state.Viewer
	render loop.Render
}

func openDumpWindow(scope *loop.Scope, id string) *dumpWindow {
	v := state.OpenViewer(scope, id)
	return &dumpWindow{v, mountViewer(scope, v)}
}

func (w *dumpWindow) title() string {
	if w.viewer.Outline == nil {
		return w.viewer.ID
	}
	return cmp.Or(w.viewer.Outline.Meta.Title, w.viewer.ID)
}

func (w *dumpWindow) close() { w.viewer.Detach() }
