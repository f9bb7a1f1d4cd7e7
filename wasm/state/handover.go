package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// HandoverStep is how far a Handover has come.
type HandoverStep int

// The steps.
const (
	HandoverIdle HandoverStep = iota
	HandoverChecking
	HandoverAsking // the text holds secrets, or the check failed
	HandoverSending
	HandoverDone // a success stays on show for a moment, a failure until the next handover
)

// Handover copies or downloads the text at a route. The host first searches it, and if it holds a secret the user is
// asked. Apart from an Export, which has its own review, it is the only way to the clipboard or to a file.
type Handover struct {
	Route   string
	To      Destination
	Step    HandoverStep
	Masking *api.Masking // what the check found; nil if it failed
	Err     error        // of the check while asking, and then of the sending

	scope *loop.Scope
	work  task
}

// Start drops any earlier handover. The route must have a query.
func (h *Handover) Start(scope *loop.Scope, to Destination, route string) {
	h.Cancel()
	*h = Handover{Route: route, To: to, Step: HandoverChecking, scope: scope}
	h.work.set(get(scope, route+"&mask="+api.DeliverReview, func(review *api.DownloadReview, err error) {
		h.Step = HandoverAsking
		h.Err = err
		if err != nil {
			return
		}
		h.Masking = &review.Masking
		if h.Masking.Values == 0 {
			h.Send(true) // still masked, since the text at the route may have changed since the check
		}
	}))
}

// Send is the user's answer.
func (h *Handover) Send(masked bool) {
	const shown = 2 * time.Second
	route := h.Route
	if masked {
		route += "&mask=1"
	}
	h.Step = HandoverSending
	h.Err = nil
	h.work.set(h.scope.Call(string(h.To), request{Route: route}, func(_ string, err error) {
		h.Step = HandoverDone
		h.Err = err
		if err == nil {
			h.work.set(after(h.scope, shown, h.Cancel))
		}
	}))
}

// Cancel hands nothing more over.
func (h *Handover) Cancel() {
	h.work.stop()
	h.Step = HandoverIdle
}

// Is reports whether the handover is at a step with the text of a route.
func (h *Handover) Is(step HandoverStep, to Destination, route string) bool {
	return h.Step == step && h.To == to && h.Route == route
}
