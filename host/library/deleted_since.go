package library

import (
	"os"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// DeletedSince reports whether the dump of an id was deleted after a time.
func (l *Library) DeletedSince(id string, since time.Time) bool {
	mark, err := os.Stat(l.deletedMark(id))
	if err != nil || !api.ValidID(id) {
		return false
	}
	// A mark from the future was made by a clock that was wrong, and must not keep new calls out.
	return mark.ModTime().After(since) && !mark.ModTime().After(time.Now())
}

// DeletedDuring is DeletedSince for after a write. It first waits for a Delete that is under way.
func (l *Library) DeletedDuring(id string, since time.Time) bool {
	l.deleting.RLock()
	defer l.deleting.RUnlock()
	return l.DeletedSince(id, since)
}
