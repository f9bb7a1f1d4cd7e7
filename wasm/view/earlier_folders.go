package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// earlierNotices says where dumps were left when the output directory changed, and offers to move them.
func earlierNotices(l text.Lang, e *state.EarlierFolders) *ui.Node {
	folders := ui.Fragment()
	for _, folder := range e.Folders {
		folders.With(earlierNotice(l, e, folder))
	}
	return ui.Fragment(folders,
		ui.If(e.Moved > 0, notice(toneInfo, l.T(text.EarlierMoved, e.Moved), "")),
		errorNotice(l.T(text.EarlierFailed), e.Err))
}

func earlierNotice(l text.Lang, e *state.EarlierFolders, folder api.EarlierFolder) *ui.Node {
	size := text.Bytes(folder.Bytes)
	switch {
	case folder.Problem.Exists():
		return notice(toneWarn, l.T(text.EarlierUnreadable), folder.Problem.String())
	case folder.Movable == 0:
		return notice(toneInfo, l.T(text.EarlierKept, folder.Sessions, size), folder.Path)
	}
	controls := jobControls(l, jobButton{
		label: text.EarlierMove, doing: text.EarlierMoving, share: e.Share,
		running: e.Moving == folder.Path, disabled: e.Moving != "" && e.Moving != folder.Path,
		start: func() { e.Move(folder.Path) }, cancel: e.Cancel,
	})
	return notice(toneInfo, l.T(text.EarlierHolds, folder.Sessions, size), folder.Path, controls)
}
