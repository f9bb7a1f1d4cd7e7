package view

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const (
	iconDumps  = "M2.5 4c0-2 11-2 11 0s-11 2-11 0v8c0 2 11 2 11 0V4M2.5 8c0 2 11 2 11 0"
	iconFolder = "M2 3.5h4L7.5 5H14v7.5H2z"
	iconTrash  = "M2.5 4h11M6 4V2.5h4V4M4 4l.5 9.5h7L12 4M6.5 6.5v4.5M9.5 6.5v4.5"
)

func managerViews() []loop.View {
	return []loop.View{
		{Name: "dumps", Slot: "sidebar.footer.action", Order: 20, Props: []string{"wide"}, Mount: mountDumps},
		{Name: "export-turn", Slot: "conversation.session.header.actions", Order: 20, Props: []string{"sessionId"},
			Mount: mountTurnExport},
		{Name: "settings", Slot: "settings.section", Order: 60, Label: &text.SettingsPage, Mount: mountSettings},
	}
}

// mountDumps is the row in the sidebar's foot, and the panel that it opens.
func mountDumps(scope *loop.Scope, input loop.Input) loop.Render {
	p := &dumpPanel{Panel: state.WatchPanel(scope), scope: scope, health: state.WatchHealth(scope),
		spend: state.NewSpend(scope)}
	return func(l text.Lang) *ui.Node {
		label, class := l.T(text.PanelDumps), "rt rt-foot"
		if p.Totals != nil {
			label = dumpSizes(l, p.Totals.Total, p.Totals.Exports.Bytes)
		}
		if input["wide"] == false {
			class += " rt-foot-rail"
		}
		status := &p.health.Status
		troubled := status.Missed > 0 || status.HostError != "" || p.captureOff()
		root := ui.Fragment(ui.El("button", class, ui.Set("type", "button"), ui.Set("title", label),
			ui.Set("aria-label", label),
			ui.Set("aria-haspopup", "dialog"), ui.OnClick(p.Open), icon(iconDumps), footLabel(label),
			ui.If(troubled, ui.Span("rt-foot-dot", ui.Set("title", l.T(text.PanelAttention))))))
		if p.IsOpen {
			root.With(p.render(l))
		}
		return root
	}
}

// footLabel wraps between its two sizes, and not inside one.
func footLabel(label string) *ui.Node {
	dumps, exports, both := strings.Cut(label, "· ")
	return ui.Span("rt-foot-label", ui.Text(dumps),
		ui.If(both, ui.Fragment(ui.Text("· "), ui.Span("", ui.Text(exports)))))
}

func dumpSizes(l text.Lang, dumps, exports int64) string {
	return l.T(text.PanelDumps) + " " + text.Bytes(dumps) + " · " + l.T(text.PanelExports, text.Bytes(exports))
}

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
