package job_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/dsh-retake/dsh-retake/host/job"
)

// line runs jobs through one queue. A job's name starts with the letter of its session.
type line struct {
	*job.Registry
	t     *testing.T
	queue job.Queue

	mu      sync.Mutex
	running map[string]func()
	refused map[string]error
}

func newLine(t *testing.T) *line {
	return &line{Registry: job.NewRegistry(), t: t, running: map[string]func(){}, refused: map[string]error{}}
}

func (l *line) add(ctx context.Context, names ...string) {
	for _, name := range names {
		go func() {
			leave, err := l.Await(ctx, &l.queue, name[:1], name)
			l.mu.Lock()
			defer l.mu.Unlock()
			if err == nil {
				l.running[name] = leave
			} else {
				l.refused[name] = err
			}
		}()
		synctest.Wait()
	}
}

func (l *line) finish(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running[name]()
	delete(l.running, name)
}

func (l *line) want(running string) {
	l.t.Helper()
	synctest.Wait()
	got := strings.Join(slices.Sorted(maps.Keys(l.running)), " ")
	if got != running {
		l.t.Errorf("running: %s, want %s", got, running)
	}
}

func TestOneSessionNeverTakesEveryPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLine(t)
		l.add(t.Context(), "a1", "a2", "a3", "b1", "c1")
		l.want("a1 a2 b1")
		l.finish("b1")
		l.want("a1 a2 c1")
		l.finish("a1")
		l.want("a2 a3 c1")
	})
}

func TestAWaitEndsWithItsClientOrACancel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLine(t)
		client, leave := context.WithCancel(t.Context())
		l.add(t.Context(), "a1", "a2", "a-cancelled")
		l.add(client, "a-left")
		progress, _ := l.Progress("a-left")
		if !progress.Waiting {
			t.Error("its progress does not say that it waits")
		}
		leave()
		err := errors.Join(l.Cancel("a-cancelled"), l.Cancel("a-overtaken"))
		if err != nil {
			t.Fatal(err)
		}
		l.add(t.Context(), "a-overtaken", "a3")
		l.finish("a1")
		l.want("a2 a3")
		for _, name := range []string{"a-left", "a-cancelled", "a-overtaken"} {
			progress, _ := l.Progress(name)
			if !errors.Is(l.refused[name], context.Canceled) || progress.Waiting {
				t.Errorf("%s: %v, %+v", name, l.refused[name], progress)
			}
		}
	})
}
