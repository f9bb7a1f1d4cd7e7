package jsonstr

import (
	"cmp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// halfLead is the first WTF-8 byte of every surrogate half.
const halfLead = 0xED

func startsWithHalf(s string) bool {
	return len(s) >= 3 && s[0] == halfLead && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}

// DecodeRune is utf8.DecodeRuneInString that also reads a surrogate half.
func DecodeRune(s string) (r rune, size int) {
	if startsWithHalf(s) {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

func appendRune(dst []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(dst, halfLead, 0x80|byte(r>>6&0x3F), 0x80|byte(r&0x3F))
	}
	return utf8.AppendRune(dst, r)
}

// CutHalf splits s around its first surrogate half, which it returns as an
// escape such as `\ud83d`. Without one, escape is "" and before is s.
func CutHalf(s string) (before, escape, after string) {
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], halfLead)
		if next < 0 {
			return s, "", ""
		}
		i += next
		if startsWithHalf(s[i:]) {
			r, size := DecodeRune(s[i:])
			return s[:i], string(appendUnitEscape(nil, r)), s[i+size:]
		}
	}
}

// EscapeHalves spells out each surrogate half, which makes s valid UTF-8.
func EscapeHalves(s string) string {
	before, escape, after := CutHalf(s)
	if escape == "" {
		return s
	}
	var out strings.Builder
	for ; escape != ""; before, escape, after = CutHalf(after) {
		out.WriteString(before)
		out.WriteString(escape)
	}
	out.WriteString(before)
	return out.String()
}

// Units is the length of s in UTF-16 code units, as JavaScript counts it.
func Units(s string) int {
	units := 0
	for i := range len(s) {
		if c := s[i]; c >= 0xF0 {
			units += 2
		} else if utf8.RuneStart(c) {
			units++
		}
	}
	return units
}

// Cut returns at most limit bytes of s, splitting no character.
func Cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit]
}

// Compare orders strings by UTF-16 code unit, as JavaScript sorts them.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] >= utf8.RuneSelf && b[i] >= utf8.RuneSelf {
			return compareUnits(a[i:], b[i:])
		}
		if a[i] != b[i] {
			return cmp.Compare(a[i], b[i])
		}
	}
	return cmp.Compare(len(a), len(b))
}

func compareUnits(a, b string) int {
	return strings.Compare(bigEndianUnits(a), bigEndianUnits(b))
}

func bigEndianUnits(s string) string {
	out := make([]byte, 0, 2*len(s))
	for s != "" {
		r, size := DecodeRune(s)
		if r > 0xFFFF {
			var high rune
			high, r = utf16.EncodeRune(r)
			out = append(out, byte(high>>8), byte(high))
		}
		out = append(out, byte(r>>8), byte(r))
		s = s[size:]
	}
	return string(out)
}

// Shorten is Cut that ends with an ellipsis if it took anything away.
func Shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return Cut(s, limit) + "…"
}
