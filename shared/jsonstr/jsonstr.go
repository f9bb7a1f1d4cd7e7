// Package jsonstr reads and writes JSON strings as JavaScript does.
//
// A JavaScript string may hold half of a surrogate pair, which encoding/json
// turns into U+FFFD. Here such a half is kept as its three WTF-8 bytes, so it
// survives a round trip and a viewer can point at it.
package jsonstr

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// String is text that keeps its surrogate halves through encoding/json.
type String string

// MarshalJSON implements json.Marshaler.
func (s String) MarshalJSON() ([]byte, error) {
	return AppendQuote(make([]byte, 0, len(s)+len(s)/8+2), string(s)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *String) UnmarshalJSON(literal []byte) error {
	*s = String(Unquote(string(literal)))
	return nil
}

// Unquote decodes a JSON string literal. Any other JSON gives "".
func Unquote(literal string) string {
	if len(literal) < 2 || literal[0] != '"' {
		return ""
	}
	rest := literal[1 : len(literal)-1]
	plain := strings.IndexByte(rest, '\\')
	if plain < 0 {
		return rest
	}
	out := make([]byte, 0, len(rest))
	for ; plain >= 0; plain = strings.IndexByte(rest, '\\') {
		out = append(out, rest[:plain]...)
		rest = rest[plain:]
		if len(rest) > 1 && unescaped[rest[1]] != 0 {
			out = append(out, unescaped[rest[1]])
			rest = rest[2:]
			continue
		}
		r, size := decodeEscape(rest)
		out = appendRune(out, r)
		rest = rest[size:]
	}
	out = append(out, rest...)
	return unsafe.String(&out[0], len(out)) // nothing else holds out
}

// Head decodes at most limit bytes of a JSON string literal, splitting no
// character, and reports whether that was all of it.
func Head(literal string, limit int) (text string, whole bool) {
	if len(literal) < 2 || literal[0] != '"' || len(literal) <= limit {
		return Unquote(literal), true
	}
	rest := literal[1 : len(literal)-1]
	if window := Cut(rest, limit); strings.IndexByte(window, '\\') < 0 {
		return window, len(window) == len(rest)
	}
	var out strings.Builder
	out.Grow(min(len(rest), limit))
	for rest != "" {
		window := Cut(rest, limit-out.Len())
		plain := strings.IndexByte(window, '\\')
		if plain < 0 {
			out.WriteString(window)
			return out.String(), len(window) == len(rest)
		}
		out.WriteString(rest[:plain])
		rest = rest[plain:]
		if len(rest) > 1 && unescaped[rest[1]] != 0 {
			out.WriteByte(unescaped[rest[1]])
			rest = rest[2:]
			continue
		}
		r, size := decodeEscape(rest)
		encoded := appendRune(make([]byte, 0, utf8.UTFMax), r)
		if len(encoded) > limit-out.Len() {
			break
		}
		out.Write(encoded)
		rest = rest[size:]
	}
	return out.String(), rest == ""
}

var unescaped = [256]byte{'n': '\n', '"': '"', '\\': '\\', 't': '\t', 'r': '\r', 'b': '\b', 'f': '\f', '/': '/'}

// decodeEscape reads the \u escape that s starts with, joining a surrogate pair.
func decodeEscape(s string) (r rune, size int) {
	if len(s) < 2 {
		return utf8.RuneError, len(s)
	}
	first, ok := unitEscape(s)
	if !ok {
		return rune(s[1]), 2
	}
	if second, ok := unitEscape(s[6:]); ok {
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return first, 6
}

func unitEscape(s string) (rune, bool) {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(unit), err == nil
}

var shortEscapes = [256]byte{'\n': 'n', '"': '"', '\\': '\\', '\t': 't', '\r': 'r', '\b': 'b', '\f': 'f'}

// Quote is AppendQuote for a literal that stands alone.
func Quote(s string) string { return string(AppendQuote(nil, s)) }

// AppendQuote appends s as the literal that JSON.stringify would write.
func AppendQuote(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for s != "" {
		before, half, after := CutHalf(s)
		dst = append(appendEscaped(dst, before), half...)
		s = after
	}
	return append(dst, '"')
}

func appendEscaped(dst []byte, s string) []byte {
	for copied := 0; ; {
		special := NextSpecial(s, copied)
		dst = append(dst, s[copied:special]...)
		if special == len(s) {
			return dst
		}
		if short := shortEscapes[s[special]]; short != 0 {
			dst = append(dst, '\\', short)
		} else {
			dst = appendUnitEscape(dst, rune(s[special]))
		}
		copied = special + 1
	}
}

func appendUnitEscape(dst []byte, unit rune) []byte {
	const digits = "0123456789abcdef"
	return append(dst, '\\', 'u', digits[unit>>12&15], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15])
}
