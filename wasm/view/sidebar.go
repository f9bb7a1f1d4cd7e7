package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// mountSidebar is the row in the sidebar's foot, and the panel that it opens.
func mountSidebar(scope *loop.Scope, input loop.Input) loop.Render {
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
		root := ui.Fragment(bareButton(class, ui.Set("title", label),
			ui.Set("aria-label", label),
			opensDialog, ui.OnClick(p.Open), icon(iconDumps), footLabel(label),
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
