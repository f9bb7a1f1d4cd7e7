package mask

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Knowledge is what the texts of one session have given away. It is safe for concurrent use.
type Knowledge struct {
	seed maphash.Seed

	mu sync.RWMutex
	// matches is kept by the hash of each text, so that masking it needs neither its origin nor a second search.
	matches   map[uint64][]match
	sightings []sighting
}

// sighting is a value that a text gave away.
type sighting struct {
	order int // of the text
	evidence
}

// NewKnowledge knows nothing yet.
func NewKnowledge() *Knowledge {
	return &Knowledge{seed: maphash.MakeSeed(), matches: map[uint64][]match{}}
}

// Environment knows the values of those variables, given as NAME=value, that are named for a secret or hold one.
func Environment(variables []string) *Knowledge {
	k := NewKnowledge()
	for order, variable := range slices.Sorted(slices.Values(variables)) {
		name, value, _ := strings.Cut(variable, "=")
		found := search(variable, Origin{})
		// The search takes a value only up to its first space.
		if strings.Contains(value, " ") && senseOf(name).sure && !isLocation(value) {
			found = append(found, match{evidence: evidence{value: value, kind: senseOf(name).kind}})
		}
		for _, m := range found {
			if m.isCertain() || m.why == api.WhyName {
				k.sightings = append(k.sightings, sighting{order, evidence{m.value, m.kind, api.WhyEnvironment, name, false}})
			}
		}
	}
	return k
}

// Learn searches a text. Its order is its place among the session's texts.
func (k *Knowledge) Learn(order int, text string, origin Origin) {
	hash, found := maphash.String(k.seed, text), search(text, origin)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.matches[hash] = merged(slices.Concat(k.matches[hash], found)) // the same text may have had another origin
	for _, m := range found {
		k.sightings = append(k.sightings, sighting{order, m.evidence})
	}
}

// LearnID takes note of an id that DSH or a provider made, which may look as random as a key.
func (k *Knowledge) LearnID(id string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.matches[maphash.String(k.seed, id)] = nil
}

func (k *Knowledge) recall(text string) (found []match, searched bool) {
	hash := maphash.String(k.seed, text)
	k.mu.RLock()
	defer k.mu.RUnlock()
	found, searched = k.matches[hash]
	return found, searched
}

// matchesIn searches a text unless it has been learned. The result must not be changed.
func (k *Knowledge) matchesIn(text string) []match {
	if found, searched := k.recall(text); searched {
		return found
	}
	return search(text, Origin{})
}

// strongestEvidence lists each known value once, in the order of their first sightings.
func strongestEvidence(known []*Knowledge) (list []evidence) {
	position := map[string]int{}
	for _, k := range known {
		k.mu.RLock()
		sightings := slices.Clone(k.sightings)
		k.mu.RUnlock()
		slices.SortStableFunc(sightings, func(a, b sighting) int { return a.order - b.order })
		for _, s := range sightings {
			if at, listed := position[s.value]; !listed {
				position[s.value] = len(list)
				list = append(list, s.evidence)
			} else if byStrength(s.evidence, list[at]) < 0 {
				list[at] = s.evidence
			}
		}
	}
	return list
}
