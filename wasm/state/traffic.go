package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Traffic follows what models stream, in one session and in all.
type Traffic struct {
	Value *api.Traffic // nil until the first reply
	Err   error

	polling task
}

// Watch keeps the figures current until Stop.
func (t *Traffic) Watch(scope *loop.Scope, sessionID string) {
	t.polling.set(get(scope, Route("traffic", "id", sessionID), func(loaded *api.Traffic, err error) {
		t.Err = err
		if err == nil {
			t.Value = loaded
		}
		t.polling.set(after(scope, pollInterval, func() { t.Watch(scope, sessionID) }))
	}))
}

// Stop ends Watch.
func (t *Traffic) Stop() { t.polling.stop() }
