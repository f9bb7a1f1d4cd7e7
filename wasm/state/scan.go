package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Scan is the progress of a request that may have to read every session.
type Scan struct {
	Done, Total int // sessions; Total is 0 until the host has told it
	Err         error
	Stopped     bool // by the user
	Restart     func()

	scope   *loop.Scope
	job     job[api.Reply]
	request task
}

// Scanned is the reply of such a request. It stays on show while another loads.
type Scanned[T any] struct {
	Value *T
	Scan
}

// scan fetches a route into s, and cancels the scan before. The route must have a query. then runs once it has come.
func scan[T any, P reply[T]](scope *loop.Scope, s *Scanned[T], route string, then ...func()) {
	s.scope = scope
	s.Restart = func() {
		s.abandon()
		name := s.job.begin(scope, func(progress *api.Progress[api.Reply]) {
			s.Done = int(progress.Done)
			s.Total = int(progress.Total)
		})
		s.request.set(get(scope, route+"&job="+name, func(value P, err error) {
			s.job.end()
			s.Value = value
			s.Err = err
			if err == nil {
				for _, do := range then {
					do()
				}
			}
		}))
	}
	s.Restart()
}

// Running reports whether the host is at work.
func (s *Scan) Running() bool { return s.job.running() }

// Stop cancels the work, until Restart.
func (s *Scan) Stop() {
	s.abandon()
	s.Stopped = true
}

func (s *Scan) abandon() {
	s.job.abandon(s.scope)
	s.request.stop()
	*s = Scan{scope: s.scope, Restart: s.Restart}
}

// drop forgets the reply, and cancels the work.
func (s *Scanned[T]) drop() {
	s.abandon()
	s.Value = nil
}
