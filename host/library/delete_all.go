package library

import (
	"errors"
	"fmt"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// DeleteAll deletes dumps, and then takes what was only theirs out of the packs. It passes over one with a call after
// unlessAfter, if that is not zero. The error joins one for each dump that could not be deleted.
func (l *Library) DeleteAll(ids []string, unlessAfter time.Time) (deleted []string, failures error) {
	deleted = []string{}
	for _, id := range ids {
		err := l.Delete(id, unlessAfter)
		if err == nil {
			deleted = append(deleted, id)
		} else if !errors.Is(err, dump.ErrRecent) {
			failures = errors.Join(failures, fmt.Errorf("%.120s: %w", id, err))
		}
	}
	return deleted, errors.Join(failures, l.Store().FinishDeletes())
}
