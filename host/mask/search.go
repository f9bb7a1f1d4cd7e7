package mask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// The kinds that no shape names.
const (
	kindPassword   = "password"
	kindPrivateKey = "private-key"
	kindPublic     = "public" // no secret, but a certificate or such, in which nothing is masked for its look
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

func (e evidence) isCertain() bool { return !e.doubtful && e.why != api.WhyContact }

// match is a value's place in a text.
type match struct {
	start, end int
	evidence
}

var strongestFirst = []api.Why{
	api.WhyEnvironment, api.WhyShape, api.WhyName, api.WhyPersonal,
	api.WhyOrigin, api.WhyNearby, api.WhyRandom, api.WhyContact,
}

// byStrength puts the stronger evidence first. What is certain comes before all that is doubtful.
func byStrength(a, b evidence) int {
	rank := func(e evidence) int {
		if e.isCertain() {
			return slices.Index(strongestFirst, e.why)
		}
		return slices.Index(strongestFirst, e.why) + len(strongestFirst)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.kind, b.kind), cmp.Compare(a.label, b.label))
}

// byPlace orders matches by their start, and the longer first.
func byPlace(a, b match) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end)) }

// scan is the search of one clean text. To keep it linear, each layer looks only a bounded way from
// what drew its attention, and notes how far it has come.
type scan struct {
	text    string
	found   []match
	reached map[any]int
}

// search finds the secrets that a text gives away by itself, in rising order.
func search(text string, origin Origin) []match {
	// A password may hold what looks like a URL's escape, so the last reading adds to the clean one.
	return merged(findIn(readings(withLinesApart(text))[1:], func(clean string) []match {
		s := scan{text: clean, reached: map[any]int{}}
		s.followCues()
		s.findUnaided()
		s.findByOrigin(origin)
		s.findPersonal()
		return s.found
	}))
}

func (s *scan) add(value span, found evidence) {
	// Knowledge outlives the text.
	found.value = strings.Clone(cmp.Or(found.value, value.text))
	found.label = strings.Clone(found.label)
	s.found = append(s.found, match{value.start, value.end(), found})
	if !found.isCertain() || value.end() < s.reached[nextPiece] {
		return
	}
	at := nextPiece.FindStringSubmatchIndex(jsonstr.Cut(s.text[value.end():], longestValue))
	if at != nil {
		found.value, s.reached[nextPiece] = "", value.end()+at[3]
		s.add(s.span(value.end()+at[2], value.end()+at[3]), found)
	}
}

// nextPiece matches how a value goes on, if it is split over strings or by a backslash over lines.
var nextPiece = regexp.MustCompile(`^(?:["'](?: ?\+ ?|[ +\\]*\r?\n` + marginPattern + `)["']|` +
	`\\\r?\n` + marginPattern + `)(\w[\w+/=.-]{3,})(?:["'](?:$|[^:])|\s|\\|$)`)

// merged sorts matches, and drops those within another that add nothing. Of two in one place the stronger stays.
func merged(found []match) (kept []match) {
	slices.SortFunc(found, func(a, b match) int { return cmp.Or(byPlace(a, b), byStrength(a.evidence, b.evidence)) })
	outer := -1 // the one of them that reaches furthest
	for _, next := range found {
		if outer < 0 || next.end > kept[outer].end {
			outer = len(kept)
			kept = append(kept, next)
			continue
		}
		isTail := next.end == kept[outer].end && next.start-kept[outer].start < shortestCut
		switch {
		case kept[outer].why == api.WhyContact: // or a secret would be left with the contact
			kept[outer] = next
		case next.isCertain() && kept[outer].doubtful && isTail:
			kept[outer] = next // it tells better where the value starts
		case next.isCertain() && next.value != kept[len(kept)-1].value: // it must be known by itself too
			kept = append(kept, next)
		}
	}
	return slices.DeleteFunc(kept, func(m match) bool { return m.kind == kindPublic })
}
