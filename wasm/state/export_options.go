package state

import (
	"maps"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ExportScope is what an export is of.
type ExportScope int

// The scopes.
const (
	ScopeTurn ExportScope = iota
	ScopeSelection
	ScopeSession
)

// ExportOptions are the choices that hold for one export. Those that are stored are in Prefs.
type ExportOptions struct {
	Scope    ExportScope
	Wire     bool // a payload is the HTTP body
	Masked   bool
	Contacts bool     // e-mail addresses and phone numbers are masked
	Added    []string // more text to mask
	Draft    Field    // the next text to mask, as it is typed

	kind string          // "" until the user chooses
	kept map[string]bool // by the id of a finding that was unticked
}

// Kind is the format. Until one is chosen, a turn has that of ui.json.
func (x *Export) Kind() string {
	switch {
	case x.kind != "":
		return x.kind
	case x.Scope == ScopeTurn && x.Prefs.Loaded:
		return api.KindOfFormat(x.Prefs.Export.Format)
	default:
		return api.ExportTranscript
	}
}

// SetKind chooses the format, and stores it for the next turn if it is one that ui.json can hold.
func (x *Export) SetKind(kind string) {
	x.kind = kind
	for _, format := range api.TurnFormats {
		if x.Scope == ScopeTurn && api.KindOfFormat(format) == kind {
			x.Prefs.SetFormat(format)
		}
	}
	x.Changed()
}

// SetScope chooses what is exported, in the format that is shown.
func (x *Export) SetScope(scope ExportScope) {
	x.kind = x.Kind()
	x.Scope = scope
	x.Changed()
}

// ToggleWire switches a payload between DSH's form and the HTTP body.
func (x *Export) ToggleWire() {
	x.Wire = !x.Wire
	x.Changed()
}

// ToggleMasked turns masking off or on.
func (x *Export) ToggleMasked() {
	x.Masked = !x.Masked
	x.Changed()
}

// ToggleContacts masks e-mail addresses and phone numbers, or leaves them in.
func (x *Export) ToggleContacts() {
	x.Contacts = !x.Contacts
	x.Changed()
}

// Keeps reports whether a finding was unticked.
func (x *Export) Keeps(id string) bool { return x.kept[id] }

// Keep leaves findings in this export, or masks them again.
func (x *Export) Keep(keep bool, ids ...string) {
	for _, id := range ids {
		if keep {
			x.kept[id] = true
		} else {
			delete(x.kept, id)
		}
	}
	x.Changed()
}

// AddDraft masks the text that was typed. It is not stored, since it may be a secret that the search missed.
func (x *Export) AddDraft() {
	if x.takeDraft() {
		x.Changed()
	}
}

func (x *Export) takeDraft() (added bool) {
	before := len(x.Added)
	x.Added = api.TermChange{AddTerm: x.Draft.Text}.Apply(x.Added)
	x.Draft.Reset("")
	return len(x.Added) > before
}

// RemoveAdded stops masking a text that was added.
func (x *Export) RemoveAdded(added string) {
	x.Added = api.TermChange{RemoveTerm: added}.Apply(x.Added)
	x.Changed()
}

// Unstored lists the added texts that are not among the stored terms. One that failed to be stored is listed again.
func (x *Export) Unstored() []string {
	stored := func(added string) bool { return slices.Contains(x.Prefs.Sharing.Terms, added) }
	return slices.DeleteFunc(slices.Clone(x.Added), stored)
}

// RemoveTerm stops masking a stored term, in this export too.
func (x *Export) RemoveTerm(term string) {
	x.Prefs.RemoveTerm(term)
	x.RemoveAdded(term)
}

// request is the route and the body that ask for the export as it is now.
func (x *Export) request(deliver, job string) (route string, body api.ExportRequest) {
	body = api.ExportRequest{
		ID: x.id, Kind: x.Kind(), Lang: "en", Deliver: deliver, Job: job, Wire: x.Wire,
		Mask: new(x.Masked), Contacts: x.Contacts, Add: x.Unstored(), Keep: slices.Sorted(maps.Keys(x.kept)),
	}
	if x.scope.Lang() == text.Chinese {
		body.Lang = "zh"
	}
	if deliver != api.DeliverReview && x.Review != nil {
		body.Basis = x.Review.Basis
	}
	switch x.Scope {
	case ScopeTurn:
		return "latest", body
	case ScopeSelection:
		body.Ranges, body.Reply = x.Viewer.chosen()
	case ScopeSession:
		body.All = true
	}
	return "export", body
}
