package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const iconUp = "M8 13V3M4 7l4-4 4 4"

func mountCaptureSettings(scope *loop.Scope) loop.Render {
	c := state.LoadCaptureSettings(scope)
	return func(l text.Lang) *ui.Node {
		section, stored := settingsSection(l.T(text.SettingsCapture)), c.Stored
		if stored == nil {
			return section.With(settingsFileNotices(l, "", c.Err, c.Reload),
				ui.If(c.Err == nil, spinner(l.T(text.Loading))))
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
					ui.Div("rt-hint", ui.Text(l.T(text.OutputDirExports, stored.ExportsDir))))),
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
		return ui.Div("rt-paths", ui.Div("rt-hint", ui.Text(l.T(label))), ui.El("code", "", ui.Text(dir)))
	}
	return dialog(l, "", l.T(text.OutputDirAsk), withdraw,
		place(text.OutputDirFrom, c.Stored.Capture.OutputDir), place(text.OutputDirTo, c.Proposed),
		notice(toneInfo, l.T(text.OutputDirNotMoved), ""), errorNotice(l.T(text.OutputDirRefused), c.Refusal),
		dialogButtons(action("", l.T(text.Cancel), withdraw, ui.Set("data-autofocus", true)),
			action("rt-primary", l.T(text.OutputDirConfirm),
				func() { c.Confirm(func() { scope.Focus(scope.ID("change-dir")) }) })))
}

func folderDialog(l text.Lang, scope *loop.Scope, c *state.CaptureSettings) *ui.Node {
	b := c.Browser
	if b == nil {
		return nil
	}
	pathID, listID := scope.ID("path"), scope.ID("folders")
	shut := func() { c.Browser = nil }
	toList := func() { scope.Focus(listID) }
	goTyped := func() { b.Go(b.Path.Text, func() { scope.Focus(pathID) }) }
	place := func(label, path string, items ...ui.Item) *ui.Node {
		return button(label, func() { b.Go(path, toList) }, items...).
			With(ui.Set("disabled", path == ""), ui.Set("title", path))
	}
	canMake := b.Folder != nil && strings.TrimSpace(b.NewName.Text) != ""
	makeFolder := func() {
		if canMake {
			b.Make(toList)
		}
	}

	var parent string
	list := ui.Div("rt-folders", ui.Set("id", listID), ui.Set("tabIndex", -1), ui.Set("role", "group"),
		ui.Set("aria-label", l.T(text.FolderList)), ui.Set("aria-busy", b.Loading))
	if f := b.Folder; f != nil {
		parent = f.Parent
		list.With(ui.Set("key", f.Path), ui.If(len(f.Folders) == 0, placeholder(l.T(text.FolderNone), "")))
		for _, folder := range f.Folders {
			list.With(place(folder.Name, folder.Path, icon(iconFolder)))
		}
		list.With(ui.If(f.More > 0, ui.Div("rt-hint", ui.Text(l.T(text.FolderMore, f.More)))))
	} else if b.Loading {
		list.With(spinner(l.T(text.Loading)))
	}
	shortcuts := ui.Div("rt-folder-places", place(l.T(text.FolderUp), parent, icon(iconUp)))
	if r := b.Roots; r != nil {
		shortcuts.With(place(l.T(text.FolderHome), r.Home))
		for _, root := range r.Roots {
			shortcuts.With(place(root.Name, root.Path))
		}
		shortcuts.With(ui.If(r.Platform == "win32", ui.Span("rt-hint", ui.Text(l.T(text.FolderNetwork)))))
	}
	pathField := lineField(pathID, l.T(text.FolderPath), &b.Path, goTyped).With(ui.Set("data-autofocus", true))
	return dialog(l, "rt-folder-dialog", l.T(text.FolderChoose), shut,
		ui.Div("rt-field-row", pathField, button(l.T(text.FolderGo), goTyped)),
		shortcuts, errorNotice(l.T(text.FolderFailed), b.Err), list,
		ui.Div("rt-field-row", lineField(scope.ID("new-folder"), l.T(text.FolderName), &b.NewName, makeFolder),
			button(l.T(text.FolderNew), makeFolder, ui.Set("disabled", !canMake))),
		dialogButtons(action("", l.T(text.Cancel), shut),
			action("rt-primary", l.T(text.FolderUse), func() { c.Propose(b.Path.Text) },
				ui.Set("disabled", strings.TrimSpace(b.Path.Text) == ""))))
}
