// Package terms finds the paths, identifiers and numbers in a text: the details that a summary tends to lose.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// longest is the most bytes that a term may have.
const longest = 200

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// The sorts of byte, as bits.
const (
	plain  = 1 << iota // a small letter, of which alone no term is made
	marked             // any other byte of a term
	quote              // what may open a path with spaces
	joiner             // a byte that joined may accept
)

var sorts = func() (table [256]uint8) {
	for i := range table {
		switch c := byte(i); {
		case isLower(c):
			table[i] = plain
		case isUpper(c), isDigit(c), strings.IndexByte(`_-./\~@`, c) >= 0:
			table[i] = marked
		case c == ',', c == ':', c == ' ', c >= utf8.RuneSelf:
			table[i] = joiner
		case c == '"', c == '\'':
			table[i] = quote
		}
	}
	return table
}()

// In yields each term of text with its kind.
func In(text string) iter.Seq2[string, string] {
	return func(yield func(term, kind string) bool) {
		for text != "" {
			if sorts[text[0]] == 0 || text[0] == ' ' {
				text = text[1:]
				continue
			}
			term, rest := next(text)
			text = rest
			kind := kindOf(term)
			if kind != "" && !yield(term, kind) {
				return
			}
		}
	}
}

// next cuts off what may be a term at the start of text. If nothing may, term is empty and rest is still shorter.
func next(text string) (term, rest string) {
	if sorts[text[0]] == quote {
		length := quotedPath(text)
		return text[1 : 1+length], text[1+length:]
	}
	end := 0
	met := uint8(0) // the sorts of byte so far
	for end < len(text) {
		sort := sorts[text[end]]
		if sort&(plain|marked) != 0 {
			end++
			met |= sort
			continue
		}
		// A word of small letters is most of any text, and a space always ends it.
		if sort != joiner || end > longest || text[end] == ' ' && met&marked == 0 {
			break
		}
		length := joined(text, end)
		if length == 0 {
			break
		}
		end += length
	}
	switch {
	case end == 0 && text[0] >= utf8.RuneSelf:
		return "", text[max(wideLettersAt(text), 1):]
	case end == 0:
		return "", text[1:]
	case met&marked == 0:
		return "", text[end:]
	}
	return strings.TrimLeft(strings.TrimRight(text[:end], `-./\`), "-"), text[end:]
}

// joined is how many bytes at i go on a term: as in 1,000, 10:30, https:// and résumé, or as a name in a path.
func joined(text string, i int) int {
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case r == ' ':
		return spacedName(text[:i], text[i:])
	case size == 2 && unicode.IsLetter(r): // of a script that has spaces between its words
		return size
	case size > 2:
		return wideName(text[:i], text[i:])
	case i > 0 && punctuates(text, i):
		return 1
	}
	return 0
}

// Within yields the shorter terms that a term also names. src/cart.js names src and cart.js, and 5000ms says 5000.
// Chinese is cut between any two characters, since the words around a name may have been taken with it.
func Within(term string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(strings.TrimRightFunc(term, unicode.IsLetter)) {
			return
		}
		for i, r := range term {
			after := i
			if r == '/' || r == '\\' || r == ' ' || r == '.' && !isDigit(term[0]) {
				after++
			} else if !isWideLetter(r) {
				continue
			}
			if !yield(term[:i]) || !yield(term[after:]) {
				return
			}
		}
	}
}

// punctuates reports whether the comma or colon at i is inside a term: 1,000, 10:30, C:\ or https://.
func punctuates(text string, i int) bool {
	rest := text[i+1:]
	switch text[i] {
	case ',':
		return isDigit(text[i-1]) && digitsAt(rest) == 3 && digitsAt(text) > 0 && digitsAt(text) <= 3
	case ':':
		opensTime := i < len("2000-01-01T00:00:") && strings.Trim(text[:i], "0123456789-T:") == ""
		isTime := opensTime && isDigit(text[i-1]) && digitsAt(rest) == 2
		isDrive := i == 1 && strings.HasPrefix(rest, `\`)
		return isTime || isDrive || strings.HasPrefix(rest, "//")
	default:
		return false
	}
}

func digitsAt(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }

func kindOf(term string) string {
	if len(term) < 2 || len(term) > longest {
		return ""
	}
	var letters, digits, camelCase bool
	for i := range len(term) {
		c := term[i]
		letters = letters || isLower(c) || isUpper(c) || c >= utf8.RuneSelf
		digits = digits || isDigit(c)
		camelCase = camelCase || i > 0 && isUpper(c) && isLower(term[i-1])
	}
	switch {
	case !letters && digits:
		return api.TermNumber
	case !letters || len(term) < 4:
		return ""
	case isPath(term):
		return api.TermPath
	case digits || camelCase || strings.ContainsAny(term, "_.@"):
		return api.TermIdentifier
	default:
		return ""
	}
}
