package mask

import (
	"regexp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// newNumber describes a personal number that stands alone, and is no part of a fraction or a longer number.
func newNumber(kind string, why api.Why, fits func(string) bool, pattern string) *slot {
	alone := regexp.MustCompile(`(?:^|[^\w.]|[A-Za-z]\.|_)(` + pattern + `)(?:$|[^\w.-]|[._-](?:\D|$))`)
	return &slot{evidence: evidence{kind: kind, why: why}, fits: fits, pattern: alone}
}

var (
	numbers = []*slot{
		newNumber("id-number", api.WhyPersonal, isResidentID, `[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]`),
		newNumber("id-number", api.WhyPersonal, isFilled, `[0-8]\d\d-\d\d-\d{4}`), // US social security
		newNumber("card-number", api.WhyPersonal, passesLuhn,
			`62\d\d(?:[ -]?\d{4}){3}(?:[ -]?\d{3})?|[2-6]\d{3}(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5}`),
		newNumber("phone", api.WhyContact, isFilled, `\+[1-9]\d{0,2}[ -]?\(?\d{1,4}\)?(?:[ -]?\d{2,4}){2,4}|`+
			`1[3-9]\d[ -]?\d{4}[ -]?\d{4}|(?:\(\d{3}\) ?|[2-9]\d\d-)\d{3}-\d{4}`),
	}
	// The pattern first passes over what only looks like an address.
	mail = &slot{evidence: evidence{kind: "email", why: api.WhyContact}, fits: isFilled, pattern: regexp.MustCompile(
		`://\S*|git@\S*|[\w.-]+@(?:\d+x\.|openssh\.com|v?\d+\.\d)\S*|` +
			`([A-Za-z\d][\w.%+-]*@(?:[A-Za-z\d-]+\.)+[A-Za-z]{2,})`)}
	numberPart = charsetOf(digits + " -+()Xx")
)

func (s *scan) findPersonal() {
	const shortest, edge = 11, 2
	for run := range numberPart.runs(span{text: s.text}, shortest) {
		if digit.count(run.text) < 9 {
			continue
		}
		for _, number := range numbers {
			number.search(s, s.span(max(run.start-edge, 0), min(run.end()+edge, len(s.text))))
		}
	}
	for at := indexFrom(s.text, 0, '@'); at >= 0; {
		word := s.wordAt(at)
		mail.search(s, word)
		at = indexFrom(s.text, word.end(), '@')
	}
}

// isResidentID checks the last character of a Chinese resident's number, by ISO 7064 MOD 11-2.
func isResidentID(id string) bool {
	sum := 0
	for _, c := range id[:len(id)-1] {
		sum = (sum + int(c-'0')) * 2 % 11
	}
	return strings.EqualFold(id[len(id)-1:], "10X98765432"[sum:sum+1])
}

func passesLuhn(card string) bool {
	card = strings.NewReplacer(" ", "", "-", "").Replace(card)
	sum := 0
	for i := range len(card) {
		value := int(card[len(card)-1-i]-'0') * (1 + i%2)
		sum += value%10 + value/10
	}
	return sum%10 == 0
}
