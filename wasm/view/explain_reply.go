package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// mountReplyButtons leads from a reply in the chat to its call: what the model saw, any finding, and Why.
func mountReplyButtons(scope *loop.Scope, input loop.Input, marks *state.Marks) loop.Render {
	x := state.NewExplanation(scope, api.DumpID(input.Text("sessionId")))
	mark := marks.Attach(scope, x.Home, input.Text("messageId"))
	open := func() { x.OpenReply(input.Text("messageId")) }
	why := func() { x.OpenWhy(input.Text("messageId")) }
	return func(l text.Lang) *ui.Node {
		return ui.Fragment(
			iconButton(iconEye, l.T(text.ExplainSeen), open, opensDialog),
			findingMark(l, mark, x),
			iconButton(iconWhy, l.T(text.WhyButton), why, opensDialog),
			explainDialog(l, x))
	}
}
