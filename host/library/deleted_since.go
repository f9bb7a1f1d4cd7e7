package library

import (
	"os"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// UnlessDeletedSince is UnlessDeleted for a call that began at a time. An earlier deletion does not keep it out:
// a session that goes on gets a new dump.
func (l *Library) UnlessDeletedSince(id string, began time.Time, write func() error) error {
	unlock := l.deleting.lock(id)
	defer unlock()
	mark, err := os.Stat(l.deletedMark(id))
	if err != nil || !api.ValidID(id) {
		return write()
	}
	// A mark from the future was made by a clock that was wrong.
	if mark.ModTime().After(began) && !mark.ModTime().After(time.Now()) {
		return dump.ErrDeleted
	}
	return write()
}
