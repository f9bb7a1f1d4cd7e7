// Package parallel spreads independent pieces of work over the processors.
// A panic on another goroutine would end the host, and capture with it, so it is handed to the caller.
package parallel

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls work for each i below count and returns when all have finished. If one panics, so does For.
func For(count int, work func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	workUntilDone := Contained(func() error {
		for {
			i := int(next.Add(1)) - 1
			if i >= count {
				return nil
			}
			work(i)
		}
	})
	run := func() {
		err := workUntilDone()
		if err != nil {
			failure.Store(&err)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
	if err := failure.Load(); err != nil {
		panic(*err)
	}
}

// All is For over a few different jobs, whose errors it joins.
func All(jobs ...func() error) error {
	errs := make([]error, len(jobs))
	For(len(jobs), func(i int) { errs[i] = jobs[i]() })
	return errors.Join(errs...)
}

// Contained makes work return its panic as an error, with the stack.
func Contained(work func() error) func() error {
	return func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		return work()
	}
}
