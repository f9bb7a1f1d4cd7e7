package view

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func rebuildButton(l text.Lang, open func()) *ui.Node {
	return button(l.T(text.RebuildAll), open, icon(iconHistory), opensDialog)
}

// rebuildDialog keeps one last button through every step, so that the keyboard's focus is never lost.
func rebuildDialog(l text.Lang, a *state.RebuildAll) *ui.Node {
	if !a.IsOpen {
		return nil
	}
	plan, work := &a.Plan, &a.Work
	var status string
	var details, cancel *ui.Node
	class, label, click := "", l.T(text.Close), a.Close
	switch {
	case plan.Running():
		// Cancel already has the place that it has once the list has come, so a late click cannot start the work.
		status, label, click = l.T(text.RebuildChecking), l.T(text.RebuildAll), func() {}
		details = jobProgress(status, plan.Share)
		cancel = action("", l.T(text.Cancel), a.Close)
	case work.Running():
		status, label, click = l.T(text.Rebuilding), l.T(text.Cancel), a.Cancel
		details = jobProgress(status, work.Share)
	case work.Cancelled:
		status = l.T(text.RebuildCancelled)
	case work.Result != nil:
		done := work.Result
		status = l.T(text.RebuildDone, len(done.Sessions), l.T(text.RebuildCalls, done.Calls), text.Bytes(done.Bytes))
		details = ui.Fragment(failedSessions(l, slices.Concat(plan.Result.Failed, done.Failed)), pastFindings(l, a))
	case plan.Result == nil || work.Err != nil:
		details = errorNotice(l.T(text.RebuildFailed), cmp.Or(plan.Err, work.Err))
		label, click = l.T(text.TryAgain), a.List
	case len(plan.Result.Sessions) == 0:
		status = l.T(text.RebuildNothing, plan.Result.Checked)
		details = ui.Fragment(skippedSessions(l, plan.Result), pastFindings(l, a))
	default:
		count := len(plan.Result.Sessions)
		status = l.T(text.RebuildPlan, count, text.Bytes(plan.Result.Bytes))
		details = ui.Fragment(plannedSessions(l, plan.Result.Sessions),
			notice(toneWarn, l.T(text.RebuildReturns), ""), skippedSessions(l, plan.Result))
		cancel = action("", l.T(text.Cancel), a.Close)
		class, label, click = "rt-primary", l.T(text.RebuildStart, count), a.Start
	}
	last := action(class, label, click, ui.Set("data-autofocus", true), ui.Set("aria-disabled", plan.Running()))
	return dialog(l, "rt-rebuild", l.T(text.RebuildAll), a.Close,
		ui.Div("", ui.Set("role", "status"), ui.Text(status)), ui.Fragment(details),
		dialogButtons(ui.Fragment(cancel), firstClickOnly(last)), explainDialog(l, a.Evidence))
}

// pastFindings shows the dearest findings of all sessions, once they are rebuilt.
func pastFindings(l text.Lang, a *state.RebuildAll) *ui.Node {
	const shownFolded = 3
	section := ui.El("section", "rt-rebuild-findings", ui.Set("aria-label", l.T(text.WasteTitle)),
		ui.El("h3", "", ui.Text(l.T(text.WasteTitle))))
	found := a.Findings.Value
	switch {
	case found == nil:
		return section.With(scanOrSpinner(l, &a.Findings.Scan))
	case len(found.Findings) == 0:
		return section.With(hintLine(l.T(text.FindNone)))
	default:
		return section.With(findingsList(l, found, shownFolded, &a.Unfolded, a.Evidence.OpenEvidence))
	}
}

func plannedSessions(l text.Lang, sessions []api.RebuiltSession) *ui.Node {
	return sessionList(l, len(sessions), func(i int) *ui.Node {
		session := &sessions[i]
		size := wording.Dotted(l.T(text.RebuildCalls, session.Calls), text.Bytes(session.Bytes))
		return sessionItem(session.Title, session.ID, session.Workspace, dateAndTime(session.LastAt), size)
	})
}

func skippedSessions(l text.Lang, plan *api.Rebuild) *ui.Node {
	deleted := ui.If(plan.Deleted > 0, hintLine(l.T(text.RebuildDeleted, plan.Deleted)))
	return ui.Fragment(deleted, failedSessions(l, plan.Failed))
}

func failedSessions(l text.Lang, failed []api.RebuildFailure) *ui.Node {
	if len(failed) == 0 {
		return nil
	}
	list := ui.El("ul", "", ui.Set("tabIndex", 0))
	for _, failure := range failed[:min(len(failed), mostSessionsListed)] {
		list.With(ui.El("li", "", verbatim(failure.ID+": "+failure.Error.String())))
	}
	return ui.El("details", "rt-notice rt-warn rt-damage", ui.Set("open", true),
		ui.El("summary", "", ui.Text(l.T(text.RebuildSkipped, len(failed)))), list)
}
