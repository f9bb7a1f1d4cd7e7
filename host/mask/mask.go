// Package mask replaces secrets in text and JSON by placeholders.
//
// A text is cleaned of escapes (clean.go) and searched in layers. Some values give themselves away (shapes.go,
// personal.go). Every other has a look (looks.go), and the more speaks against its place, the less of a look is enough:
// a name that labels it (labels.go, places.go), a word nearby (names.go), its origin (origin.go), or nothing at all
// (suspects.go). What any text gives away goes into a Knowledge, and a Masker masks it in every text.
package mask

import (
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Options are the user's choices.
type Options struct {
	Terms    []string // masked wherever they stand, in any case
	Added    []string // like Terms, but for one export
	Home     string   // a folder to write as ~
	Keep     []string // the ids of findings to leave as they are
	Contacts bool     // e-mail addresses and phone numbers are masked, and not just listed
}

// Masker gives each secret one placeholder, and counts where it stood. It is safe for concurrent use.
// A nil Masker changes nothing.
type Masker struct {
	*catalogue
	met map[*secret]api.Finding
}

// catalogue is what a masker shares with its clones.
type catalogue struct {
	searched *Knowledge // of the session that is masked
	known    index
	terms    []term
	options  Options

	mu      sync.Mutex         // also guards what each masker has met
	secrets map[string]*secret // by value
	numbers map[string]int     // the last one given, by kind
}

// New returns a masker of one session. The first Knowledge is that session's, and the others are its surroundings'.
// Secrets are numbered in that order, so that all exports of a session agree.
func New(options Options, known ...*Knowledge) *Masker {
	c := &catalogue{terms: termsOf(options), options: options, secrets: map[string]*secret{}, numbers: map[string]int{}}
	c.searched = NewKnowledge()
	if len(known) > 0 {
		c.searched = known[0]
	}
	for _, t := range c.terms {
		c.secretOf(t.evidence)
	}
	for _, found := range strongestEvidence(known) {
		c.secretOf(found)
		c.known.add(found)
	}
	return &Masker{c, map[*secret]api.Finding{}}
}

// Clone returns a masker that masks as m does, and counts on its own.
func (m *Masker) Clone() *Masker {
	if m == nil {
		return nil
	}
	return &Masker{m.catalogue, map[*secret]api.Finding{}}
}

// Mask masks a text. If the text is JSON, so is the result.
func (m *Masker) Mask(text string) Text {
	if m == nil {
		return Text{text}
	}
	return Text{m.rewrite(text, m.searched.matchesIn(text), "")}
}

// MaskTitle is Mask for a text that may have been cut off in the middle of a secret or a term.
func (m *Masker) MaskTitle(title string) Text {
	if m == nil {
		return Text{title}
	}
	return Text{m.rewrite(title, append(m.cutShort(title), m.searched.matchesIn(title)...), "")}
}

// rewrite masks the matches that were found in a text, and all that is known. lead stands before the text.
func (m *Masker) rewrite(text string, found []match, lead string) string {
	if isJSON(text) {
		return m.rewriteJSON(text, found, false)
	}
	found = slices.Concat(m.known.find(text), found)
	if len(m.terms) > 0 {
		found = append(found, findIn(readings(text), m.findTerms)...)
	}
	if len(found) == 0 {
		return text
	}
	slices.SortStableFunc(found, byPlace)
	out := make([]byte, 0, len(text))
	var places []place
	copied := 0
	for _, next := range found {
		s := m.secretOf(next.evidence)
		if next.start >= copied {
			out = append(out, text[copied:next.start]...)
			copied = next.start
			if s.Kept {
				places = append(places, place{s, len(out), len(out) + next.end - next.start})
				continue
			}
			places = append(places, place{s, len(out), len(out) + len(s.Placeholder)})
			out = append(out, s.Placeholder...)
		}
		if !s.Kept { // one that overlaps the last goes under its placeholder
			copied = max(copied, next.end)
		}
	}
	masked := rawjson.View(append(out, text[copied:]...))
	m.count(masked, places, lead)
	return masked
}
