package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func mountCaptureSettings(scope *loop.Scope) loop.Render {
	c := state.LoadCaptureSettings(scope)
	return func(l text.Lang) *ui.Node {
		section, stored := settingsSection(l.T(text.SettingsCapture)), c.Stored
		if stored == nil {
			return section.With(settingsFileNotices(l, "", c.Err, c.Reload),
				ui.If(c.Err == nil, loading(l)))
		}
		dir, standard := stored.Capture.OutputDir, stored.Defaults.OutputDir
		return section.With(settingsFileNotices(l, stored.Warning.String(), c.Err, c.Reload),
			settingsSwitch(l.T(text.CaptureOn), l.T(text.CaptureOnHint), stored.Capture.Enabled, c.Toggle),
			settingsSwitch(l.T(text.WireSetting), l.T(text.WireSettingHint), stored.Capture.HTTPBodies, c.ToggleBodies),
			settingsSwitch(l.T(text.Pack), l.T(text.PackHint, api.IdleDays), stored.Capture.PackIdle, c.TogglePacking),
			settingsRow(l.T(text.OutputDir), "",
				ui.If(dir != standard, action("", l.T(text.OutputDirReset), func() { c.Propose(standard) })),
				action("", l.T(text.OutputDirChange), c.Browse, ui.Set("id", scope.ID("change-dir"))),
				ui.Div("rt-settings-wide rt-paths", ui.El("code", "", ui.Text(dir)),
					hintLine(l.T(text.OutputDirExports, stored.ExportsDir)))),
			earlierNotices(l, c.Earlier),
			folderDialog(l, scope, c), confirmDirDialog(l, scope, c))
	}
}

func confirmDirDialog(l text.Lang, scope *loop.Scope, c *state.CaptureSettings) *ui.Node {
	if c.Proposed == "" {
		return nil
	}
	withdraw := func() { c.Propose("") }
	place := func(label text.Phrase, dir string) *ui.Node {
		return ui.Div("rt-paths", hintLine(l.T(label)), ui.El("code", "", ui.Text(dir)))
	}
	return dialog(l, "", l.T(text.OutputDirAsk), withdraw,
		place(text.OutputDirFrom, c.Stored.Capture.OutputDir), place(text.OutputDirTo, c.Proposed),
		notice(toneInfo, l.T(text.OutputDirNotMoved), ""), errorNotice(l.T(text.OutputDirRefused), c.Refusal),
		dialogButtons(action("", l.T(text.Cancel), withdraw, ui.Set("data-autofocus", true)),
			action("rt-primary", l.T(text.OutputDirConfirm),
				func() { c.Confirm(func() { scope.Focus(scope.ID("change-dir")) }) })))
}
