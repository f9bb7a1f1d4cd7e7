package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Draft is the change to a call's request that the user is putting together.
type Draft struct {
	api.Edit
	Options     Loaded[api.AskOptions]
	Unfolded    map[int]bool       // the pieces whose sections or tools are listed
	OpenServers map[string]bool    // the MCP servers whose tools are listed
	Upkeep      Loaded[api.Upkeep] // the use and cost of each section and tool

	Editing  *api.PartRef // the part whose editor is open
	Original Loaded[api.EditableText]
	// InitialText is what the editor opened with. The browser holds the text from there on.
	InitialText jsonstr.String

	Rewrite int // the seq of the rewrite whose dropped parts are listed; 0 for none
	Dropped Loaded[api.Compaction]

	scope *loop.Scope
	call  api.CallRef
	more  int // dropped parts past the first page
}

func (d *Draft) route(name string, query ...any) string { return callRoute(name, d.call, query...) }

// NamedIn lists a piece's sections or tools.
func (d *Draft) NamedIn(piece int) (named []api.NamedPart) {
	if d.Options.Value == nil {
		return nil
	}
	for _, part := range d.Options.Value.Named {
		if part.I == piece {
			named = append(named, part)
		}
	}
	return named
}

// Sends reports whether a part is ticked.
func (d *Draft) Sends(part api.PartRef) bool {
	return !slices.Contains(d.Remove, api.Removal(part)) && !slices.Contains(d.Remove, api.Removal{I: part.I})
}

// SendsSome reports whether a piece is ticked, and one of its sections or tools is not.
func (d *Draft) SendsSome(piece int) bool {
	return slices.ContainsFunc(d.Remove, func(r api.Removal) bool { return r.I == piece && r.Name != "" })
}

// Toggle ticks or unticks a part. A part that is left out loses its edits.
func (d *Draft) Toggle(part api.PartRef) {
	within := func(other api.PartRef) bool { return other == part || part.Name == "" && other.I == part.I }
	wasSent := d.Sends(part)
	if part.Name != "" && !d.Sends(api.PartRef{I: part.I}) {
		d.removeOneByOne(part.I)
	}
	d.Remove = slices.DeleteFunc(d.Remove, func(r api.Removal) bool { return within(api.PartRef(r)) })
	if !wasSent {
		return
	}
	d.Remove = append(d.Remove, api.Removal(part))
	d.Replace = slices.DeleteFunc(d.Replace, func(r api.Replacement) bool { return within(r.PartRef) })
	if d.Editing != nil && within(*d.Editing) {
		d.Editing = nil
	}
}

// removeOneByOne turns the removal of a piece into that of each of its sections or tools.
func (d *Draft) removeOneByOne(piece int) {
	d.Remove = slices.DeleteFunc(d.Remove, func(r api.Removal) bool { return r.I == piece })
	for _, named := range d.NamedIn(piece) {
		d.Remove = append(d.Remove, api.Removal(named.PartRef))
	}
}

func (d *Draft) replacementOf(part api.PartRef) int {
	return slices.IndexFunc(d.Replace, func(r api.Replacement) bool { return r.PartRef == part })
}

// IsEdited reports whether a part has another text.
func (d *Draft) IsEdited(part api.PartRef) bool { return d.replacementOf(part) >= 0 }

// EditorID is the id of the open editor.
func (d *Draft) EditorID() string { return d.scope.ID("ask-editor") }

// EditButtonID is the id of the button that opens a part's editor.
func (d *Draft) EditButtonID(part api.PartRef) string {
	return d.scope.ID(Route("ask-edit", "i", part.I, "name", part.Name))
}

// OpenEditor opens a part's text, as edited so far.
func (d *Draft) OpenEditor(part api.PartRef) {
	d.Editing = &part
	d.Original.drop()
	load(d.scope, &d.Original, d.route("ask-text", "i", part.I, "name", part.Name), func() {
		d.InitialText = d.Original.Value.Text
		if i := d.replacementOf(part); i >= 0 {
			d.InitialText = d.Replace[i].Text
		}
		d.scope.Focus(d.EditorID())
	})
}

// Type takes the editor's text.
func (d *Draft) Type(text jsonstr.String) {
	d.Replace = slices.DeleteFunc(d.Replace, func(r api.Replacement) bool { return r.PartRef == *d.Editing })
	if text != d.Original.Value.Text {
		d.Replace = append(d.Replace, api.Replacement{PartRef: *d.Editing, Text: text})
	}
}

// CloseEditor keeps what was typed.
func (d *Draft) CloseEditor() {
	d.scope.Focus(d.EditButtonID(*d.Editing))
	d.Editing = nil
}

// UndoEdit gives the part in the editor its own text back.
func (d *Draft) UndoEdit() {
	d.Type(d.Original.Value.Text)
	d.CloseEditor()
}

// UndoAll drops every change.
func (d *Draft) UndoAll() {
	d.Edit = api.Edit{}
	d.Editing = nil
}

// ListDropped lists what a rewrite of the history took away, or with 0 closes the list.
func (d *Draft) ListDropped(rewrite int) {
	d.Rewrite = rewrite
	if rewrite > 0 {
		load(d.scope, &d.Dropped, Route("compaction", "id", d.call.ID, "seq", rewrite, "limit", explainPage+d.more))
	}
}

// ListMoreDropped lengthens the list of dropped parts.
func (d *Draft) ListMoreDropped() {
	d.more += 2 * explainPage
	d.ListDropped(d.Rewrite)
}

func restorationOf(piece *api.Piece) api.Restoration {
	return api.Restoration{ID: piece.Ancestor, Seq: piece.Seq, I: piece.Index}
}

// Restores reports whether a dropped piece is ticked.
func (d *Draft) Restores(piece *api.Piece) bool {
	return slices.Contains(d.Restore, restorationOf(piece))
}

// ToggleRestore ticks or unticks a dropped piece.
func (d *Draft) ToggleRestore(piece *api.Piece) {
	if i := slices.Index(d.Restore, restorationOf(piece)); i >= 0 {
		d.Restore = slices.Delete(d.Restore, i, i+1)
	} else {
		d.Restore = append(d.Restore, restorationOf(piece))
	}
}
