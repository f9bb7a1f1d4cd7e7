package job

import (
	"context"
	"slices"
	"sync"
)

// How much of one kind of long work runs at a time. One session cannot take every place,
// so however large it is, or however slow its reader, another session's work still starts.
const (
	MostRunning    = 3
	MostPerSession = 2
)

// Queue admits one kind of long work in the order of arrival. It is safe for concurrent use. The zero value is ready.
type Queue struct {
	mu      sync.Mutex
	running []*ticket
	waiting []*ticket
}

type ticket struct {
	session  string
	admitted chan struct{}
}

// enter waits for a place, which the caller must leave. Work on all sessions has the session "".
func (q *Queue) enter(ctx context.Context, session string) (leave func(), err error) {
	t := &ticket{session: session, admitted: make(chan struct{})}
	q.mu.Lock()
	q.waiting = append(q.waiting, t)
	q.admit()
	q.mu.Unlock()

	select {
	case <-t.admitted:
		return func() { q.remove(t) }, nil
	case <-ctx.Done():
		q.remove(t)
		return nil, ctx.Err()
	}
}

func (q *Queue) remove(t *ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	isIt := func(other *ticket) bool { return other == t }
	q.running = slices.DeleteFunc(q.running, isIt)
	q.waiting = slices.DeleteFunc(q.waiting, isIt)
	q.admit()
}

// admit starts all the waiting work that there is a place for.
func (q *Queue) admit() {
	var left []*ticket
	for _, t := range q.waiting {
		if len(q.running) < MostRunning && q.runningFor(t.session) < MostPerSession {
			q.running = append(q.running, t)
			close(t.admitted)
		} else {
			left = append(left, t)
		}
	}
	q.waiting = left
}

func (q *Queue) runningFor(session string) (count int) {
	for _, t := range q.running {
		if t.session == session {
			count++
		}
	}
	return count
}

// waiter is a job that has yet to get its place in a Queue.
type waiter struct {
	name string
	stop context.CancelFunc
}

// Await waits for a place in a queue, which the caller must leave. Until then Progress says that the job of that name
// is waiting, and the end of ctx or a Cancel ends the wait.
func (r *Registry) Await(ctx context.Context, q *Queue, session, name string) (leave func(), err error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	w := &waiter{name, stop}

	r.mu.Lock()
	if earlier := r.find(name); earlier != nil && earlier.cancelled {
		stop()
	}
	r.waiting = append(r.waiting, w)
	r.mu.Unlock()

	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.waiting = slices.DeleteFunc(r.waiting, func(other *waiter) bool { return other == w })
	}()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return q.enter(ctx, session)
}
