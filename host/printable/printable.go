// Package printable spells out the characters that would steer a terminal or reorder a page.
package printable

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Text keeps tabs and line ends, and writes other controls and surrogate halves as \u001b.
// That is JSON's own escape, so JSON without a carriage return keeps its meaning.
func Text(s string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c < 0x7f || c == '\n' || c == '\t' {
			i++
			continue
		}
		r, size := jsonstr.DecodeRune(s[i:])
		if steers(r) || r == utf8.RuneError && size == 1 {
			out.WriteString(s[copied:i])
			if !strings.HasPrefix(s[i:], "\r\n") {
				fmt.Fprintf(&out, `\u%04x`, r)
			}
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	out.WriteString(s[copied:])
	return out.String()
}

// Line is Text on one line, with a space for each run of white space.
func Line(s string) string { return Text(strings.Join(strings.Fields(s), " ")) }

// steers reports a control character, a surrogate half, or a mark that changes the direction of the text after it.
func steers(r rune) bool {
	embedsOrOverrides := r >= 0x202a && r <= 0x202e
	isolates := r >= 0x2066 && r <= 0x2069
	return unicode.IsControl(r) || !utf8.ValidRune(r) || embedsOrOverrides || isolates
}
