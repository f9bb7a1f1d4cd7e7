package view

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

const iconHistory = "M2.5 8a5.5 5.5 0 1 0 1.7-4M2.5 2v3h3M8 5v3.2l2 1.3"

func (p *dumpPanel) rebuildButton(l text.Lang) *ui.Node {
	return button(l.T(text.RebuildAll), p.openRebuild, icon(iconHistory), ui.Set("aria-haspopup", "dialog"))
}

func (p *dumpPanel) openRebuild() { p.rebuild = state.PlanRebuild(p.scope, p.Refresh) }

func (p *dumpPanel) shutRebuild() {
	if p.rebuild != nil {
		p.rebuild.Close()
		p.rebuild = nil
	}
}

// rebuildDialog keeps one last button through every step, so that the keyboard's focus is never lost.
func (p *dumpPanel) rebuildDialog(l text.Lang) *ui.Node {
	a := p.rebuild
	if a == nil {
		return nil
	}
	plan, work := &a.Plan, &a.Work
	var status string
	var details, cancel *ui.Node
	class, label, click := "", l.T(text.Close), p.shutRebuild
	switch {
	case plan.Running():
		// Cancel is where it will be in the list, so that a late click on it cannot start the work.
		status, label, click = l.T(text.RebuildChecking), l.T(text.RebuildAll), func() {}
		details = rebuildProgress(status, plan)
		cancel = action("", l.T(text.Cancel), p.shutRebuild)
	case work.Running():
		status, label, click = l.T(text.Rebuilding), l.T(text.Cancel), a.Cancel
		details = rebuildProgress(status, work)
	case work.Cancelled:
		status = l.T(text.RebuildCancelled)
	case work.Result != nil:
		done := work.Result
		status = l.T(text.RebuildDone, len(done.Sessions), l.T(text.RebuildCalls, done.Calls), text.Bytes(done.Bytes))
		details = failedSessions(l, append(append([]api.RebuildFailure{}, plan.Result.Failed...), done.Failed...))
	case plan.Result == nil || work.Err != nil:
		details = errorNotice(l.T(text.RebuildFailed), cmp.Or(plan.Err, work.Err))
		label, click = l.T(text.TryAgain), a.List
	case len(plan.Result.Sessions) == 0:
		status = l.T(text.RebuildNothing, plan.Result.Checked)
		details = passedOver(l, plan.Result)
	default:
		count := len(plan.Result.Sessions)
		status = l.T(text.RebuildPlan, count, text.Bytes(plan.Result.Bytes))
		details = ui.Fragment(plannedSessions(l, plan.Result.Sessions),
			notice(toneWarn, l.T(text.RebuildReturns), ""), passedOver(l, plan.Result))
		cancel = action("", l.T(text.Cancel), p.shutRebuild)
		class, label, click = "rt-primary", l.T(text.RebuildStart, count), a.Start
	}
	last := ui.El("button", "rt-button rt-action "+class, ui.Set("type", "button"), ui.Set("data-autofocus", true),
		ui.Set("aria-disabled", plan.Running()), onFirstClick(click), ui.Text(label))
	return dialog(l, "rt-rebuild", l.T(text.RebuildAll), p.shutRebuild,
		ui.Div("", ui.Set("role", "status"), ui.Text(status)), ui.Fragment(details),
		dialogButtons(ui.Fragment(cancel), last))
}

func plannedSessions(l text.Lang, sessions []api.RebuiltSession) *ui.Node {
	return sessionList(l, len(sessions), func(i int) *ui.Node {
		session := &sessions[i]
		size := wording.Dotted(l.T(text.RebuildCalls, session.Calls), text.Bytes(session.Bytes))
		return sessionItem(session.Title, session.ID, session.Workspace, lastCallTime(session.LastAt), size)
	})
}

func passedOver(l text.Lang, plan *api.Rebuild) *ui.Node {
	deleted := ui.If(plan.Deleted > 0, ui.Div("rt-hint", ui.Text(l.T(text.RebuildDeleted, plan.Deleted))))
	return ui.Fragment(deleted, failedSessions(l, plan.Failed))
}

func failedSessions(l text.Lang, failed []api.RebuildFailure) *ui.Node {
	if len(failed) == 0 {
		return nil
	}
	list := ui.El("ul", "", ui.Set("tabIndex", 0))
	for _, failure := range failed[:min(len(failed), mostSessionsListed)] {
		list.With(ui.El("li", "", exact(failure.ID+": "+failure.Error)))
	}
	return ui.El("details", "rt-notice rt-warn rt-damage", ui.Set("open", true),
		ui.El("summary", "", ui.Text(l.T(text.RebuildSkipped, len(failed)))), list)
}
