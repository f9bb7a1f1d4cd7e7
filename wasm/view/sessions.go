package view

import (
	"cmp"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const mostSessionsListed = 500

// sessionList shows the sessions that a dialog is about to act on.
func sessionList(l text.Lang, count int, item func(i int) *ui.Node) *ui.Node {
	list := ui.El("ul", "rt-doomed", ui.Set("tabIndex", 0))
	for i := range min(count, mostSessionsListed) {
		list.With(item(i))
	}
	rest := count - mostSessionsListed
	return list.With(ui.If(rest > 0, ui.El("li", "rt-hint", ui.Text(l.T(text.AndMore, rest)))))
}

// sessionItem gives the workspace and the date too, since many sessions share a title.
func sessionItem(title, id, workspace, date, size string) *ui.Node {
	name := cmp.Or(title, id)
	return ui.El("li", "", ui.Set("title", name+"\n"+workspace+"\n"+id),
		ui.Span("", verbatim(name)), ui.Span("rt-hint", ui.Text(size)),
		workspaceLine(workspace), ui.Span("rt-hint", ui.Text(date)))
}

// workspaceLine cuts a long path at its start, since it is the end that tells workspaces apart.
func workspaceLine(workspace string) *ui.Node {
	return ui.Div("rt-hint rt-workspace", ui.El("bdi", "", ui.Text(workspace)))
}

// sessionFacts tells a session from others of its title: by its workspace's folder and the time of its last call.
func sessionFacts(workspace string, lastAt time.Time) string {
	if lastAt.IsZero() {
		return folderName(workspace)
	}
	return wording.Dotted(folderName(workspace), lastAt.Local().Format(time.DateTime))
}

// folderName is the last element of a path of any system, since the host may run on another than the browser.
func folderName(path string) string {
	path = strings.TrimRight(path, `/\`)
	return path[strings.LastIndexAny(path, `/\`)+1:]
}
