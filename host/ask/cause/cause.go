// Package cause finds which parts of a request make a model do something, by asking it again with parts left out.
//
// It sees only whether the behaviour recurred, and is never told how noisy the model is. It keeps a belief in each
// theory of the cause, sends whatever should tell most, and names parts only once it is sure and has direct evidence.
// The same outcomes always lead to the same calls.
package cause

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Relation is how the parts that are named bear on the behaviour.
type Relation = api.Relation

// The relations.
const (
	Sole   = api.RelationSole
	Both   = api.RelationBoth
	Either = api.RelationEither
)

// Problem describes a request to the search. Parts that must always be sent are not among its parts.
type Problem struct {
	// Parts tells for each part whether it holds the words sought. They are in the order that the model reads them.
	Parts []bool
	// Lines gives the same for the lines of a part.
	Lines func(part int) []bool
	// Ask sends a probe to the model and reports whether the behaviour recurred. An error ends the search.
	// It must give one after api.MostCalls calls at the latest.
	Ask func(Probe) (recurred bool, err error)
}

// Probe says what to send.
type Probe struct {
	Parts    []bool // which are sent
	Narrowed int    // the part that Lines is about
	Lines    []bool // which of its lines are sent; nil if every part that is sent is whole
}

// Result is what a search found out.
type Result struct {
	Verdict  api.Conclusion
	Relation Relation
	Causes   []Cause // in the request's order
	Evidence []Evidence
}

// Cause is a part that decides the behaviour.
type Cause struct {
	Part     int
	Lines    []int // that decide it; nil if the part could not be narrowed
	Relation Relation
}

// Evidence is the outcome of sending one request several times.
type Evidence struct {
	Sent  api.Sent // the whole request, all but Parts, or only Parts
	Parts []int
	Lines []int // of the one part, if Sent is about those
	Tally
	Calls []int // numbered from 0 in the order of Ask
}

const (
	// patience is how often the unchanged request may fail to bring the behaviour back before the search gives up.
	patience = 5
	// steady is how often a behaviour must recur for "no part causes it" to be worth saying.
	steady = 0.7
)

type search struct {
	Problem
	calls  int
	result Result
}

// Find searches for the cause. If Ask fails, its error comes back with what was known by then: the verdict is
// SearchBudget if the parts were not settled yet, and SearchFound if only their lines were not.
func Find(problem Problem) (Result, error) {
	s := &search{Problem: problem}
	parts := newInquiry(problem.Parts, newRate(chancesWith), newRate(chancesWithout), newRate(chancesNoCause))
	err := s.findParts(parts)
	for i := 0; err == nil && i < len(s.result.Causes); i++ {
		err = s.narrow(&s.result.Causes[i], parts)
	}
	return s.result, err
}

func (s *search) findParts(q *inquiry) error {
	probeOf := func(c cut) Probe { return Probe{Parts: c.sent(q.size())} }
	recurs, err := s.reproduce(q, probeOf)
	if recurs {
		err = s.pursue(q, probeOf)
	}
	shown := []demand{{cut: q.whole()}}
	switch {
	case err != nil:
		s.result.Verdict = api.SearchBudget
	case !recurs:
		s.result.Verdict = api.SearchUnsteady
	default:
		s.conclude(q)
		shown = q.demands()
	}
	for _, d := range shown {
		s.result.Evidence = append(s.result.Evidence, evidenceOf(q, d.cut))
	}
	return err
}

// reproduce sends the whole request until the behaviour recurs, which also fills the provider's cache.
func (s *search) reproduce(q *inquiry, probeOf func(cut) Probe) (recurs bool, err error) {
	for range patience {
		recurs, err = s.try(q, q.whole(), probeOf)
		if recurs || err != nil {
			break
		}
	}
	return recurs, err
}

// pursue sends probes until the inquiry's leader is proved.
func (s *search) pursue(q *inquiry, probeOf func(cut) Probe) error {
	for {
		c, proved := q.next()
		if proved {
			return nil
		}
		if _, err := s.try(q, c, probeOf); err != nil {
			return err
		}
	}
}

func (s *search) try(q *inquiry, c cut, probeOf func(cut) Probe) (recurred bool, err error) {
	recurred, err = s.Ask(probeOf(c))
	if err != nil {
		return false, err
	}
	q.learn(trial{c, recurred, s.calls})
	s.calls++
	return recurred, nil
}

func (s *search) conclude(q *inquiry) {
	proved, bare := q.leader, evidenceOf(q, only())
	switch {
	case len(proved.suspects) > 0:
		s.result.Verdict = api.SearchFound
	case float64(proved.with.Hits) >= steady*float64(proved.with.Runs()) && bare.Hits >= bare.Misses:
		s.result.Verdict = api.SearchNone
	default:
		s.result.Verdict = api.SearchUnsteady
	}
	s.result.Relation = proved.relation
	for _, part := range proved.suspects {
		s.result.Causes = append(s.result.Causes, Cause{Part: part})
	}
}

// evidenceOf sums up the calls that sent a cut. Its Parts are the suspects that the cut adds or removes.
func evidenceOf(q *inquiry, c cut) Evidence {
	evidence := Evidence{Sent: api.SentOnly, Parts: c.added}
	switch {
	case len(c.removed) > 0:
		evidence = Evidence{Sent: api.SentWithout, Parts: c.removed}
	case c.length == q.size():
		evidence = Evidence{Sent: api.SentWhole}
	}
	for _, t := range q.trialsOf(c) {
		evidence.add(t.recurred)
		evidence.Calls = append(evidence.Calls, t.run)
	}
	return evidence
}

// narrow looks for the lines of a part that decide the behaviour.
func (s *search) narrow(cause *Cause, parts *inquiry) error {
	marked := s.Lines(cause.Part)
	if len(marked) < 2 {
		return nil
	}
	// The rates that the parts' inquiry has measured hold here too.
	proved := parts.leader
	with := parts.with.after(proved.with)
	q := newInquiry(marked, with, parts.without.after(proved.without), with)
	q.narrowing = true

	// Other parts that each suffice are left out, or they would hide the effect of these lines.
	// Most probes end at the last cause, because nothing after a changed line can come from the cache.
	// Only those that prove the lines to be needed send the full request.
	short := cut{length: slices.Max(proved.suspects) + 1}
	if proved.relation == Either {
		isNarrowed := func(part int) bool { return part == cause.Part }
		short.removed = slices.DeleteFunc(slices.Clone(proved.suspects), isNarrowed)
	}
	full := cut{length: parts.size(), removed: short.removed}
	probeOf := func(lines cut) Probe {
		around := short
		if len(lines.removed) > 0 && lines.length == q.size() {
			around = full
		}
		return Probe{Parts: around.sent(parts.size()), Narrowed: cause.Part, Lines: lines.sent(q.size())}
	}

	if err := s.pursue(q, probeOf); err != nil {
		return err
	}
	if len(q.leader.suspects) == 0 {
		return nil // it is the part's tool call, reasoning or image
	}
	cause.Lines = q.leader.suspects
	cause.Relation = q.leader.relation
	for _, d := range q.demands() {
		evidence := evidenceOf(q, d.cut)
		evidence.Lines = evidence.Parts
		evidence.Parts = []int{cause.Part}
		s.result.Evidence = append(s.result.Evidence, evidence)
	}
	return nil
}
