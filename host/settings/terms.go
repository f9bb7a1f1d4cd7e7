package settings

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Other settings fall back to their default when they are wrong. Terms to mask cannot: one that is ignored leaks.

// MostTerms is how many terms can be stored.
const MostTerms = 200

// What can be wrong with terms.
var (
	ErrTermsUnreadable = worded.New(text.TermsUnreadable)
	ErrTooManyTerms    = worded.New(text.TooManyTerms, MostTerms)
	ErrNotATerm        = worded.New(text.TermNotText)
)

var (
	mentionsMasking = regexp.MustCompile(`(?i)term|homePaths`)
	// maskingKey matches a key that ends in such a name, however it is nested or dotted.
	maskingKey = regexp.MustCompile(`(?i)[". ](terms?|homePaths) *"\s*:`)
)

// checkMaskingKeys fails if the file has more keys about masking than the two that are read.
func checkMaskingKeys(file jsonfile.Object) error {
	read := 0
	for _, key := range []string{"terms", "homePaths"} {
		if file.Child("sharing").Get(key) != "" {
			read++
		}
	}
	if len(maskingKey.FindAllString(file.String(), read+1)) > read {
		return worded.New(text.TermsMisplaced)
	}
	return nil
}

// readTerms also takes a number, or one term without its list.
func readTerms(raw string) ([]string, error) {
	if !strings.HasPrefix(raw, "[") {
		raw = "[" + raw + "]"
	}
	terms := []string{}
	r := rawjson.NewReader(raw)
	for range r.Items() {
		term := r.Raw()
		switch {
		case term == "null":
			continue
		case strings.HasPrefix(term, `"`):
			term = strings.TrimFunc(jsonstr.Unquote(term), isInvisible)
		case strings.IndexAny(term, "-0123456789") != 0:
			return terms, worded.New(text.TermNumberIsNot, ErrNotATerm, len(terms)+1)
		}
		if term != "" && !slices.Contains(terms[:min(len(terms), MostTerms)], term) {
			terms = append(terms, term)
		}
	}
	return terms, nil
}

// isInvisible is true of what comes along unseen when a term is pasted, such as a zero-width space.
func isInvisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
