package api

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Problem is something that a successful reply says is wrong, in each language. The zero value means that nothing is.
// In JSON it is one string: the English, unless the server has put the reader's language in its place.
type Problem text.Phrase

// Verbatim is a problem that reads the same in every language.
func Verbatim(words string) Problem { return Problem{words, words} }

// Exists reports whether there is a problem.
func (p Problem) Exists() bool { return p != Problem{} }

// In words the problem in a language.
func (p Problem) In(l text.Lang) string { return p[l] }

// String is the problem as JSON has it.
func (p Problem) String() string { return p[text.English] }

// MarshalText implements encoding.TextMarshaler.
func (p Problem) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Problem) UnmarshalText(words []byte) error {
	*p = Verbatim(string(words))
	return nil
}

// JoinProblems puts a separator between those of the problems that exist.
func JoinProblems(separator string, problems ...Problem) (joined Problem) {
	for l := range joined {
		var parts []string
		for _, problem := range problems {
			if problem.Exists() {
				parts = append(parts, problem[l])
			}
		}
		joined[l] = strings.Join(parts, separator)
	}
	return joined
}
