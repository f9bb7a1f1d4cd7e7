package cause

import "slices"

// cut is a choice of suspects to send: the first few, with exceptions. A provider's cache holds what requests begin
// with, so cuts that differ in length alone cost almost nothing.
type cut struct {
	length  int
	added   []int // sent wherever they stand
	removed []int // never sent
}

// only is the cut that sends no suspects but these.
func only(suspects ...int) cut { return cut{added: suspects} }

// never is a length that no cut has.
const never = 1 << 30

// lengthToSend is the least length at which a cut with these exceptions sends a suspect.
func (c cut) lengthToSend(suspect int) int {
	switch {
	case slices.Contains(c.added, suspect):
		return 0
	case slices.Contains(c.removed, suspect):
		return never
	default:
		return suspect + 1
	}
}

func (c cut) sent(suspects int) []bool {
	sent := make([]bool, suspects)
	for i := range sent {
		sent[i] = c.lengthToSend(i) <= c.length
	}
	return sent
}

// theory is one explanation of the behaviour. Without suspects, it says that none of them matters.
type theory struct {
	suspects []int // in order
	relation Relation
	prior    float64

	with, without Tally   // the calls so far, by whether they sent what the theory blames
	belief        float64 // given those calls; the beliefs of all theories add up to 1
	// What the theory expects of another call, with and without what it blames.
	ifWith, ifWithout forecast
}

// lengthToSend is the least length at which a cut with these exceptions sends what the theory blames.
func (t *theory) lengthToSend(c cut) int {
	if t.relation == Either {
		least := never
		for _, suspect := range t.suspects {
			least = min(least, c.lengthToSend(suspect))
		}
		return least
	}
	most := 0
	for _, suspect := range t.suspects {
		most = max(most, c.lengthToSend(suspect))
	}
	return most
}

// expectsHit reports whether a cut sends what the theory blames.
func (t *theory) expectsHit(c cut) bool { return t.lengthToSend(c) <= c.length }

func (t *theory) count(c cut, recurred bool) {
	if t.expectsHit(c) {
		t.with.add(recurred)
	} else {
		t.without.add(recurred)
	}
}

// evidenceRuns is how often the requests with and without a cause are each sent, at the least.
const evidenceRuns = 2

// demand is a cut that must have been sent some number of times before a theory is reported.
type demand struct {
	cut
	runs int
}

// demands lists the calls that prove a theory directly, in a row of that many suspects.
// The other probes leave out many suspects at once, and assume that the innocent ones make no difference.
func (t *theory) demands(suspects int) []demand {
	without := func(removed ...int) cut { return cut{length: suspects, removed: removed} }
	var demands []demand
	switch t.relation {
	case Sole:
		demands = append(demands, demand{without(t.suspects...), evidenceRuns})
	case Both:
		for _, suspect := range t.suspects {
			demands = append(demands, demand{without(suspect), evidenceRuns})
		}
	case Either:
		demands = append(demands, demand{without(t.suspects...), evidenceRuns})
		for _, suspect := range t.suspects {
			demands = append(demands, demand{only(suspect), 1})
		}
	default:
		demands = append(demands, demand{only(), evidenceRuns})
	}
	return demands
}
