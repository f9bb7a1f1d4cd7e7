package library

import (
	"iter"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Lineage tells how the sessions are related.
func (l *Library) Lineage() *lineage.Tree { return l.lineage.Tree(l.Settings.Home, l.Meta) }

// Line yields a session, then the one that it was forked from or is a subagent of, and so on.
// Each is closed after its turn. The line ends at one that cannot be read.
func (l *Library) Line(id string) iter.Seq[*session.Session] {
	return func(yield func(*session.Session) bool) {
		for id := range l.Lineage().Line(id) {
			s, err := l.Open(id)
			if err != nil {
				return
			}
			more := yield(s)
			s.Close()
			if !more {
				return
			}
		}
	}
}

// Ancestors is Line without the session itself.
func (l *Library) Ancestors(id string) iter.Seq[*session.Session] {
	return l.Line(l.Lineage().LinkOf(id).Parent)
}

// Family lists the ids of a session and of all its relatives, nearest first. Some may have no dump.
func (l *Library) Family(id string) ([]string, error) {
	members, err := l.members(l.shelf(), id)
	ids := make([]string, len(members))
	for i, member := range members {
		ids[i] = member.ID
	}
	return ids, err
}

func (l *Library) members(sh *shelf, id string) ([]lineage.Member, error) {
	if !api.ValidID(id) {
		return nil, dump.ErrInvalidID
	}
	recorded, err := l.recordedParents(sh)
	if err != nil {
		return nil, err
	}
	return l.Lineage().Family(id, recorded), nil
}

// parentsLast bounds how long it goes unseen that another process has given an old dump a parent, by rebuilding it.
const parentsLast = 30 * time.Second

// parents is what the last scan found. It is never changed.
type parents struct {
	*lineage.Recorded
	epoch epoch
	at    time.Time
}

func (l *Library) recordedParents(sh *shelf) (*lineage.Recorded, error) {
	now := l.epochOf(sh)
	l.mu.Lock()
	known := sh.parents
	l.mu.Unlock()
	if known != nil && known.epoch.lastsUntil(now) && time.Since(known.at) < parentsLast {
		hasNewParent := func(id string) bool { return sh.store.Meta(id).Parent != known.Meta(id).Parent }
		if !slices.ContainsFunc(now.written, hasNewParent) {
			return known.Recorded, nil
		}
	}

	metas, err := sh.store.Metas()
	if err != nil {
		return nil, err
	}
	found := &parents{Recorded: lineage.NewRecorded(metas), epoch: now, at: time.Now()}
	l.mu.Lock()
	defer l.mu.Unlock()
	sh.parents = found
	return found.Recorded, nil
}
