package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// tabViews is the LLM Dump tab, and the button that leads from a reply to its call.
// The tab has no slot: static/client/client.js adds it, so that it is there even if the wasm does not start.
func tabViews() []loop.View {
	var memory state.TabMemory
	var marks state.Marks
	tab := func(scope *loop.Scope, input loop.Input) loop.Render {
		return mountTab(scope, input.Text("sessionId"), &memory)
	}
	replyButtons := func(scope *loop.Scope, input loop.Input) loop.Render {
		return mountReplyButtons(scope, input, &marks)
	}
	return []loop.View{
		{Name: "tab", Mount: tab},
		{
			Name: "explain-reply", Slot: "conversation.chat.assistant-actions", Order: 20,
			Props: []string{"sessionId", "messageId"}, Mount: replyButtons,
		},
	}
}

// mountTab shows what is wrong with capture and, unless a rival plugin stands in the way, the session.
func mountTab(scope *loop.Scope, sessionID string, memory *state.TabMemory) loop.Render {
	health := state.WatchHealth(scope)
	content := mountTabContent(scope, state.NewTab(scope, sessionID, memory))
	return func(l text.Lang) *ui.Node {
		root := ui.Div("rt rt-tab", ui.Set("data-conversation-composer-overlay", ""),
			ui.Set("data-session", sessionID), healthNotices(l, &health.Status))
		if health.Status.Rivals.DumpManager {
			return root
		}
		return root.With(content(l))
	}
}

func mountTabContent(scope *loop.Scope, t *state.Tab) loop.Render {
	entries := mountViewer(scope, t.Viewer)
	return func(l text.Lang) *ui.Node {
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
		return ui.Fragment(findingsStrip(l, t), tabBar(l, scope, t),
			secretCheck(l, &t.Findings.Secrets, t.Dialog.OpenEvidence),
			ui.Fragment(ui.Set("key", int(t.Shown)), withRebuildOffer(l, t, shown)),
			explainDialog(l, t.Dialog), pricesDialog(l, t.Prices), rebuildDialog(l, &t.RebuildAll))
	}
}

func tabBar(l text.Lang, scope *loop.Scope, t *state.Tab) *ui.Node {
	bar := ui.El("nav", "rt-views", ui.Set("aria-label", l.T(text.TabViews)))
	for i, name := range []text.Phrase{text.TabEntries, text.TabCalls, text.TabSearch, text.Traffic} {
		view := state.TabView(i)
		bar.With(button(l.T(name), func() { t.Show(view) }, ui.Set("aria-current", t.Shown == view)))
	}
	secrets := secretsButton(l, scope, t.Findings.CheckSecrets)
	return bar.With(ui.Span("rt-spacer"), rebuildButton(l, t.OpenRebuildAll), secrets)
}
