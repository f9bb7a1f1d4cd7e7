package library

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/dsh-retake/dsh-retake/host/settings"
)

func TestAnIndexGoesOnceItHasBeenIdle(t *testing.T) {
	home := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		l := New(settings.New(home))
		first, _ := l.Index("s")
		time.Sleep(idleTime - time.Second)
		if again, _ := l.Index("s"); again != first {
			t.Error("it went while in use")
		}
		time.Sleep(idleTime + time.Minute/2)
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.current.written.Len() != 0 || l.sweeper != nil {
			t.Errorf("%d are still open", l.current.written.Len())
		}
	})
}
