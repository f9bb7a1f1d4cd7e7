package mask

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/charlievieth/strcase"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// term is a text of the user's, or their home folder. It matches in any case, with any space between its words.
type term struct {
	evidence
	spellings [][]string // the words of each
}

func termsOf(options Options) (terms []term) {
	add := func(found evidence, spellings []string) {
		t := term{evidence: found}
		slices.Sort(spellings)
		for _, spelling := range slices.CompactFunc(spellings, strings.EqualFold) {
			t.spellings = append(t.spellings, strings.FieldsFunc(spelling, isGap))
		}
		terms = append(terms, t)
	}
	for i, text := range slices.Concat(options.Terms, options.Added) {
		found := evidence{value: withPlainSpaces(text), kind: "term", why: api.WhyTerm}
		if i >= len(options.Terms) {
			found.why = api.WhyAdded
		}
		if found.value != "" {
			add(found, termSpellings(found.value))
		}
	}
	// A root is left alone: every path would match.
	if home := strings.TrimRight(options.Home, `/\`); len(home) > len("c:") {
		spellings := []string{home, strings.ReplaceAll(home, `\`, `\\`), strings.ReplaceAll(home, `\`, "/")}
		add(evidence{value: home, kind: "home-path", why: api.WhyHome}, spellings)
	}
	return terms
}

// isGap takes in what copying from a page leaves in a term unseen, such as a no-break or zero-width space.
func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func withPlainSpaces(text string) string { return strings.Join(strings.FieldsFunc(text, isGap), " ") }

// termSpellings lists a term with its accents composed and apart. Escapes hide a letter's case,
// so those of JSON and of URLs are listed for the usual cases.
func termSpellings(text string) []string {
	spellings := []string{text, norm.NFC.String(text), norm.NFD.String(text)}
	if !strcase.ContainsNonASCII(text) && url.PathEscape(text) == text {
		return spellings
	}
	titled := cases.Title(language.Und).String(text)
	for _, cased := range []string{text, strings.ToLower(text), strings.ToUpper(text), titled} {
		spellings = append(spellings, escaped(cased), url.PathEscape(cased))
	}
	return spellings
}

// escaped spells all but ASCII as \uXXXX, as many writers of JSON do.
func escaped(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < utf8.RuneSelf {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(out)
}

func findTerms(text string, terms []term) (found []match) {
	for _, t := range terms {
		for _, words := range t.spellings {
			for at := 0; ; {
				next := strcase.Index(text[at:], words[0])
				if next < 0 {
					break
				}
				start := at + next
				end, ok := wordsAt(text, start, words)
				if ok && (t.why != api.WhyHome || !alnum.at(text, start-1) && !urlSafe.at(text, end)) {
					found = append(found, match{start, end, t.evidence})
				}
				_, size := utf8.DecodeRuneInString(text[start:])
				at = start + size
			}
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
