package cause

import (
	"fmt"
	"slices"
)

// The shares of belief that each kind of theory starts with.
const (
	priorNone   = 0.2
	priorSole   = 0.6
	priorBoth   = 0.1
	priorEither = 0.1

	// priorMarked goes to the suspects that hold the words, if any do.
	priorMarked = 0.85
)

const (
	// inFocus is the belief from which a suspect is tested by itself, and is given partners.
	inFocus = 0.6
	// likely is the belief from which a theory's direct evidence is gathered.
	likely = 0.85
	// sure is the belief at which a theory is reported.
	sure = 0.98
	// ruledOut is how little belief in "no cause" may remain when a suspect is named. A model that tosses a coin will
	// in time seem to follow some suspect, and naming that one is the worst mistake that the search can make.
	ruledOut = 0.0009
	// negligible is a belief too small to bear on the choice of a cut.
	negligible = 1e-9
	// mostEither is the most suspects in a theory that each suffice. One that needs them all has just two.
	mostEither = 6
)

// trial is one call and its outcome.
type trial struct {
	cut
	recurred bool
	run      int // its number among all calls of the search, from 0
}

// inquiry weighs theories about a row of suspects, which are a request's parts or one part's lines.
//
// It starts with a theory for each suspect, and one that blames none. Theories of several suspects would be too many,
// so they are added only around the suspects that come into focus.
type inquiry struct {
	priors                 []float64 // of each suspect; they add up to 1
	with, without, noCause *rate     // of the behaviour: with its cause, without it, and if it has none
	narrowing              bool      // an earlier inquiry has shown that the suspects together are a cause

	theories []*theory       // the first blames none
	known    map[string]bool // the theories of several suspects
	trials   []trial

	leader  *theory         // the one with the most belief
	blame   []float64       // for each suspect, the belief in all theories that blame it
	focus   []int           // the suspects whose blame has reached inFocus
	widened map[string]bool // each focus that has been given partners
}

func newInquiry(marked []bool, with, without, noCause *rate) *inquiry {
	q := &inquiry{
		priors: priorsOf(marked), with: with, without: without, noCause: noCause,
		theories: []*theory{{prior: priorNone}},
		known:    map[string]bool{}, widened: map[string]bool{}, blame: make([]float64, len(marked)),
	}
	for suspect, prior := range q.priors {
		q.theories = append(q.theories, &theory{suspects: []int{suspect}, relation: Sole, prior: priorSole * prior})
	}
	q.weigh()
	return q
}

func priorsOf(marked []bool) []float64 {
	count := 0
	for _, isMarked := range marked {
		if isMarked {
			count++
		}
	}
	extra := priorMarked
	if count == 0 {
		extra = 0
	}
	priors := make([]float64, len(marked))
	for i, isMarked := range marked {
		priors[i] = (1 - extra) / float64(len(marked))
		if isMarked {
			priors[i] += extra / float64(count)
		}
	}
	return priors
}

func (q *inquiry) size() int { return len(q.priors) }

// whole is the cut that sends every suspect.
func (q *inquiry) whole() cut { return cut{length: q.size()} }

// learn takes in the outcome of a call.
func (q *inquiry) learn(t trial) {
	q.trials = append(q.trials, t)
	for _, theory := range q.theories {
		theory.count(t.cut, t.recurred)
	}
	q.weigh()
	for q.widen() {
		q.weigh()
	}
}

// weigh brings the beliefs up to date with the trials.
func (q *inquiry) weigh() {
	total := 0.0
	q.leader = q.theories[0]
	for _, t := range q.theories {
		t.ifWith = q.with.forecast(t.with)
		if len(t.suspects) == 0 {
			t.ifWith = q.noCause.forecast(t.with)
		}
		t.ifWithout = q.without.forecast(t.without)
		t.belief = t.prior * t.ifWith.likelihood * t.ifWithout.likelihood
		total += t.belief
		if t.belief > q.leader.belief {
			q.leader = t
		}
	}
	clear(q.blame)
	for _, t := range q.theories {
		t.belief /= total
		for _, suspect := range t.suspects {
			q.blame[suspect] += t.belief
		}
	}
	q.focus = q.blamed(inFocus)
}

// blamed lists the suspects that have at least this much belief against them.
func (q *inquiry) blamed(least float64) (suspects []int) {
	for suspect, belief := range q.blame {
		if belief >= least {
			suspects = append(suspects, suspect)
		}
	}
	return suspects
}

// widen adds the theories that blame the focus and one suspect more, and reports whether the focus was new.
func (q *inquiry) widen() bool {
	name := fmt.Sprint(q.focus)
	if len(q.focus) == 0 || len(q.focus) >= mostEither || q.widened[name] {
		return false
	}
	q.widened[name] = true
	for partner := range q.priors {
		place, isInFocus := slices.BinarySearch(q.focus, partner)
		if isInFocus {
			continue
		}
		suspects := slices.Insert(slices.Clone(q.focus), place, partner)
		q.add(suspects, Either, priorEither)
		if len(suspects) == 2 {
			q.add(suspects, Both, priorBoth)
		}
	}
	return true
}

func (q *inquiry) add(suspects []int, relation Relation, share float64) {
	name := fmt.Sprint(relation, suspects)
	if q.known[name] {
		return
	}
	q.known[name] = true
	t := &theory{suspects: suspects, relation: relation, prior: share}
	for drawn, suspect := range suspects {
		t.prior *= q.priors[suspect] * float64(drawn+1) // they can be drawn in any order
	}
	for range len(suspects) - 2 {
		t.prior /= 2 // so that a theory of more suspects needs more evidence
	}
	for _, earlier := range q.trials {
		t.count(earlier.cut, earlier.recurred)
	}
	q.theories = append(q.theories, t)
}

// next chooses the cut to send, or reports that the leader is proved.
func (q *inquiry) next() (c cut, proved bool) {
	if q.leader.belief >= likely {
		for _, d := range q.demands() {
			if !q.isMet(d) {
				return d.cut, false
			}
		}
	}
	if q.isSure() {
		return cut{}, true
	}
	return q.mostTelling(), false
}

// isMet reports whether a demand has had its runs, and whether they mostly went as the leader expects.
func (q *inquiry) isMet(d demand) bool {
	var tally Tally
	for _, t := range q.trialsOf(d.cut) {
		tally.add(t.recurred)
	}
	switch {
	case tally.Runs() < d.runs:
		return false
	case len(q.leader.suspects) == 0:
		return true // it expects nothing
	case q.leader.expectsHit(d.cut):
		return tally.Hits >= tally.Misses
	default:
		return tally.Hits < tally.Misses
	}
}

func (q *inquiry) isSure() bool {
	none := q.theories[0]
	mayBeChance := q.leader != none && none.belief > ruledOut && !q.narrowing
	return q.leader.belief >= sure && !mayBeChance
}

// demands are the evidence that the leader needs.
func (q *inquiry) demands() []demand {
	demands := q.leader.demands(q.size())
	if q.narrowing {
		return demands
	}
	return slices.Insert(demands, 0, demand{q.whole(), evidenceRuns})
}

// trialsOf lists the calls that sent exactly what a cut does.
func (q *inquiry) trialsOf(c cut) (trials []trial) {
	sent := c.sent(q.size())
	for _, t := range q.trials {
		if slices.Equal(t.sent(q.size()), sent) {
			trials = append(trials, t)
		}
	}
	return trials
}

// mostTelling is the cut whose outcome should say most about which theory is right.
// Only suspects in focus are made exceptions of, since each new exception costs a cache miss.
func (q *inquiry) mostTelling() cut {
	var exceptions []cut
	if len(q.focus) > 1 {
		exceptions = append(exceptions, cut{removed: q.focus})
	}
	for _, suspect := range q.focus {
		exceptions = append(exceptions, cut{removed: []int{suspect}}, cut{added: []int{suspect}})
	}
	best, bestGain := q.bestLength(cut{})
	for _, c := range exceptions {
		candidate, gain := q.bestLength(c)
		if gain > bestGain {
			best, bestGain = candidate, gain
		}
	}
	return best
}

// bestLength gives a cut the length at which its outcome holds the most information about the theories, in bits.
func (q *inquiry) bestLength(c cut) (best cut, bestGain float64) {
	// As the cut grows, theory after theory comes to expect the behaviour. steps holds what changes at each length.
	type outlook struct{ hit, noise float64 }
	steps := make([]outlook, q.size()+1)
	var now outlook
	for _, t := range q.theories {
		if t.belief < negligible {
			continue
		}
		now.hit += t.belief * t.ifWithout.next
		now.noise += t.belief * t.ifWithout.entropy
		if length := t.lengthToSend(c); length != never {
			steps[length].hit += t.belief * (t.ifWith.next - t.ifWithout.next)
			steps[length].noise += t.belief * (t.ifWith.entropy - t.ifWithout.entropy)
		}
	}
	best, bestGain = c, -1
	for length, step := range steps {
		now.hit += step.hit
		now.noise += step.noise
		if gain := entropy(now.hit) - now.noise; gain > bestGain {
			best.length, bestGain = length, gain
		}
	}
	return best, bestGain
}
