package state

import "github.com/dsh-retake/dsh-retake/wasm/loop"

// Fetch is how a request is going.
type Fetch struct {
	Loading bool
	Err     error
	Retry   func()

	route string
	work  task
}

// Loaded is the reply of a route. It stays on show while another loads.
type Loaded[T any] struct {
	Value *T
	Fetch
}

// load fetches a route into l, unless l already has it or is waiting for it. then runs once it has come.
func load[T any, P reply[T]](scope *loop.Scope, l *Loaded[T], route string, then ...func()) {
	if l.route == route {
		return
	}
	l.route = route
	l.Retry = func() {
		l.Loading = true
		l.Err = nil
		l.work.set(get(scope, route, func(value P, err error) {
			l.Value = value
			l.Loading = false
			l.Err = err
			if err == nil {
				for _, do := range then {
					do()
				}
			}
		}))
	}
	l.Retry()
}

// drop forgets the reply, and stops waiting for it.
func (l *Loaded[T]) drop() {
	l.work.stop()
	*l = Loaded[T]{}
}

// expire makes the next load fetch again, even of the same route. The reply stays on show until then.
func (f *Fetch) expire() { f.route = "" }
