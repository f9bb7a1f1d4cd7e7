package view

import (
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// settingsSections make up the settings page, from the top.
var settingsSections = []func(*loop.Scope) loop.Render{
	mountCaptureSettings,
	mountExportSettings,
	mountInspectorSettings,
}

func mountSettings(scope *loop.Scope, _ loop.Input) loop.Render {
	sections := make([]loop.Render, len(settingsSections))
	for i, mount := range settingsSections {
		sections[i] = mount(scope)
	}
	return func(l text.Lang) *ui.Node {
		page := ui.Div("rt rt-settings")
		for _, section := range sections {
			page.With(section(l))
		}
		return page
	}
}

// settingsSection is a heading over notices and rows.
func settingsSection(title string, rows ...ui.Item) *ui.Node {
	return ui.El("section", "rt-settings-section", ui.Set("aria-label", title),
		ui.El("h3", "", ui.Text(title))).With(rows...)
}

// settingsRow has a title and a hint, and controls beside them. One in a div of class rt-settings-wide goes below.
func settingsRow(title, hint string, controls ...ui.Item) *ui.Node {
	return ui.Div("rt-settings-row",
		ui.Div("rt-settings-text", ui.Div("", ui.Text(title)), ui.If(hint != "", hintLine(hint))),
	).With(controls...)
}

// settingsSwitch is a row that is on or off.
func settingsSwitch(title, hint string, on bool, toggle func()) *ui.Node {
	return settingsRow(title, hint, ui.El("input", "rt-switch", ui.Set("type", "checkbox"), ui.Set("role", "switch"),
		ui.Set("aria-label", title), ui.Set("checked", on), ui.On("Change", func(*ui.Event) { toggle() })))
}

func mountExportSettings(scope *loop.Scope) loop.Render {
	p, term := state.LoadPrefs(scope, nil), new(state.Field)
	return func(l text.Lang) *ui.Node {
		turn := settingsSection(l.T(text.SettingsTurn), prefsNotices(l, p))
		if !p.Loaded {
			return ui.Fragment(turn.With(ui.If(p.Err == nil, loading(l))))
		}
		for _, filter := range turnFilters(p) {
			turn.With(filter.row(l, ""))
		}
		return ui.Fragment(turn.With(settingsRow(l.T(text.ExportFormat), "", formatChoice(l, p))),
			settingsSection(l.T(text.SettingsSharing),
				reasoningFlag(p).row(l, l.T(text.SettingsReasoning)),
				homeFlag(p).row(l, l.T(text.SettingsHome)),
				settingsRow(l.T(text.MaskTerms), l.T(text.MaskTermsHint),
					ui.Div("rt-settings-wide", termsEditor(l, scope, p, term)))))
	}
}
