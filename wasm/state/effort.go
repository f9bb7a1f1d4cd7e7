package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const effortPoll = time.Second

// WatchEffort keeps current the effort that a session's next request will have.
// It polls only while the plugin overrides the effort. Otherwise it waits until the user may have changed the setting.
func WatchEffort(scope *loop.Scope, id string) *api.NextEffort {
	next := new(api.NextEffort)
	var ask func()
	askSoon := func() { after(scope, effortPoll, ask) }
	ask = func() {
		get(scope, Route("effort", "id", id), func(reply *api.NextEffort, err error) {
			before := *next
			*next = api.NextEffort{} // without the host, no effort is changed
			if err == nil {
				*next = *reply
			}
			if before.Steered && *next != before {
				scope.Call("refreshModelPicker", id, func(string, error) {}) // it fails only on a page without a picker
			}
			if next.Steered {
				askSoon()
			} else {
				scope.Call("awaitUser", nil, func(string, error) { askSoon() })
			}
		})
	}
	ask()
	return next
}
