package mask

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// The kinds that no shape names.
const (
	kindPassword   = "password"
	kindPrivateKey = "private-key"
	kindSecret     = "secret"
	kindToken      = "auth-token"
)

// evidence says what a value is, and how that is known.
type evidence struct {
	value    string // decoded; what all its places share
	kind     string
	why      api.Why
	label    string
	doubtful bool
}

// match is a value's place in a text.
type match struct {
	start, end int
	evidence
}

var strongestFirst = []api.Why{
	api.WhyEnvironment, api.WhyShape, api.WhyName, api.WhyPersonal,
	api.WhyOrigin, api.WhyNearby, api.WhyRandom, api.WhyContact,
}

// strength is lower for stronger evidence. What is certain comes before all that is doubtful.
func (e evidence) strength() int {
	rank := slices.Index(strongestFirst, e.why)
	if e.doubtful || e.why == api.WhyContact {
		rank += len(strongestFirst)
	}
	return rank
}

func byStrength(a, b evidence) int {
	return cmp.Or(cmp.Compare(a.strength(), b.strength()), cmp.Compare(a.kind, b.kind), cmp.Compare(a.label, b.label))
}

// scan is the search of one clean text. To keep it linear, each layer looks only a bounded way from
// what drew its attention, or notes how far it has come and never goes back.
type scan struct {
	text    string
	found   []match
	public  []match // certificates and public keys, in which nothing is masked for looking random
	reached map[any]int
}

// search finds the secrets that a text gives away by itself, in rising order.
func search(text string, origin Origin) []match {
	unescaped := decode(withLinesApart(text), '\\', readBackslash)
	clean := decode(unescaped.text, '\x1b', readColour)
	found := applyLayers(clean.text, origin)
	// A password may hold what looks like a URL's escape, so this reading adds to the plain one.
	inURL := decode(clean.text, '%', readPercent)
	if len(inURL.shifts) > 0 {
		found = append(found, inURL.restore(applyLayers(inURL.text, origin))...)
	}
	return merged(unescaped.restore(clean.restore(found)))
}

func applyLayers(text string, origin Origin) []match {
	s := scan{text: text, reached: map[any]int{}}
	s.followCues()
	s.findRandom()
	s.findPersonal()
	s.findByOrigin(origin)
	return slices.DeleteFunc(s.found, s.isPublic)
}

// add takes a value. One that is doubtful is not taken if its own label shows it to be harmless.
func (s *scan) add(start, end int, found evidence) {
	if start >= end || found.doubtful && labelledHarmless(s.text, start, end) {
		return
	}
	// Knowledge outlives the text.
	found.value = strings.Clone(cmp.Or(found.value, s.text[start:end]))
	found.label = strings.Clone(found.label)
	s.found = append(s.found, match{start, end, found})
}

// merged sorts matches, and drops those within another that add nothing. Of two in one place the stronger stays.
func merged(found []match) []match {
	slices.SortFunc(found, func(a, b match) int { return cmp.Or(byPlace(a, b), byStrength(a.evidence, b.evidence)) })
	var kept []match
	reaching := -1 // the one of them that reaches furthest
	for _, next := range found {
		if reaching < 0 || next.end > kept[reaching].end {
			reaching = len(kept)
			kept = append(kept, next)
			continue
		}
		outer := &kept[reaching]
		isCertain := !next.doubtful && next.why != api.WhyContact
		switch {
		case outer.why == api.WhyContact && next.why != api.WhyContact:
			*outer = next // or it would be left with the contact
		case isCertain && outer.doubtful && next.end == outer.end && next.start-outer.start < shortestCut:
			*outer = next // it tells better where the value starts
		case isCertain && next.value != kept[len(kept)-1].value:
			if outer.doubtful {
				outer.kind, outer.why, outer.label, outer.doubtful = next.kind, next.why, next.label, false
			}
			kept = append(kept, next) // it must be known by itself too
		}
	}
	return kept
}

// cue is a few bytes, in any case, that draw a layer's attention to a place.
type cue struct {
	stem   string // three bytes or more
	follow func(s *scan, at int)
}

// The cues are grouped by the classes of their first three bytes, so that one lookup tells that none starts at a place.
var (
	classOf   [256]uint8 // a letter's is its own, in both cases; other bytes share theirs
	groupOf   [64][64][64]uint16
	cueGroups = [][]cue{nil}
	grouping  sync.Once
)

// groupCues runs on first use, so that a command which masks nothing does not wait for it.
func groupCues() {
	for b := range classOf {
		classOf[b] = uint8(26 + b%38)
	}
	for i := range smalls {
		classOf[smalls[i]], classOf[capitals[i]] = uint8(i), uint8(i)
	}
	for _, c := range slices.Concat(shapeCues(), nameCues(), placeCues()) {
		group := &groupOf[classOf[c.stem[0]]][classOf[c.stem[1]]][classOf[c.stem[2]]]
		if *group == 0 {
			*group = uint16(len(cueGroups))
			cueGroups = append(cueGroups, nil)
		}
		cueGroups[*group] = append(cueGroups[*group], c)
	}
}

func (s *scan) followCues() {
	grouping.Do(groupCues)
	text := s.text
	var first, second, third uint8
	for i := range len(text) {
		first, second, third = second, third, classOf[text[i]]
		if group := groupOf[first][second][third]; group != 0 && i >= 2 {
			s.followGroup(cueGroups[group], i-2)
		}
	}
}

func (s *scan) followGroup(group []cue, at int) {
	for _, c := range group {
		last := at + len(c.stem) - 1
		endsAlike := last < len(s.text) && classOf[s.text[last]] == classOf[c.stem[len(c.stem)-1]]
		if endsAlike && strings.EqualFold(s.text[at:last+1], c.stem) {
			c.follow(s, at)
		}
	}
}
