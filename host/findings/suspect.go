package findings

import (
	"cmp"
	"math"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// merge makes one finding of the suspects that have the same kind and subject in several sessions.
// It takes only those that are shown in their own session. The dearest gives the evidence.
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

// suspect is something that may have wasted money. It becomes a finding if its share of the cost is large enough.
type suspect struct {
	api.Waste
	Amount amount

	uncachedAtStart float64        // the tokens of the first call that it is charged with at the uncached price
	dearest         float64        // the weight of the call that is its evidence
	byCall          map[int]amount // its cost at each call's position; nil for a kind that marks no turn
}

// charge adds what a suspect cost at one call, which becomes its evidence if that is the most so far.
func (st *study) charge(s *suspect, i int, cost amount) {
	s.Amount = s.Amount.plus(cost)
	if s.byCall != nil {
		s.byCall[i] = s.byCall[i].plus(cost)
	}
	if s.Evidence.ID == "" || cost.Weight > s.dearest {
		s.Evidence = st.ref(i)
		s.dearest = cost.Weight
	}
}

// suspectList collects suspects of one kind by subject, in the order that they are first named.
type suspectList struct {
	kind      string
	marks     bool // whether its suspects may mark a turn in the chat
	list      []*suspect
	bySubject map[string]*suspect
}

// named finds the suspect with a subject, or adds it.
func (l *suspectList) named(subject string) *suspect {
	if known := l.bySubject[subject]; known != nil {
		return known
	}
	s := &suspect{Waste: api.Waste{Kind: l.kind, Subject: jsonstr.String(subject), Sessions: 1}}
	if l.marks {
		s.byCall = map[int]amount{}
	}
	if l.bySubject == nil {
		l.bySubject = map[string]*suspect{}
	}
	l.bySubject[subject] = s
	l.list = append(l.list, s)
	return s
}
