package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// task is a place for one effect at a time. The zero value is idle.
type task struct{ cancel func() }

func (t *task) running() bool { return t.cancel != nil }

// set replaces the running effect. With nil it only stops it, which is also how its own callback marks it done.
func (t *task) set(cancel func()) {
	if t.cancel != nil {
		t.cancel()
	}
	t.cancel = cancel
}

// after runs do once delay has passed and the page is visible.
func after(scope *loop.Scope, delay time.Duration, do func()) (cancel func()) {
	return scope.Call("sleep", delay.Milliseconds(), func(string, error) { do() })
}
