// Package view draws the plugin: pure functions from state to an element tree.
package view

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// NewLoop returns a loop over every view of the plugin.
func NewLoop() *loop.Loop { return loop.New(allViews(), crashed) }

// allViews lists what the page can mount. The views of one list share state, such as drafts and marks.
func allViews() []loop.View {
	return slices.Concat(tabViews(), retakeViews(), effortViews(), dumpViews())
}

func crashed(l text.Lang, cause string, restart func()) *ui.Node {
	return ui.Div("rt", notice(toneError, l.T(text.ViewCrashed), cause, retryButton(l, restart)))
}

// dumpViews are the row in the sidebar, the export button in a session's header, and the settings page.
func dumpViews() []loop.View {
	return []loop.View{
		{Name: "dumps", Slot: "sidebar.footer.action", Order: 20, Props: []string{"wide"}, Mount: mountSidebar},
		{Name: "export-turn", Slot: "conversation.session.header.actions", Order: 20, Props: []string{"sessionId"},
			Mount: mountTurnExport},
		{Name: "settings", Slot: "settings.section", Order: 60, Label: &text.SettingsPage, Mount: mountSettings},
	}
}
