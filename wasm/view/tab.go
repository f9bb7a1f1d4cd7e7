package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// tabViews is the LLM Dump tab, and the button that leads from a reply to its call.
// The loader mounts the tab, so that it is there without the wasm.
func tabViews() []loop.View {
	var memory state.TabMemory
	var marks state.Marks
	mountReply := func(scope *loop.Scope, input loop.Input) loop.Render { return mountReplyButton(scope, input, &marks) }
	return []loop.View{
		{Name: "tab", Mount: func(scope *loop.Scope, input loop.Input) loop.Render {
			health := state.WatchHealth(scope)
			content := mountTab(scope, state.NewTab(scope, input.Text("sessionId"), &memory))
			return func(l text.Lang) *ui.Node {
				root := ui.Div("rt rt-tab", ui.Set("data-conversation-composer-overlay", ""),
					ui.Set("data-session", input.Text("sessionId")), healthNotices(l, &health.Status))
				if health.Status.Rivals.DumpManager {
					return root
				}
				return root.With(content(l))
			}
		}},
		{Name: "explain-reply", Slot: "conversation.chat.assistant-actions", Order: 20, Props: []string{"sessionId", "messageId"}, Mount: mountReply},
	}
}

func mountTab(scope *loop.Scope, t *state.Tab) loop.Render {
	entries := mountViewer(scope, t.Viewer)
	return func(l text.Lang) *ui.Node {
		views := ui.El("nav", "rt-views", ui.Set("aria-label", l.T(text.TabViews)))
		for view, name := range []text.Phrase{text.TabEntries, text.TabCalls, text.TabSearch, text.Traffic} {
			views.With(button(l.T(name), func() { t.Show(state.TabView(view)) }, ui.Set("aria-current", t.Shown == state.TabView(view))))
		}
		views.With(ui.Span("rt-spacer"), rebuildButton(l, t.OpenRebuildAll), secretsButton(l, scope, t.Findings.CheckSecrets))
		var shown *ui.Node
		switch t.Shown {
		case state.TabEntries:
			shown = entries(l)
		case state.TabCalls:
			shown = callsView(l, t)
		case state.TabSearch:
			shown = searchView(l, t)
		case state.TabTraffic:
			shown = trafficView(l, &t.Traffic)
		}
		return ui.Fragment(findingsStrip(l, t), views, secretCheck(l, &t.Findings.Secrets, t.Dialog.OpenEvidence),
			ui.Fragment(ui.Set("key", int(t.Shown)), withRebuildOffer(l, t, shown)),
			explainDialog(l, t.Dialog), pricesDialog(l, t.Prices), rebuildDialog(l, &t.RebuildAll))
	}
}
