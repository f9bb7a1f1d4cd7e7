package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

var turnRefusals = map[string]text.Phrase{
	api.CodeNoDump:      text.TurnNoDump,
	api.CodeNoUser:      text.TurnNoUser,
	api.CodeFork:        text.TurnFork,
	api.CodeEmpty:       text.TurnEmpty,
	api.CodeNotCaptured: text.TurnNotCaptured,
}

// exportProblem tells why there is no export, or how it differs from what was chosen.
func exportProblem(l text.Lang, x *state.Export, showViewer func()) *ui.Node {
	code := state.Code(x.Err)
	reason, refused := turnRefusals[code]
	switch {
	case refused:
		words := wording.Sentences(l, l.T(reason), l.T(text.TurnViewerHint))
		refusal := notice(toneWarn, words, "", button(l.T(text.TurnOpenViewer), showViewer))
		return ui.Div("rt-turn-refusal", ui.Set("data-code", code), refusal)
	case x.Err != nil:
		return notice(toneError, l.T(text.ExportFailed), x.Err.Error(), retryButton(l, x.Prefs.Reload))
	case x.Review != nil:
		return exportCaveats(l, x, x.Review)
	default:
		return nil
	}
}

func exportCaveats(l text.Lang, x *state.Export, result *api.ExportResult) *ui.Node {
	caveats := ui.Fragment(
		ui.If(result.Damaged, notice(toneWarn, l.T(text.ExportDamaged), "")),
		ui.If(result.TurnResult != nil && result.Unfinished, notice(toneWarn, l.T(text.NoteUnfinished), "")),
	)
	for warning := range strings.SplitSeq(result.Warning.String(), "\n") {
		if warning != "" && warning != x.Prefs.Warning { // that one has its own notice
			caveats.With(notice(toneWarn, warning, ""))
		}
	}
	return caveats
}

func exportReview(l text.Lang, x *state.Export) *ui.Node {
	switch {
	case !x.Masked:
		return notice(toneWarn, l.T(text.MaskOff), "")
	case x.Review == nil || !x.Review.Masking.On:
		return nil
	}
	masking := &x.Review.Masking
	return ui.Div("rt-export-review", ui.Set("aria-busy", x.Reviewing || x.Prefs.Busy()),
		maskSummary(l, masking), reviewList(l, x, masking), hintLine(l.T(text.MaskBestEffort)))
}

func maskSummary(l text.Lang, masking *api.Masking) *ui.Node {
	if !masking.On {
		return notice(toneWarn, l.T(text.MaskOff), "")
	}
	return ui.Div("", ui.Set("role", "status"), ui.Text(wording.Masked(l, masking)))
}

func exportResult(l text.Lang, x *state.Export) *ui.Node {
	const mostListed = 20
	size, files := text.Bytes(x.Result.TotalBytes), ui.Div("rt-paths")
	outcome := l.T(text.ExportSaved, len(x.Result.Files), size)
	switch x.To {
	case state.ToDownload:
		outcome = l.T(text.ExportDownloaded, size)
	case state.ToClipboard:
		outcome = l.T(text.ExportCopied, size)
	case state.ToFolder:
		for _, path := range x.Result.Files[:min(len(x.Result.Files), mostListed)] {
			files.With(ui.El("code", "", ui.Text(path)))
		}
		files.With(andMore(l, len(x.Result.Files)-mostListed))
	}
	return ui.Fragment(
		ui.Div("rt-export-summary", ui.Set("role", "status"), ui.Text(outcome)),
		files,
		folderNotOpened(l, &x.Opener),
		exportCaveats(l, x, x.Result),
		maskSummary(l, &x.Result.Masking),
		ui.If(x.Result.Masking.On, hintLine(l.T(text.MaskBestEffort))),
	)
}

func folderNotOpened(l text.Lang, r *state.FolderOpener) *ui.Node {
	return errorNotice(l.T(text.PanelRevealFailed), r.Err)
}
