package view

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// The controls of ui.json, which the export dialogs and the settings page share.

// prefFlag is an option that is on or off.
type prefFlag struct {
	label  text.Phrase
	on     bool
	toggle func()
}

func storedFlag(p *state.Prefs, label text.Phrase, value *bool, group, key string) prefFlag {
	return prefFlag{label, *value, func() { p.Toggle(value, group, key) }}
}

func turnFilters(p *state.Prefs) []prefFlag {
	return []prefFlag{
		storedFlag(p, text.ExportUserInput, &p.Export.IncludeUserInput, "export", "includeUserInput"),
		storedFlag(p, text.ExportTools, &p.Export.IncludeTools, "export", "includeTools"),
		storedFlag(p, text.ExportInjected, &p.Export.IncludeInjected, "export", "includeInjected"),
	}
}

func reasoningFlag(p *state.Prefs) prefFlag {
	return storedFlag(p, text.ExportReasoning, &p.Sharing.Reasoning, "sharing", "reasoning")
}

func homeFlag(p *state.Prefs) prefFlag {
	return storedFlag(p, text.MaskHome, &p.Sharing.HomePaths, "sharing", "homePaths")
}

// check draws the flag for a dialog.
func (f prefFlag) check(l text.Lang) *ui.Node { return labelledCheckbox(l.T(f.label), f.on, f.toggle) }

// row draws the flag for the settings page.
func (f prefFlag) row(l text.Lang, hint string) *ui.Node {
	return settingsSwitch(l.T(f.label), hint, f.on, f.toggle)
}

func formatChoice(l text.Lang, p *state.Prefs) *ui.Node {
	chosen := slices.Index(api.TurnFormats, p.Export.Format)
	names := []string{"Markdown", "HTML", "JSON"}
	return choice(l.T(text.ExportFormat), names, chosen, func(i int) { p.SetFormat(api.TurnFormats[i]) })
}

func termsEditor(l text.Lang, scope *loop.Scope, p *state.Prefs, draft *state.Field) *ui.Node {
	id := scope.ID("term")
	add := func() {
		p.AddTerm(draft.Text)
		draft.Reset("")
		scope.Focus(id)
	}
	terms := ui.Div("rt-terms")
	for _, term := range p.Sharing.Terms {
		terms.With(maskChip(l, term, func() {
			p.RemoveTerm(term)
			scope.Focus(id)
		}))
	}
	field := lineField(id, l.T(text.MaskTermField), draft, add)
	return ui.Div("rt-terms-editor", ui.Div("rt-field-row", field, button(l.T(text.MaskAddTerm), add)), terms)
}

func maskChip(l text.Lang, term string, remove func(), actions ...*ui.Node) *ui.Node {
	return ui.Span("rt-term", ui.Set("key", term), ui.Span("", ui.Text(term)), ui.Group(actions),
		iconButton(iconClose, l.T(text.MaskRemoveTerm, term), remove))
}

// settingsFileNotices says what is wrong with a settings file, or with reaching it.
func settingsFileNotices(l text.Lang, warning string, err error, reload func()) *ui.Node {
	again := retryButton(l, reload)
	if warning != "" {
		return notice(toneError, l.T(text.SettingsUnparsable), warning, again)
	}
	return errorNotice(l.T(text.SettingsFailed), err, again)
}

func prefsNotices(l text.Lang, p *state.Prefs) *ui.Node {
	return settingsFileNotices(l, p.Warning, p.Err, p.Reload)
}
