package view

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// exportFormat is one choice of the export dialog.
type exportFormat struct {
	kind       string
	name, hint text.Phrase
	reasoning  bool // whether that option applies
}

var exportFormats = []exportFormat{
	{api.ExportTranscript, text.Phrase{"Markdown", "Markdown"}, text.ExportMarkdownHint, true},
	{api.ExportReport, text.Phrase{"HTML", "HTML"}, text.ExportHTMLHint, true},
	{api.ExportMessages, text.Phrase{"JSON", "JSON"}, text.ExportJSONHint, false},
	{api.ExportPayload, text.ExportPayload, text.ExportPayloadHint, false},
}

// contentOptions choose what the export holds.
func contentOptions(l text.Lang, x *state.Export) *ui.Node {
	names := make([]string, len(exportFormats))
	for i, format := range exportFormats {
		names[i] = l.T(format.name)
	}
	chosen := slices.IndexFunc(exportFormats, func(format exportFormat) bool { return format.kind == x.Kind() })
	format := exportFormats[chosen]
	flags := ui.Div("rt-export-flags")
	if x.Scope == state.ScopeTurn && format.kind != api.ExportPayload {
		for _, filter := range turnFilters(x.Prefs) {
			flags.With(filter.check(l))
		}
	}
	if format.reasoning {
		flags.With(reasoningFlag(x.Prefs).check(l))
	}
	if format.kind == api.ExportPayload {
		flags.With(labelledCheckbox(l.T(text.ExportWire), x.Wire, x.ToggleWire))
	}
	return ui.Fragment(
		scopeChoice(l, x),
		labelledChoice(l.T(text.ExportFormat), names, chosen, func(i int) { x.SetKind(exportFormats[i].kind) }),
		hintLine(l.T(format.hint)),
		flags,
		ui.If(format.kind == api.ExportPayload && x.Wire, notice(toneWarn, l.T(text.ExportWireHint), "")),
	)
}

func scopeChoice(l text.Lang, x *state.Export) *ui.Node {
	scopes := []state.ExportScope{state.ScopeTurn, state.ScopeSession}
	names := []string{l.T(text.ExportThisTurn), l.T(text.ExportWhole)}
	if x.Viewer != nil && (x.Viewer.SelectedCount() > 0 || x.Scope == state.ScopeSelection) {
		scopes = slices.Insert(scopes, 1, state.ScopeSelection)
		names = slices.Insert(names, 1, l.T(text.ExportSelected, x.Viewer.SelectedCount()))
	}
	chosen := slices.Index(scopes, x.Scope)
	return labelledChoice(l.T(text.ExportScope), names, chosen, func(i int) { x.SetScope(scopes[i]) })
}

func labelledChoice(label string, options []string, chosen int, choose func(int)) *ui.Node {
	return ui.Div("rt-export-choice", ui.Span("", ui.Text(label)), choice(label, options, chosen, choose))
}

func maskOptions(l text.Lang, x *state.Export) *ui.Node {
	return ui.Div("rt-export-flags rt-export-masking",
		labelledCheckbox(l.T(text.MaskSecrets), x.Masked, x.ToggleMasked),
		ui.If(x.Masked, homeFlag(x.Prefs).check(l)),
	)
}

// addedText lets the user mask more, in this export or in all.
func addedText(l text.Lang, scope *loop.Scope, x *state.Export) *ui.Node {
	id := scope.ID("term")
	// The button that is pressed disappears, so the field takes the focus.
	refocused := func(do func(string), term string) func() {
		return func() {
			do(term)
			scope.Focus(id)
		}
	}
	chips := ui.Div("rt-terms")
	for i, added := range x.Unstored() {
		chips.With(
			ui.If(i == 0, ui.Span("rt-hint", ui.Text(l.T(text.MaskThisExport)))),
			maskChip(l, added, refocused(x.RemoveAdded, added),
				iconButton(iconPin, l.T(text.MaskRemember, added), refocused(x.Prefs.AddTerm, added))),
		)
	}
	for i, term := range x.Prefs.Sharing.Terms {
		chips.With(
			ui.If(i == 0, ui.Span("rt-hint", ui.Text(l.T(text.MaskAlways)))),
			maskChip(l, term, refocused(x.RemoveTerm, term)),
		)
	}
	add := func() {
		x.AddDraft()
		scope.Focus(id)
	}
	field := lineField(id, l.T(text.MaskTextField), &x.Draft, add)
	return ui.Div("rt-terms-editor", ui.Div("rt-field-row", field, button(l.T(text.MaskAddTerm), add)), chips)
}
