// Package job bounds how much long work runs at a time, and lets one request follow and stop that of another.
package job

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Kept is how many jobs are remembered besides those that are running.
const Kept = 64

// Why a job cannot start.
var (
	ErrInvalidName = worded.New(text.BadJobName)
	ErrUsed        = worded.New(text.JobUsed)
)

// Job is one piece of long work. It is safe for concurrent use.
type Job struct {
	registry *Registry
	name     string

	// Guarded by registry.mu.
	started   bool
	cancelled bool
	stop      context.CancelFunc
	progress  api.Progress[any]
}

// Registry knows jobs by the names that their callers gave them.
type Registry struct {
	mu      sync.Mutex
	running map[string]*Job // never forgotten, so that they can always be cancelled
	idle    *simplelru.LRU[string, *Job]
	waiting []*waiter
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry {
	idle, _ := simplelru.NewLRU[string, *Job](Kept, nil) // fails only for a size below 1
	return &Registry{running: map[string]*Job{}, idle: idle}
}

// Start begins a job, which the caller must End. The context that it returns ends with ctx, or when the job is
// cancelled. A job without a name cannot be followed. A name that is used again stands for the newer job.
func (r *Registry) Start(ctx context.Context, name string) (context.Context, *Job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.start(ctx, name)
}

// StartOnce is Start for work that costs money. It refuses a name that it remembers having started, so that a
// request which a browser or a proxy sends twice is paid for once.
func (r *Registry) StartOnce(ctx context.Context, name string) (context.Context, *Job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if earlier := r.find(name); earlier != nil && earlier.started {
		return nil, nil, ErrUsed
	}
	return r.start(ctx, name)
}

func (r *Registry) start(ctx context.Context, name string) (context.Context, *Job, error) {
	if err := checkName(name); err != nil {
		return nil, nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	j := &Job{registry: r, name: name, started: true, stop: stop}
	if name == "" {
		return ctx, j, nil
	}
	if earlier := r.find(name); earlier != nil && earlier.cancelled {
		j.cancelled = true
		stop()
	}
	r.idle.Remove(name)
	r.running[name] = j
	return ctx, j, nil
}

// Cancel stops the job of that name. A cancel that overtakes its job is remembered, and still stops it.
func (r *Registry) Cancel(name string) error {
	if err := checkName(name); err != nil || name == "" {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	j := r.find(name)
	if j == nil {
		j = &Job{registry: r, name: name}
		r.idle.Add(name, j)
	}
	j.cancelled = true
	if j.started {
		j.stop()
	}
	for _, w := range r.waiting {
		if w.name == name {
			w.stop()
		}
	}
	return nil
}

// Progress tells how the job of that name is going. An unknown job may be about to start, so it has done nothing.
func (r *Registry) Progress(name string) (api.Progress[any], error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var progress api.Progress[any]
	if j := r.find(name); j != nil {
		progress = j.progress
	}
	progress.Reply = api.Success
	progress.Waiting = name != "" && slices.ContainsFunc(r.waiting, func(w *waiter) bool { return w.name == name })
	return progress, checkName(name)
}

func (r *Registry) find(name string) *Job {
	if j := r.running[name]; j != nil {
		return j
	}
	j, _ := r.idle.Peek(name)
	return j
}

func checkName(name string) error {
	if name != "" && !api.ValidID(name) {
		return ErrInvalidName
	}
	return nil
}

// Advance records how much of the work is done, in any unit.
func (j *Job) Advance(done, total int64) {
	j.registry.mu.Lock()
	defer j.registry.mu.Unlock()
	j.progress.Done = done
	j.progress.Total = total
}

// Publish offers the result, or what there is of it so far. The caller must not change it afterwards.
func (j *Job) Publish(result any) {
	j.registry.mu.Lock()
	defer j.registry.mu.Unlock()
	j.progress.Result = &result
}

// End marks the work as over. Its progress can be read until newer jobs push it out.
func (j *Job) End() {
	r := j.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	j.stop()
	if r.running[j.name] == j {
		delete(r.running, j.name)
		r.idle.Add(j.name, j)
	}
}
