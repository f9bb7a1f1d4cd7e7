package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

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
		list.With(ui.If(f.More > 0, hintLine(l.T(text.FolderMore, f.More))))
	} else if b.Loading {
		list.With(loading(l))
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
