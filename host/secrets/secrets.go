// Package secrets makes maskers that know what a session, its relatives and the host's environment have given away.
package secrets

import (
	"context"
	"os"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// mostStudies is enough for a family with many subagents.
const mostStudies = 256

// Finder remembers what it has read, so that each text is searched once. It is safe for concurrent use.
type Finder struct {
	library     *library.Library
	environment *mask.Knowledge
	studies     *lru.Cache[string, *study]
}

// New returns a finder for lib's sessions.
func New(lib *library.Library) *Finder {
	studies, _ := lru.New[string, *study](mostStudies) // fails only for a size below 1
	return &Finder{library: lib, environment: mask.Environment(os.Environ()), studies: studies}
}

// Progress is told of work as it becomes known and as it is done, in bytes to add to each.
// Its calls may come from any goroutine, also at the same time.
type Progress func(done, total int64)

// For reads all that a session and its relatives hold, also what no export writes, and returns
// a masker that knows their secrets. progress may be nil.
func (f *Finder) For(
	ctx context.Context, s *session.Session, options mask.Options, progress Progress,
) (*mask.Masker, error) {
	if progress == nil {
		progress = func(int64, int64) {}
	}
	own, err := f.studyOf(ctx, s, progress)
	if err != nil {
		return nil, err
	}
	family, err := f.library.Family(s.ID)
	if err != nil {
		return nil, worded.New(text.RelativesUnfound, s.ID, err)
	}
	known, summaries := []*mask.Knowledge{own.knowledge}, []*mask.Knowledge{own.summaries}
	someGone := false
	for _, id := range family[1:] {
		theirs, isGone, err := f.studyOfRelative(ctx, id, progress)
		if err != nil {
			return nil, worded.New(text.SecretsUnsearched, id, err)
		}
		known, summaries = append(known, theirs.knowledge), append(summaries, theirs.summaries)
		someGone = someGone || isGone
	}
	known = append(known, f.environment)
	if someGone {
		known = append(known, summaries...)
	}
	return mask.New(options, known...), nil
}

// studyOfRelative takes a session whose dump is gone for an empty one.
func (f *Finder) studyOfRelative(
	ctx context.Context, id string, progress Progress,
) (st *study, isGone bool, err error) {
	s, err := f.library.Open(id)
	if err != nil {
		return nil, false, err
	}
	defer s.Close()
	st, err = f.studyOf(ctx, s, progress)
	return st, len(s.Calls) == 0, err
}

func (f *Finder) studyOf(ctx context.Context, s *session.Session, progress Progress) (*study, error) {
	st, ok := f.studies.Get(s.ID)
	if !ok {
		st = newStudy()
		f.studies.Add(s.ID, st)
	}
	return st, st.catchUp(ctx, s.Dump, progress)
}
