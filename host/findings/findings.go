// Package findings says what has cost money to no purpose, in one session or many, and where all the money went.
//
// The work has three steps:
//
//  1. A study (study.go) goes through a session once. Each kind of finding is a method of it that lists suspects:
//     things that may have wasted money, each priced by the meter (meter.go).
//  2. The suspects and the session's spend go into a summary (summary.go), which is cached on disk.
//  3. Findings and spend, for one session or many, are added up from summaries.
package findings

import (
	"context"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Finder is safe for concurrent use.
type Finder struct {
	library *library.Library
	// neighbours caches justBefore by session id. What came before a session does not change.
	neighbours *lru.Cache[string, []*summary]
}

// New returns a finder of lib's sessions.
func New(lib *library.Library) *Finder {
	neighbours, _ := lru.New[string, []*summary](32) // fails only for a size below 1
	return &Finder{lib, neighbours}
}

// Progress is told how many of the sessions have been read. Its calls come one at a time.
type Progress func(done, total int64)

// InSession finds what to change in one session. It gives only Unchanged if revision is still current.
func (f *Finder) InSession(id, revision string) (*api.Findings, error) {
	if !api.ValidID(id) {
		return nil, dump.ErrInvalidID
	}
	loader := f.newSummaryLoader()
	found := &api.Findings{Reply: api.Success, Findings: []api.Waste{}}
	found.Pricing = loader.table.Pricing()
	stamp, exists := loader.store.Stamp(id)
	found.Revision = loader.keyOf(stamp)
	found.Unchanged = found.Revision == revision
	if !exists || found.Unchanged {
		return found, nil
	}
	s, err := loader.summaryOf(stamp, true)
	if err != nil {
		return nil, err
	}
	chargeColdStarts(append(loader.justBefore(s), s))
	countIn(&found.Coverage, s)
	found.Findings = merge([]*summary{s}, found.Pricing.Currency)
	found.Marks = s.Marks
	return found, nil
}

// Scope chooses sessions. Its zero value is all of them.
type Scope struct {
	Period           // in which they made a call, so that they are those that spend counts
	Workspace, Model string
}

func (scope *Scope) holds(s *summary) bool {
	inScope := func(row spendRow) bool {
		return scope.Period.holds(time.Unix(row.Slot, 0)) && (scope.Model == "" || row.Model == scope.Model)
	}
	return (scope.Workspace == "" || scope.Workspace == s.Workspace) && slices.ContainsFunc(s.Rows, inScope)
}

// Across finds what to change in many sessions, adding up each culprit.
func (f *Finder) Across(ctx context.Context, scope Scope, progress Progress) (*api.Findings, error) {
	loader := f.newSummaryLoader()
	found := &api.Findings{Reply: api.Success}
	var summaries []*summary
	err := loader.each(ctx, &found.Coverage, progress, func(s *summary) {
		if scope.holds(s) {
			countIn(&found.Coverage, s)
			summaries = append(summaries, &summary{ID: s.ID, Total: s.Total, Suspects: s.Suspects, Opening: s.Opening})
		}
	})
	if err != nil {
		return nil, err
	}
	chargeColdStarts(summaries)
	found.Findings = merge(summaries, found.Pricing.Currency)
	return found, nil
}

func countIn(coverage *api.Coverage, s *summary) {
	coverage.Sessions++
	if s.Damaged {
		coverage.Damaged = append(coverage.Damaged, s.ID)
	}
}
