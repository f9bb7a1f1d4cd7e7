package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// task holds at most one running effect, so that a newer request replaces an older one. The zero value is idle.
type task struct{ cancel func() }

func (t *task) running() bool { return t.cancel != nil }

// set makes an effect the task's, and cancels the one before.
func (t *task) set(cancel func()) {
	t.stop()
	t.cancel = cancel
}

// stop cancels the effect. An effect's own callback may call it too, to mark the task idle.
func (t *task) stop() {
	if t.cancel != nil {
		t.cancel()
	}
	t.cancel = nil
}

// after runs do once delay has passed and the page is visible.
func after(scope *loop.Scope, delay time.Duration, do func()) (cancel func()) {
	return scope.Call("sleep", delay.Milliseconds(), func(string, error) { do() })
}
