package library

import (
	"os"
	"slices"
	"time"
)

// A scan of all dumps takes most of a second when there are 20,000, so what it found is kept. It holds until a dump
// comes or goes, which dates the dump root, provided that the few dumps being written are looked at again.

const (
	mostFollowed = 32
	// settleTime is how long after the root's change a scan is not trusted. A new dump gets its files
	// after its folder, and some file systems keep times to two seconds.
	settleTime = 2 * time.Second
)

// changes is what this process has written to.
type changes struct {
	ids     []string // the latest mostFollowed
	dropped int      // how many changes ids does not cover
}

func (c *changes) note(id string) {
	c.ids = slices.DeleteFunc(c.ids, func(other string) bool { return other == id })
	c.ids = append(c.ids, id)
	if len(c.ids) > mostFollowed {
		c.ids = c.ids[1:]
		c.dropped++
	}
}

// epoch is the state of a dump root, as far as it is known without a scan. It is taken before scanning.
type epoch struct {
	rootChanged time.Time
	settled     bool
	dropped     int
	written     []string // the dumps to look at again
}

func (l *Library) epochOf(sh *shelf) epoch {
	var now epoch
	if info, err := os.Stat(sh.root); err == nil {
		now.rootChanged = info.ModTime()
		now.settled = time.Since(now.rootChanged).Abs() > settleTime
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now.dropped = sh.changes.dropped
	now.written = slices.Clone(sh.changes.ids)
	return now
}

// lastsUntil reports whether a scan of epoch e still holds, but for the dumps in now.written.
func (e epoch) lastsUntil(now epoch) bool {
	return e.settled && e.rootChanged.Equal(now.rootChanged) && e.dropped == now.dropped
}
