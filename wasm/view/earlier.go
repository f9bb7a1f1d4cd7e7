package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// earlierNotices says where dumps were left when the output directory changed, and offers to move them.
func earlierNotices(l text.Lang, e *state.Earlier) *ui.Node {
	folders := ui.Fragment()
	for _, folder := range e.Folders {
		folders.With(earlierNotice(l, e, folder))
	}
	return ui.Fragment(folders,
		ui.If(e.Moved > 0, notice(toneInfo, l.T(text.EarlierMoved, e.Moved), "")),
		errorNotice(l.T(text.EarlierFailed), e.Err))
}

func earlierNotice(l text.Lang, e *state.Earlier, folder api.EarlierFolder) *ui.Node {
	size := text.Bytes(folder.Bytes)
	switch {
	case folder.Problem != "":
		return notice(toneWarn, l.T(text.EarlierUnreadable), folder.Problem)
	case folder.Movable == 0:
		return notice(toneInfo, l.T(text.EarlierKept, folder.Sessions, size), folder.Path)
	}
	// One button starts and cancels, so that the keyboard's focus stays.
	label, click := text.EarlierMove, func() { e.Move(folder.Path) }
	var progress *ui.Node
	if e.Moving == folder.Path {
		label, click = text.Cancel, e.Cancel
		progress = ui.El("progress", "rt-rebuild-progress", ui.Set("value", e.Share),
			ui.Set("aria-label", l.T(text.EarlierMoving)))
	}
	move := ui.El("button", "rt-button", ui.Set("type", "button"), onFirstClick(click), ui.Text(l.T(label)),
		ui.Set("disabled", e.Moving != "" && e.Moving != folder.Path))
	return notice(toneInfo, l.T(text.EarlierHolds, folder.Sessions, size), folder.Path,
		ui.Div("rt-rebuild-controls", ui.Fragment(progress), move))
}
