package state

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const progressInterval = 150 * time.Millisecond

// job follows long work on the host, whose result is a T. The zero value is idle.
type job[T any] struct {
	name    string
	polling task
}

// begin names new work, and passes on its progress until end.
func (j *job[T]) begin(scope *loop.Scope, advanced func(*api.Progress[T])) (name string) {
	j.name = randomID()
	j.poll(scope, advanced)
	return j.name
}

func (j *job[T]) poll(scope *loop.Scope, advanced func(*api.Progress[T])) {
	j.polling.set(after(scope, progressInterval, func() {
		j.polling.set(get(scope, j.progressRoute(), func(progress *api.Progress[T], err error) {
			if err == nil { // the work's own request reports a failure
				advanced(progress)
			}
			j.poll(scope, advanced)
		}))
	}))
}

func (j *job[T]) progressRoute() string { return Route("progress", "job", j.name) }

func (j *job[T]) running() bool { return j.name != "" }

// cancel tells the host to stop. Giving up the work's request is not enough, since a proxy may not pass that on.
func (j *job[T]) cancel(scope *loop.Scope) {
	if j.running() {
		post(scope, "cancel", map[string]string{"job": j.name}, func(*api.Reply, error) {})
	}
}

// end stops following the work.
func (j *job[T]) end() {
	j.name = ""
	j.polling.stop()
}

// abandon cancels the work, and does not follow it to its end.
func (j *job[T]) abandon(scope *loop.Scope) {
	j.cancel(scope)
	j.end()
}

// failuresOf names the first few things that long work could not do. It is nil if there are none.
func failuresOf(failed []api.Problem) error {
	const mostNamed = 5
	if len(failed) == 0 {
		return nil
	}
	return errors.New(api.JoinProblems("; ", failed[:min(len(failed), mostNamed)]...).String())
}

// randomID names a piece of work to the host.
func randomID() string { return strconv.FormatUint(rand.Uint64(), 36) }

// shareDone is how much of the work is done, from 0 to 1.
func shareDone[T any](progress *api.Progress[T]) float64 {
	return float64(progress.Done) / float64(max(progress.Total, 1))
}
