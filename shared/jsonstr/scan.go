package jsonstr

import "math/bits"

// Most of a string needs no escape, so it is searched eight bytes at a time. In a word of eight bytes, subtracting n
// from each sets the high bit of the first one that is below n. Bytes after that one may be marked wrongly.
const (
	wordBytes = 8
	ones      = 0x0101010101010101
	highs     = 0x8080808080808080
)

func wordAt(s string, i int) uint64 {
	s = s[i : i+wordBytes]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// NextSpecial finds the first quote, backslash or control byte from i on. Without one it gives the length of s.
func NextSpecial(s string, i int) int {
	for ; i+wordBytes <= len(s); i += wordBytes {
		word := wordAt(s, i)
		borrowed := ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')
		if found := borrowed &^ word & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/wordBytes
		}
	}
	for i < len(s) && s[i] != '"' && s[i] != '\\' && s[i] >= ' ' {
		i++
	}
	return i
}
