package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// healthNotices says what is not working, and how many calls that has cost.
func healthNotices(l text.Lang, status *api.Status) *ui.Node {
	down := l.T(text.HostDown)
	if status.Waiting > 0 {
		down += " " + l.T(text.CallsWaiting, status.Waiting)
	}
	return ui.Fragment(
		ui.If(status.Rivals.DumpManager,
			notice(toneError, l.T(text.RivalManager), "dsh plugin --profile <name> remove dsh-dump-manager")),
		ui.If(status.Rivals.LLMDump, notice(toneInfo, l.T(text.RivalWriter), "")),
		ui.If(status.HostError != "", notice(toneError, down, status.HostError)),
		ui.If(status.Missed > 0, notice(toneWarn, l.T(text.CallsMissed, status.Missed), status.MissError)),
		inspectorNotices(l, status.Inspector),
	)
}
