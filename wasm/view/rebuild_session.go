package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// withRebuildOffer puts the offer to rebuild calls above a view of the tab, or in its place if the dump is empty.
// The view is always the second child, so that React keeps its state when an offer comes or goes.
func withRebuildOffer(l text.Lang, t *state.Tab, view *ui.Node) *ui.Node {
	outline, p := t.Viewer.Outline, t.Past
	if outline == nil || t.Shown == state.TabTraffic {
		return ui.Fragment(ui.Fragment(), view)
	}
	failure := errorNotice(l.T(text.RebuildFailed), p.Rebuild.Err)
	isEmpty := outline.RequestCount == 0 && outline.DamageTotal == 0
	if reason := whyEmpty(l, p); isEmpty && reason != nil && t.Shown != state.TabSearch {
		captureOff := ui.If(outline.CaptureOff, notice(toneWarn, l.T(text.PanelCaptureOff), ""))
		return ui.Fragment(ui.Fragment(captureOff, failure), reason)
	}
	offer := ui.Fragment(failure)
	if p.Missing() > 0 {
		offer.With(notice(toneInfo, l.T(text.PastGaps, p.Missing()), "", rebuildControls(l, p, "")))
	}
	return ui.Fragment(offer, view)
}

// whyEmpty explains an empty dump. It is nil if the session has simply made no call, or if there is no DSH to ask.
func whyEmpty(l text.Lang, p *state.Past) *ui.Node {
	switch code := state.Code(p.Err); {
	case p.Missing() > 0 && len(p.Earlier.Folders) > 0:
		return ui.Fragment(earlierNotices(l, p.Earlier), placeholder(l.T(text.EarlierThis), l.T(text.EarlierHint)))
	case p.Missing() > 0:
		hint := text.PastEmptyHint
		if p.Value.Deleted {
			hint = text.PastDeletedHint
		}
		return placeholder(l.T(text.PastEmpty, p.Missing()), l.T(hint), rebuildControls(l, p, "rt-action rt-primary"))
	case p.Loading:
		return loading(l)
	case p.Err != nil && code != api.CodeNoDSH && code != api.CodeNotFound:
		return loadingOrFailure(l, &p.Fetch, text.PastUnreadable)
	case p.Value != nil && p.Value.Forked:
		return placeholder(l.T(text.PastForked), l.T(text.PastForkedHint))
	default:
		return nil
	}
}

func rebuildControls(l text.Lang, p *state.Past, class string) *ui.Node {
	return jobControls(l, jobButton{
		label: text.Rebuild, doing: text.Rebuilding, class: class,
		running: p.Rebuild.Running(), share: p.Rebuild.Share, start: p.Start, cancel: p.Cancel,
	})
}
