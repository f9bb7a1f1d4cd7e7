package mask

import (
	"iter"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

type charset [256]bool

const (
	digits   = "0123456789"
	capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	smalls   = "abcdefghijklmnopqrstuvwxyz"
	alnums   = digits + capitals + smalls
)

var (
	digit      = charsetOf(digits)
	upper      = charsetOf(capitals)
	lower      = charsetOf(smalls)
	letter     = charsetOf(capitals + smalls)
	alnum      = charsetOf(alnums)
	hexDigit   = charsetOf(digits + "abcdefABCDEF")
	urlSafe    = charsetOf(alnums + "_-")
	dotted     = charsetOf(alnums + "_-.")
	hashPart   = charsetOf(digits + "abcdefABCDEF-")
	keyPart    = charsetOf(alnums + "_-+/.~")
	symbol     = charsetOf("!@#$%^&*")
	wordPart   = charsetOf(alnums + "_-+/.~=:?!@#$%^&*")
	fieldPart  = charsetOf(alnums + "_-+/.~=:?!@#$%^&*,;|()[]{}<>")
	printable  = charsetOf(alnums + "_-+/.~=:?!@#$%^&*,;|()[]{}<>\\\"'`")
	quote      = charsetOf("\"'`")
	phrasePart = charsetOf(alnums + " _-")
	valuePart  = charsetOf(alnums + "_-+/.~=:?!@#$%^*")
	padding    = charsetOf("=")
	continuing = charsetOf(`\(,:`) // ends a line of a command or a call that goes on in the next
	blank      = charsetOf(" \t")
)

func charsetOf(members string) *charset {
	var set charset
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

// run is where the members from at on end, looking at no more than limit of them.
func (s *charset) run(text string, at, limit int) int {
	for end := min(at+limit, len(text)); at < end && s[text[at]]; {
		at++
	}
	return at
}

// runBack is where the members before at start, looking at no more than limit of them.
func (s *charset) runBack(text string, at, limit int) int {
	for start := max(at-limit, 0); at > start && s[text[at-1]]; {
		at--
	}
	return at
}

// runs yields each run of at least shortest members.
func (s *charset) runs(part span, shortest int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := 0; from+shortest <= len(part.text); {
			// Reading backwards from where a run would have to reach passes over most of a text.
			if start := s.runBack(part.text, from+shortest, shortest); start > from {
				from = start
				continue
			}
			end := s.run(part.text, from+shortest, len(part.text))
			if !yield(span{part.start + from, part.text[from:end]}) {
				return
			}
			from = end + 1
		}
	}
}

func (s *charset) all(text string) bool { return s.run(text, 0, len(text)) == len(text) }

func (s *charset) any(text string) bool {
	return slices.ContainsFunc([]byte(text), func(c byte) bool { return s[c] })
}

func (s *charset) count(text string) (members int) {
	for i := range len(text) {
		if s[text[i]] {
			members++
		}
	}
	return members
}

// at reports whether a text has a member at a position, which may lie outside it.
func (s *charset) at(text string, i int) bool { return i >= 0 && i < len(text) && s[text[i]] }

// lineBefore is at most limit bytes of the line up to a position.
func lineBefore(text string, at, limit int) string {
	start := max(at-limit, 0)
	return text[start+strings.LastIndexByte(text[start:at], '\n')+1 : at]
}

// lineAfter is at most limit bytes of the line from a position on.
func lineAfter(text string, at, limit int) string {
	line, _, _ := strings.Cut(jsonstr.Cut(text[at:], limit), "\n")
	return strings.TrimSuffix(line, "\r")
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
