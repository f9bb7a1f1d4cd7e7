package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// retakeViews are the buttons in DSH's chat. It has no slot on a user's message or a failed turn, so those are wrapped.
func retakeViews() []loop.View {
	const seqProp, nodes = "node.data.seq", "conversation.chat.node"
	var sessions state.Retakes
	at := func(kind state.RetakeKind, name, slot, key string) loop.View {
		return loop.View{
			Name: name, Slot: slot, Key: key, Order: 10, Props: []string{"sessionId", "messageId", seqProp},
			Mount: func(scope *loop.Scope, input loop.Input) loop.Render {
				place := state.RetakePlace{Kind: kind, Seq: input.Int(seqProp), Reply: input.Text("messageId")}
				r := sessions.Attach(scope, input.Text("sessionId"), place)
				row := func(l text.Lang) *ui.Node { return retakeRow(l, r) }
				if kind == state.RetakeAtError {
					row = mountFailedTurn(scope, input, r)
				}
				return func(l text.Lang) *ui.Node { return ui.Fragment(row(l), retakeDialog(l, r)) }
			},
		}
	}
	return []loop.View{
		at(state.RetakeAtPrompt, "retake-prompt", nodes, "user"),
		at(state.RetakeAtSteering, "retake-steering", nodes, "steering"),
		at(state.RetakeAtError, "retake-error", nodes, "turn-error"),
		at(state.RetakeAtReply, "retake-reply", "conversation.chat.assistant-actions", ""),
	}
}

// mountFailedTurn gives a turn that failed the buttons that DSH has a place for only under a reply.
func mountFailedTurn(scope *loop.Scope, input loop.Input, r *state.Retake) loop.Render {
	x := state.NewExplanation(scope, api.DumpID(input.Text("sessionId")))
	return func(l text.Lang) *ui.Node {
		eye := iconButton(iconEye, l.T(text.ExplainSeen), func() { x.OpenTurn(r) }, opensDialog)
		return ui.Div("rt-retake-failed", retakeRetry(l, r), eye, retakePager(l, r), explainDialog(l, x))
	}
}

func retakeRow(l text.Lang, r *state.Retake) *ui.Node {
	if r.Place.Kind == state.RetakeAtReply {
		return ui.Fragment(retakeRetry(l, r), retakePager(l, r))
	}
	row := ui.Div("rt rt-retake-tools",
		iconButton(iconEdit, l.T(text.RetakeEdit), r.Edit, opensDialog),
		ui.If(r.ShowsRetry(), retakeRetry(l, r)),
		retakePager(l, r))
	if r.PagerErr != nil {
		row.With(ui.Span("rt-retake-gone", ui.Set("role", "alert"), ui.Set("title", r.PagerErr.Error()),
			ui.Text(l.T(text.RetakeVersionGone))))
	}
	return row
}

// retakeRetry is Retry, which names its model, and the way to another model.
func retakeRetry(l text.Lang, r *state.Retake) *ui.Node {
	label := l.T(text.RetakeRetry)
	if turn := r.Turn(); turn != nil && turn.Label != "" {
		label = l.T(text.RetakeRetryWith, turn.Label)
	}
	retry := iconButton(iconRetry, label, r.Retry, ui.Set("aria-busy", r.Busy))
	// By the second half of a double click the child may be showing, with a Retry in the same spot.
	return ui.Span("rt-retake-retry", firstClickOnly(retry),
		iconButton(iconRetryOptions, l.T(text.RetakeOptions), r.Options, opensDialog))
}

// versionName is what a version is called everywhere: the number that its session's title begins with.
func versionName(number int) string { return "v" + strconv.Itoa(number) }

func retakePager(l text.Lang, r *state.Retake) *ui.Node {
	at, count := r.Version()
	if count < 2 {
		return nil
	}
	name := versionName(r.Turn().Versions[at].Number)
	label := l.T(text.RetakeVersion, name, at+1, count)
	return ui.Span("rt-retake-pager", ui.Set("role", "group"), ui.Set("aria-label", label),
		iconButton(iconBack, l.T(text.RetakePrevious), func() { r.ShowVersion(-1) },
			ui.Set("id", r.ElementID(state.RetakePreviousID)), ui.Set("disabled", at == 0)),
		ui.Span("", ui.Text(name+" · "+strconv.Itoa(at+1)+"/"+strconv.Itoa(count))),
		iconButton(iconChevron, l.T(text.RetakeNext), func() { r.ShowVersion(1) },
			ui.Set("id", r.ElementID(state.RetakeNextID)), ui.Set("disabled", at == count-1)))
}
