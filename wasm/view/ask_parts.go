package view

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// The controls that change a request in "What the model saw". static/css/views/ask.css styles them.

// partName numbers a part as its row does.
func partName(l text.Lang, part api.PartRef) string {
	if part.Name != "" {
		return l.T(text.AskPartNamed, part.Name, part.I+1)
	}
	return l.T(text.AskPart, part.I+1)
}

// changeablePiece is a piece's row, with its sections or tools below it.
func changeablePiece(l text.Lang, draft *state.Draft, piece *api.Piece, row *ui.Node) *ui.Node {
	whole, named := api.PartRef{I: piece.Index}, draft.NamedIn(piece.Index)
	hasText := len(named) == 0 && piece.Kind != api.KindTools
	node := ui.Div("rt-ask-piece", ui.Set("key", piece.Index), changeablePart(l, draft, whole, hasText, row))
	if len(named) == 0 {
		return node
	}
	label, unfolded := text.AskSections, draft.Unfolded[piece.Index]
	if piece.Kind == api.KindTools {
		label = text.AskTools
	}
	list := ui.Div("rt-ask-named", button(l.T(label, len(named)), func() { draft.Unfold(piece.Index, !unfolded) },
		ui.Set("aria-expanded", unfolded), icon(iconChevron)))
	if unfolded {
		list.With(namedParts(l, draft, piece.Kind == api.KindTools, named))
	}
	return node.With(list)
}

// changeablePart puts a tick before a row and a pencil after it.
func changeablePart(l text.Lang, draft *state.Draft, part api.PartRef, hasText bool, row *ui.Node) *ui.Node {
	name, options, isSent := partName(l, part), draft.Options.Value, draft.Sends(part)
	isPrompt := options != nil && options.Prompt == part.I
	isOpen := draft.Editing != nil && *draft.Editing == part

	tick := checkbox(isSent, part.Name == "" && draft.SendsSome(part.I), func(*ui.Event) { draft.Toggle(part) },
		ui.Set("aria-label", l.T(text.AskSend, name)), ui.Set("disabled", options == nil || isPrompt))
	if isPrompt {
		tick.With(ui.Set("title", l.T(text.AskPromptStays)))
	}
	toggleEditor := func() { draft.OpenEditor(part) }
	var editor *ui.Node
	if isOpen {
		toggleEditor = draft.CloseEditor
		editor = partEditor(l, draft, name)
	}
	pencil := iconButton(iconPencil, l.T(text.AskEdit, name), toggleEditor, ui.Set("id", draft.EditButtonID(part)),
		ui.Set("aria-expanded", isOpen), ui.Set("disabled", options == nil || !isSent))
	edited := ui.If(draft.IsEdited(part), badge("warn", l.T(text.AskEdited), ""))
	tail := ui.Div("rt-ask-tail", edited, ui.If(hasText, pencil))
	return ui.Div("rt-ask-row", ui.Set("data-left-out", !isSent), tick, row, tail, editor)
}

func partEditor(l text.Lang, draft *state.Draft, name string) *ui.Node {
	content := whenLoaded(l, &draft.Original, func(*api.EditableText) *ui.Node {
		field := ui.El("textarea", "rt-input", ui.Set("id", draft.EditorID()), ui.Set("spellCheck", false),
			ui.Set("aria-label", l.T(text.AskEditing, name)), ui.Set("defaultValue", string(draft.InitialText)),
			ui.On("Change", func(e *ui.Event) { draft.Type(e.Value) }))
		undo := button(l.T(text.AskUndo), draft.UndoEdit)
		done := button(l.T(text.AskEditDone), draft.CloseEditor)
		return ui.Fragment(field, ui.Div("rt-x-bar", undo, done))
	})
	return ui.Div("rt-ask-editor", onKey("Escape", draft.CloseEditor), content)
}

// droppedParts offers what the rewrites before a call took out of its history.
func droppedParts(l text.Lang, x *state.Explanation) *ui.Node {
	info, draft := x.Info.Value, &x.Lab.Draft
	rewrites := info.Rewrites[:info.Rewritten]
	if len(rewrites) == 0 || info.Call.Purpose != api.PurposeChat {
		return nil
	}
	isOpen, toggled := draft.Rewrite > 0, 0
	if !isOpen {
		toggled = rewrites[len(rewrites)-1]
	}
	bar := ui.Div("rt-x-bar", button(l.T(text.AskDropped), func() { draft.ListDropped(toggled) },
		ui.Set("aria-expanded", isOpen), icon(iconChevron)))
	section := ui.Div("rt-x-section rt-ask-dropped", bar)
	if !isOpen {
		return section
	}
	bar.With(rewritePicker(l, rewrites, draft.Rewrite, draft.ListDropped))
	list := func(c *api.Compaction) *ui.Node { return restorableParts(l, x, c) }
	return section.With(whenLoaded(l, &draft.Dropped, list))
}

func restorableParts(l text.Lang, x *state.Explanation, c *api.Compaction) *ui.Node {
	draft, pieces := &x.Lab.Draft, slices.Clone(c.Dropped.Pieces)
	for _, pruned := range c.Pruned {
		pieces = append(pieces, pruned.Before)
	}
	rows := ui.Div("rt-x-pieces")
	for i := range pieces {
		piece := &pieces[i]
		if piece.Kind == api.KindSystem {
			continue
		}
		tick := checkbox(draft.Restores(piece), false, func(*ui.Event) { draft.ToggleRestore(piece) },
			ui.Set("aria-label", l.T(text.AskAddBack, piece.Position, piece.Seq)))
		rows.With(ui.Div("rt-ask-piece", ui.Div("rt-ask-row", tick, pieceRow(l, x, piece))))
	}
	if len(rows.Children) == 0 {
		return softNote(l.T(text.AskNoneDropped))
	}
	return ui.Fragment(rows, moreButton(l, c.Dropped.Total-len(c.Dropped.Pieces), draft.ListMoreDropped))
}

// draftBar stays at the foot of the list of parts, and leads on to asking.
func draftBar(l text.Lang, x *state.Explanation) *ui.Node {
	draft := &x.Lab.Draft
	if err := draft.Options.Err; err != nil {
		return notice(toneInfo, l.T(text.AskUnavailable), err.Error(), retryButton(l, draft.Options.Retry))
	}
	hint, class := l.T(text.AskInvitation), ""
	if draft.Changes() > 0 {
		hint = l.T(text.AskChanges, draft.Changes())
		class = "rt-primary"
	}
	return ui.Div("rt-x-bar rt-ask-foot", ui.Span("rt-spacer rt-x-soft", ui.Set("role", "status"), ui.Text(hint)),
		ui.If(draft.Changes() > 0, button(l.T(text.AskUndoAll), draft.UndoAll)),
		ui.If(x.Applies(state.AskWhy), action("", l.T(text.Why), x.AskWhy)),
		action(class, l.T(text.AskAgainOpen), func() { x.AskAndFocus(state.AskAgain) }))
}
