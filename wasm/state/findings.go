package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// findingsInterval is slow, since the host goes over the whole session whenever that has changed.
const findingsInterval = 5 * time.Second

// Findings is what to change in one session, kept current while its view is mounted.
type Findings struct {
	Value    *api.Findings // nil until it has loaded
	Err      error
	Unfolded bool
	Secrets  SecretCheck

	scope   *loop.Scope
	id      string
	polling task
}

// WatchFindings starts to follow a dump's findings.
func WatchFindings(scope *loop.Scope, id string) *Findings {
	f := &Findings{scope: scope, id: id}
	f.Refresh()
	return f
}

// Refresh asks what has changed now, and from then on at intervals.
func (f *Findings) Refresh() {
	f.polling.set(get(f.scope, findingsRoute(f.id, f.Value), func(found *api.Findings, err error) {
		f.polling.set(after(f.scope, findingsInterval, f.Refresh))
		f.Err = err
		if err == nil && !found.Unchanged {
			f.Value = found
		}
	}))
}

// Refused reports whether the host was reached, and could not work the findings out.
func (f *Findings) Refused() bool { return refusedByHost(f.Err) }

// findingsRoute asks for a dump's findings, unless they are still those known.
func findingsRoute(id string, known *api.Findings) string {
	if known == nil {
		return Route("findings", "id", id)
	}
	return Route("findings", "id", id, "revision", known.Revision)
}

// evidenceQuestions has the question whose answer shows each kind of finding. The others show in the list of parts.
var evidenceQuestions = map[string]Question{
	api.FindChangingPrompt:     AskDiff,
	api.FindCacheMiss:          AskCache,
	api.FindDroppedInstruction: AskCompaction,
}

// OpenEvidence opens the call that shows a finding best, at the place to look.
func (x *Explanation) OpenEvidence(found *api.Waste) {
	route := Route("call", "id", found.Evidence.ID, "seq", found.Evidence.Seq)
	x.open(route, evidenceQuestions[found.Kind], func() {
		if found.Against != nil {
			x.From = *found.Against
		}
		switch found.Kind {
		case api.FindUnusedTools:
			x.Order = orderSent
			x.showTool(string(found.Names[0]))
		case api.FindRepeatedResult, api.FindLargeResult, api.FindSecretSent:
			x.Order = orderNewest // the part is new in this call
		}
	})
}
