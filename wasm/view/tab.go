package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const explainIcon = "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM6 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0"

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
		views.With(ui.Span("rt-spacer"), rebuildButton(l, t.OpenAllPast), secretsButton(l, scope, t.Findings.CheckSecrets))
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
		return ui.Fragment(wasteStrip(l, t), views, secretCheck(l, &t.Findings.Secrets, t.Dialog.OpenEvidence),
			ui.Fragment(ui.Set("key", int(t.Shown)), withPast(l, t, shown)),
			explainDialog(l, t.Dialog), pricesDialog(l, t.Prices), rebuildDialog(l, &t.AllPast))
	}
}

func mountReplyButton(scope *loop.Scope, input loop.Input, marks *state.Marks) loop.Render {
	x := state.NewExplanation(scope, api.DumpID(input.Text("sessionId")))
	mark := marks.Attach(scope, x.Home, input.Text("messageId"))
	open := func() { x.OpenReply(input.Text("messageId")) }
	why := func() { x.OpenWhy(input.Text("messageId")) }
	return func(l text.Lang) *ui.Node {
		opensDialog := ui.Set("aria-haspopup", "dialog")
		return ui.Fragment(
			iconButton(explainIcon, l.T(text.ExplainSeen), open, opensDialog),
			wasteMark(l, mark, x),
			iconButton(iconWhy, l.T(text.WhyButton), why, opensDialog),
			explainDialog(l, x))
	}
}
