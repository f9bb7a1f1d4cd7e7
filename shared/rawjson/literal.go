package rawjson

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// stringLiteral reads a string. canonical is true when JSON.stringify would
// surely spell it the same way.
func (r *Reader) stringLiteral() (literal string, canonical bool) {
	src, start := r.src, r.pos
	canonical = true
	for i := start + 1; ; {
		i = jsonstr.NextSpecial(src, i)
		if i < len(src) && src[i] == '"' {
			r.pos = i + 1
			return src[start:r.pos], canonical
		}
		switch escape := src[i:]; {
		case len(escape) < 2 || escape[0] != '\\':
		case shortEscape[escape[1]]:
			i += 2
			continue
		case escape[1] == '/':
			i, canonical = i+2, false
			continue
		case escape[1] == 'u' && len(escape) >= 6 && isHex(escape[2:6]):
			// ESC is the one \u escape that is common in tool output.
			i, canonical = i+6, canonical && escape[2:6] == "001b"
			continue
		}
		r.pos = i
		r.unexpected()
		return "", false
	}
}

var shortEscape = [256]bool{'n': true, '"': true, '\\': true, 't': true, 'r': true, 'b': true, 'f': true}

func isHex(digits string) bool {
	return strings.Trim(digits, "0123456789abcdefABCDEF") == ""
}

// scalar reads a number, true, false or null.
func (r *Reader) scalar() {
	start := r.pos
	if r.number() {
		return
	}
	for _, word := range [...]string{"null", "true", "false"} {
		if strings.HasPrefix(r.src[start:], word) {
			r.pos = start + len(word)
			return
		}
	}
	r.unexpected()
}

func (r *Reader) number() bool {
	r.take('-')
	if !r.take('0') && !r.digits() {
		return false
	}
	if r.take('.') && !r.digits() {
		return false
	}
	if r.take('e') || r.take('E') {
		_ = r.take('+') || r.take('-')
		return r.digits()
	}
	return true
}

func (r *Reader) take(c byte) bool {
	found := r.pos < len(r.src) && r.src[r.pos] == c
	if found {
		r.pos++
	}
	return found
}

func (r *Reader) digits() bool {
	start := r.pos
	for r.pos < len(r.src) && r.src[r.pos] >= '0' && r.src[r.pos] <= '9' {
		r.pos++
	}
	return r.pos > start
}
