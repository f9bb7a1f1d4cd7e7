// Package rawjson walks, canonicalizes and indents JSON without decoding it,
// so that what Go's decoders would alter (surrogate halves, key order) is kept.
package rawjson

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"unsafe"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 1000

// ErrTooDeep reports nesting past MaxDepth.
var ErrTooDeep = fmt.Errorf("JSON nested more than %d deep", MaxDepth)

var errUnfinished = errors.New("JSON ends early")

// View shows b as a string without copying. b must not change while the string is in use.
func View(b []byte) string {
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// Reader checks one JSON value while its caller descends into it, so each byte
// is read once however deep the wanted fields lie. After an error it yields nothing.
type Reader struct {
	src   string
	pos   int
	depth int
	err   error
}

// NewReader reads the value that src starts with.
func NewReader(src string) *Reader { return &Reader{src: src} }

// Err is the first syntax error met.
func (r *Reader) Err() error { return r.err }

// Mark is the offset at which the next value starts.
func (r *Reader) Mark() int {
	r.Peek()
	return r.pos
}

// Since is the text read since a Mark.
func (r *Reader) Since(mark int) string { return r.src[mark:r.pos] }

// Peek is the first byte of the next value, or 0 at the end.
func (r *Reader) Peek() byte {
	for ; r.pos < len(r.src); r.pos++ {
		if c := r.src[r.pos]; c > ' ' || (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
			return c
		}
	}
	return 0
}

// Raw reads the next value and returns it as written.
func (r *Reader) Raw() string {
	start := r.Mark()
	switch r.Peek() {
	case '{':
		for more := r.open('}'); more; more = r.next('}') {
			r.key()
			r.Raw()
		}
	case '[':
		for more := r.open(']'); more; more = r.next(']') {
			r.Raw()
		}
	case '"':
		r.stringLiteral()
	default:
		r.scalar()
	}
	if r.err != nil {
		return ""
	}
	return r.Since(start)
}

// Text reads the next value as a string; any other kind gives "".
func (r *Reader) Text() string { return jsonstr.Unquote(r.Raw()) }

// Count reads the next value as a whole number from 0 up; anything else gives -1.
func (r *Reader) Count() int {
	count, err := strconv.ParseUint(r.Raw(), 10, 31)
	if err != nil {
		return -1
	}
	return int(count)
}

// Members yields the keys of an object. The loop's body may read the member's
// value; one left unread is skipped, and so is a value that is no object.
// Breaking out of the loop ends the Reader's use.
func (r *Reader) Members() iter.Seq[string] {
	return func(yield func(string) bool) {
		if r.Peek() != '{' {
			r.Raw()
			return
		}
		for more := r.open('}'); more; more = r.next('}') {
			literal, _ := r.key()
			start := r.Mark()
			if r.err != nil || !yield(jsonstr.Unquote(literal)) {
				return
			}
			r.skipIfAt(start)
		}
	}
}

// Items yields the positions of an array, as Members does the keys of an object.
func (r *Reader) Items() iter.Seq[int] {
	return func(yield func(int) bool) {
		if r.Peek() != '[' {
			r.Raw()
			return
		}
		for i, more := 0, r.open(']'); more; i, more = i+1, r.next(']') {
			start := r.Mark()
			if !yield(i) {
				return
			}
			r.skipIfAt(start)
		}
	}
}

func (r *Reader) skipIfAt(start int) {
	if r.pos == start {
		r.Raw()
	}
}

// open enters an array or object and reports whether it has a first element.
func (r *Reader) open(closer byte) bool {
	r.depth++
	if r.depth > MaxDepth {
		r.fail(ErrTooDeep)
		return false
	}
	r.pos++
	return !r.close(closer)
}

// next moves to the following element and reports whether there is one.
func (r *Reader) next(closer byte) bool {
	return !r.close(closer) && r.expect(',')
}

func (r *Reader) close(closer byte) bool {
	if r.Peek() != closer {
		return false
	}
	r.pos++
	r.depth--
	return true
}

func (r *Reader) expect(c byte) bool {
	if r.Peek() != c {
		r.unexpected()
		return false
	}
	r.pos++
	return true
}

// key reads a member's name and its colon.
func (r *Reader) key() (literal string, canonical bool) {
	if r.Peek() != '"' {
		r.unexpected()
		return "", false
	}
	literal, canonical = r.stringLiteral()
	r.expect(':')
	return literal, canonical
}

func (r *Reader) unexpected() {
	if r.pos >= len(r.src) {
		r.fail(errUnfinished)
	} else {
		r.fail(fmt.Errorf("unexpected %q in JSON at byte %d", r.src[r.pos], r.pos))
	}
}

// fail keeps the first error and moves to the end, which stops every loop.
func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.pos = len(r.src)
}
