package fork

import (
	"context"
	"errors"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// withLog brings a session's log up to date and lends it to use.
func (f *Forker) withLog(ctx context.Context, id string, use func(*Log) error) error {
	// Out of the cache, the log is this caller's alone. Another meanwhile reads its own.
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
	} else if err != nil {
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
	if answer.Live { // otherwise its last events may not be there next time
		defer f.logs.Add(id, log)
	}
	return use(log)
}

// existing tells which of a family's sessions can still be opened. Without DSH to ask, it is nil.
func (f *Forker) existing(ctx context.Context, family *lineage.Forks) (func(string) bool, error) {
	if len(family.Records()) == 0 {
		return nil, nil
	}
	ids, err := f.dsh.Openable(ctx, family.Sessions())
	if errors.Is(err, dsh.ErrAbsent) {
		return nil, nil
	}
	slices.Sort(ids)
	return func(id string) bool {
		_, found := slices.BinarySearch(ids, id)
		return found
	}, err
}
