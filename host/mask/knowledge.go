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

// sighting is what one text gave away.
type sighting struct {
	order int
	found []match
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
		found := slices.DeleteFunc(search(variable, Origin{}), func(m match) bool {
			return m.why == api.WhyContact || m.doubtful && m.why != api.WhyName
		})
		// The search takes a value only up to its first space.
		if strings.Contains(value, " ") && senseOf(name).sure && !isLocation(value) {
			found = append(found, match{evidence: evidence{value: value, kind: senseOf(name).kind}})
		}
		for i := range found {
			found[i].why, found[i].label, found[i].doubtful = api.WhyEnvironment, name, false
		}
		k.sightings = append(k.sightings, sighting{order, found})
	}
	return k
}

// Learn searches a text. Its order is its place among the session's texts.
func (k *Knowledge) Learn(order int, text string, origin Origin) {
	hash := maphash.String(k.seed, text)
	found, searched := k.recallHashed(hash)
	if !searched || origin != (Origin{}) {
		found = merged(slices.Concat(found, search(text, origin)))
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	// Another goroutine may have learned the same text meanwhile, with another origin.
	k.matches[hash] = merged(slices.Concat(k.matches[hash], found))
	if len(found) > 0 {
		k.sightings = append(k.sightings, sighting{order, found})
	}
}

// LearnID takes note of an id that DSH or a provider made, which may look as random as a key.
func (k *Knowledge) LearnID(id string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.matches[maphash.String(k.seed, id)] = nil
}

func (k *Knowledge) recall(text string) (found []match, searched bool) {
	return k.recallHashed(maphash.String(k.seed, text))
}

func (k *Knowledge) recallHashed(hash uint64) (found []match, searched bool) {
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
			for _, m := range s.found {
				if at, listed := position[m.value]; !listed {
					position[m.value] = len(list)
					list = append(list, m.evidence)
				} else if byStrength(m.evidence, list[at]) < 0 {
					list[at] = m.evidence
				}
			}
		}
	}
	return list
}
