package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charlievieth/strcase"
	"golang.org/x/text/unicode/norm"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// term is one spelling of a text of the user's, or of their home folder.
// It matches in any case, with any space between its words.
type term struct {
	evidence
	words []string
}

func termsOf(options Options) (terms []term) {
	add := func(found evidence, spellings ...string) {
		for _, spelling := range slices.Compact(slices.Sorted(slices.Values(spellings))) {
			terms = append(terms, term{found, strings.FieldsFunc(spelling, isGap)})
		}
	}
	for i, text := range slices.Concat(options.Terms, options.Added) {
		found := evidence{value: withPlainSpaces(text), kind: "term", why: api.WhyTerm}
		if i >= len(options.Terms) {
			found.why = api.WhyAdded
		}
		if found.value != "" { // its accents may be composed or apart
			add(found, found.value, norm.NFC.String(found.value), norm.NFD.String(found.value))
		}
	}
	// A root is left alone: every path would match.
	if home := strings.TrimRight(options.Home, `/\`); len(home) > len("c:") {
		found := evidence{value: home, kind: "home-path", why: api.WhyHome}
		add(found, home, strings.ReplaceAll(home, `\`, `\\`), strings.ReplaceAll(home, `\`, "/"))
	}
	return terms
}

// isGap takes in what copying from a page leaves in a term unseen, such as a no-break or zero-width space.
func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func withPlainSpaces(text string) string { return strings.Join(strings.FieldsFunc(text, isGap), " ") }

func (c *catalogue) findTerms(text string) (found []match) {
	for _, t := range c.terms {
		for at := 0; ; {
			next := strcase.Index(text[at:], t.words[0])
			if next < 0 {
				break
			}
			start := at + next
			end, ok := wordsAt(text, start, t.words)
			if ok && (t.why != api.WhyHome || !alnum.at(text, start-1) && !urlSafe.at(text, end)) {
				found = append(found, match{start, end, t.evidence})
			}
			_, size := utf8.DecodeRuneInString(text[start:])
			at = start + size
		}
	}
	return found
}

func wordsAt(text string, start int, words []string) (end int, ok bool) {
	rest := text[start:]
	for _, word := range words {
		rest, ok = strcase.CutPrefix(strings.TrimLeftFunc(rest, isGap), word)
		if !ok {
			return 0, false
		}
	}
	return len(text) - len(rest), true
}
