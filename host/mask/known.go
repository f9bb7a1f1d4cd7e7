package mask

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charlievieth/strcase"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const (
	anchorBytes = 6  // also the length of the shortest secret that is looked for without its context
	shortestCut = 10 // of the ends of a secret that are masked wherever they stand
	longPiece   = 32 // so much of a secret is masked whichever part it is
)

// index finds known secrets and their cut ends, in a time that does not grow with their number.
// It keeps a few bytes near each end of a secret, its anchors, and compares outwards from those.
type index struct {
	anchors map[string][]anchor
	pairs   *[256][256]bool // the bytes that stand side by side in some anchor
}

type anchor struct {
	*evidence
	spelling string
	offset   int
}

// add leaves out what would stand in other places with another meaning: a plain word, or a short number.
func (x *index) add(found evidence) {
	const longWord, longNumber = 12, 8
	value := found.value
	isWord := len(value) < longWord && letter.all(value) && changes(value) == 0 && oddness(value) < 0.5
	if isWord || digit.all(value) && len(value) < longNumber || found.why == api.WhyContact {
		return
	}
	if x.anchors == nil {
		x.anchors, x.pairs = map[string][]anchor{}, new([256][256]bool)
	}
	for _, spelling := range spellingsOf(value) {
		if last := len(spelling) - anchorBytes; last >= 0 {
			x.anchor(anchor{&found, spelling, 0}, 1, last)
			x.anchor(anchor{&found, spelling, last}, -1, 0)
		}
	}
}

// anchor moves inwards past bytes that are already an anchor, since many keys start alike.
func (x *index) anchor(a anchor, step, limit int) {
	for a.offset != limit && x.anchors[a.spelling[a.offset:][:anchorBytes]] != nil {
		a.offset += step
	}
	bytes := a.spelling[a.offset:][:anchorBytes]
	x.anchors[bytes] = append(x.anchors[bytes], a)
	for i := range anchorBytes - 1 {
		x.pairs[bytes[i]][bytes[i+1]] = true
	}
}

// spellingsOf lists a value as it is, encoded and decoded.
func spellingsOf(value string) []string {
	quoted := jsonstr.Quote(value)
	unescaped, _ := url.PathUnescape(value)
	decoded, _ := decodeBase64(value)
	_, password, _ := strings.Cut(decoded, ":")
	spellings := []string{value, quoted[1 : len(quoted)-1], url.QueryEscape(value), unescaped}
	spellings = append(spellings, base64.StdEncoding.EncodeToString([]byte(value)))
	if plain := cmp.Or(password, decoded); couldBe(plain, lookChosen) {
		spellings = append(spellings, plain)
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}

func (x *index) find(text string) (found []match) {
	if x.anchors == nil {
		return nil
	}
	const stride = anchorBytes - 3 // every anchor holds one of the four-byte samples
	covered := 0
	for sample := stride - 1; sample+4 <= len(text); sample += stride {
		four := text[sample : sample+4]
		if !x.pairs[four[0]][four[1]] || !x.pairs[four[1]][four[2]] || !x.pairs[four[2]][four[3]] {
			continue
		}
		for at := max(sample-stride+1, covered-anchorBytes+1); at <= min(sample, len(text)-anchorBytes); at++ {
			for _, a := range x.anchors[text[at:at+anchorBytes]] {
				if m, ok := a.matchAt(text, at, covered-longPiece); ok {
					found = append(found, m)
					covered = max(covered, m.end)
				}
			}
		}
	}
	return found
}

// matchAt compares outwards from an anchor that stands at a place, going back no further than floor.
func (a anchor) matchAt(text string, at, floor int) (match, bool) {
	start, end := at, at+anchorBytes
	first, last := a.offset, a.offset+anchorBytes
	for start > max(floor, 0) && first > 0 && text[start-1] == a.spelling[first-1] {
		start, first = start-1, first-1
	}
	for end < len(text) && last < len(a.spelling) && text[end] == a.spelling[last] {
		end, last = end+1, last+1
	}
	for start < end && !utf8.RuneStart(text[start]) {
		start++
	}
	for end > start && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	found, piece := match{start, end, *a.evidence}, text[start:end]
	if piece == a.spelling { // a short one, or a number, may be part of something else by chance
		return found, len(piece) >= 8 && !digit.all(piece) || !alnum.at(text, start-1) && !alnum.at(text, end)
	}
	isCutEnd := (first == 0 || last == len(a.spelling)) && len(piece) >= shortestCut && changes(piece) >= 2
	return found, isCutEnd || len(piece) >= longPiece
}

// cutShort finds the start of a known secret, a term or a key at the end of a title.
func (c *catalogue) cutShort(title string) []match {
	const telling, longest = 3, 200
	title = strings.TrimRight(title, ".… ")
	c.mu.Lock()
	defer c.mu.Unlock()
	values := slices.Sorted(maps.Keys(c.secrets))
	for start := max(len(title)-longest, 0); start <= len(title)-telling; start++ {
		if !utf8.RuneStart(title[start]) || blank[title[start]] || alnum[title[start]] && alnum.at(title, start-1) {
			continue
		}
		rest := cmp.Or(withPlainSpaces(title[start:]), title[start:])
		for _, value := range values {
			if found := c.secrets[value].evidence; found.why != api.WhyHome && strcase.HasPrefix(value, rest) {
				return []match{{start, len(title), found}}
			}
		}
		if kind := cutShapeOf(rest); kind != "" {
			return []match{{start, len(title), evidence{value: rest, kind: kind, why: api.WhyShape}}}
		}
	}
	return nil
}
