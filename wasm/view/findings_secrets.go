package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func secretsButton(l text.Lang, scope *loop.Scope, check func()) *ui.Node {
	return button(l.T(text.SecretsCheck), check, ui.Set("id", state.SecretsButtonID(scope)))
}

// secretCheck is the search for sent secrets while it runs, and then what it found.
func secretCheck(l text.Lang, check *state.SecretCheck, open func(*api.Waste)) *ui.Node {
	const shownFolded = 5
	if !check.IsOpen {
		return nil
	}
	root := ui.El("section", "rt-waste-strip", ui.Set("aria-label", l.T(text.SecretsTitle)))
	shut := button(l.T(text.Close), check.Dismiss)
	switch found := check.Value; {
	case check.Err != nil:
		return root.With(errorNotice(l.T(text.SecretsFailed), check.Err,
			retryButton(l, check.Restart), shut))
	case found == nil:
		return root.With(scanProgress(l, l.T(text.SecretsChecking), &check.Scan, check.Dismiss))
	case len(found.Findings) == 0:
		return root.With(notice(toneInfo, l.T(text.SecretsNone, found.Sessions), "", shut),
			coverageNotices(l, &found.Coverage))
	default:
		return root.With(notice(toneWarn, l.T(text.SecretsFound, len(found.Findings)), "", shut),
			coverageNotices(l, &found.Coverage), findingsList(l, found, shownFolded, &check.Unfolded, open))
	}
}
