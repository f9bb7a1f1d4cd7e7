// Package findings says what has cost money to no purpose, in one session or many, and where all the money went.
//
// A study makes one pass over a session, and each kind of finding reads its suspects from that, priced by a meter.
// They go into the session's summary, which is kept on disk. Findings and spend are then put together from summaries.
package findings

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// Finder is safe for concurrent use.
type Finder struct {
	library *library.Library
	// neighbours has, by a session's id, the openings of those just before it. The past does not change.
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
	r := f.newReader()
	found := &api.Findings{Reply: api.Success, Findings: []api.Waste{}}
	found.Pricing = r.table.Pricing()
	stamp, exists := r.store.Stamp(id)
	found.Revision = r.keyOf(stamp)
	found.Unchanged = found.Revision == revision
	if !exists || found.Unchanged {
		return found, nil
	}
	s, err := r.summaryOf(stamp, true)
	if err != nil {
		return nil, err
	}
	chargeColdStarts(append(r.justBefore(s), s))
	cover(&found.Coverage, s)
	found.Findings = merge([]*summary{s}, found.Pricing.Currency)
	found.Marks = s.Marks
	return found, nil
}

// justBefore gives the openings of the sessions that may have left a prefix for s.
func (r *reader) justBefore(s *summary) (neighbours []*summary) {
	const most = 20
	o := s.Opening
	if o == nil || len(o.Sections) == 0 || o.Loss.Tokens == 0 {
		return nil
	}
	if known, ok := r.neighbours.Get(s.ID); ok {
		return slices.Clone(known)
	}
	stamps, _ := r.store.Stamps() // a root that cannot be listed has no neighbours
	distance := func(stamp dump.Stamp) time.Duration { return stamp.Written.Sub(o.Start).Abs() }
	slices.SortFunc(stamps, func(a, b dump.Stamp) int { return cmp.Compare(distance(a), distance(b)) })
	for _, stamp := range stamps[:min(len(stamps), most)] {
		if stamp.ID == s.ID {
			continue
		}
		other, err := r.summaryOf(stamp, false)
		if err == nil && other.Opening != nil && other.Opening.Start.Before(o.Start) {
			settled := *other.Opening
			settled.Loss = amount{} // so that chargeColdStarts leaves the cached neighbours as they are
			neighbours = append(neighbours, &summary{ID: other.ID, Opening: &settled})
		}
	}
	r.neighbours.Add(s.ID, neighbours)
	return slices.Clone(neighbours)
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
	r := f.newReader()
	found := &api.Findings{Reply: api.Success}
	var summaries []*summary
	err := r.each(ctx, &found.Coverage, progress, func(s *summary) {
		if scope.holds(s) {
			cover(&found.Coverage, s)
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

// each visits, one at a time and in no order, the summary of every session.
// One that cannot be read is named in coverage and passed over.
func (r *reader) each(ctx context.Context, coverage *api.Coverage, progress Progress, visit func(*summary)) error {
	coverage.Pricing = r.table.Pricing()
	stamps, err := r.store.Stamps()
	if err != nil {
		return err
	}
	var mu sync.Mutex
	var done int64
	parallel.For(len(stamps), func(i int) {
		if ctx.Err() != nil {
			return
		}
		s, err := r.summaryOf(stamps[i], false)
		mu.Lock()
		defer mu.Unlock()
		if err == nil {
			visit(s)
		} else {
			coverage.Unread = append(coverage.Unread, worded.Problemf(text.Because, stamps[i].ID, err))
		}
		done++
		progress(done, int64(len(stamps)))
	})
	slices.SortFunc(coverage.Unread, func(a, b api.Problem) int { return cmp.Compare(a.String(), b.String()) })
	slices.Sort(coverage.Damaged)
	return ctx.Err()
}

func cover(coverage *api.Coverage, s *summary) {
	coverage.Sessions++
	if s.Damaged {
		coverage.Damaged = append(coverage.Damaged, s.ID)
	}
}

// merge adds up each culprit that is worth a finding in its session, and words it.
// The dearest session gives the evidence.
func merge(summaries []*summary, currency string) []api.Waste {
	type culprit struct {
		kind    string
		subject jsonstr.String
	}
	var all []*suspect
	priced := map[*suspect]bool{}
	for _, s := range summaries {
		for _, found := range s.shown() {
			all = append(all, found)
			priced[found] = s.Total.Cost > 0 && found.Amount.Tokens > 0
		}
	}
	slices.SortFunc(all, dearestFirst)

	var sums []*suspect
	byCulprit := map[culprit]*suspect{}
	for _, found := range all {
		key := culprit{found.Kind, found.Subject}
		sum := byCulprit[key]
		if sum == nil {
			byCulprit[key] = found
			sums = append(sums, found)
			continue
		}
		sum.Amount = sum.Amount.plus(found.Amount)
		sum.Sessions++
		if sum.Kind == api.FindUnusedTools {
			sum.Count = max(sum.Count, found.Count)
		} else {
			sum.Count += found.Count
		}
	}
	slices.SortFunc(sums, dearestFirst)

	culprits := make([]api.Waste, len(sums))
	for i, sum := range sums {
		c := sum.Waste
		c.Tokens = int(math.Round(sum.Amount.Tokens))
		if priced[sum] {
			c.Cost = new(sum.Amount.Cost)
		}
		c.Advice = jsonstr.String(wording.Finding(text.English, &c, currency))
		culprits[i] = c
	}
	return culprits
}

func dearestFirst(a, b *suspect) int {
	return cmp.Or(cmp.Compare(b.Amount.Cost, a.Amount.Cost), cmp.Compare(b.Amount.Weight, a.Amount.Weight),
		cmp.Compare(a.Evidence.ID, b.Evidence.ID), cmp.Compare(a.Subject, b.Subject))
}
