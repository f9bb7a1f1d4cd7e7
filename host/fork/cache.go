package fork

import (
	"context"
	"errors"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// withLog brings a session's log up to date and lends it to use.
func (f *Forker) withLog(ctx context.Context, id string, use func(*Log) error) error {
	// The log leaves the cache while it is in use, so it needs no lock. A second caller reads one of its own.
	f.taking.Lock()
	log, cached := f.logs.Peek(id)
	f.logs.Remove(id)
	f.taking.Unlock()
	if !cached {
		log = new(Log)
	}
	answer, err := f.dsh.ReadLog(ctx, id, log.next, eventShapes)
	if errors.Is(err, dsh.ErrNoSession) {
		return worded.Refuse(api.ForkNotFound, text.ForkNoSession, id)
	}
	if err != nil {
		return err
	}
	if !cached {
		log.preset = answer.Preset
		log.subagent = answer.Subagent
	}
	log.Add(answer.Events)
	log.next = answer.Next
	log.running = answer.Running
	log.lacks = answer.Lacks
	// If DSH has not loaded the session, its last events may differ next time, so the log cannot be added to.
	if answer.Live {
		defer f.logs.Add(id, log)
	}
	return use(log)
}
