package rawjson

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Indent writes a JSON value with two-space indents, as JSON.stringify lays it
// out, leaving every literal as written. It stops at w's first error.
func Indent(w io.Writer, src string) error {
	d := indenter{in: Reader{src: src}, out: bufio.NewWriter(w)}
	d.value()
	if d.in.err != nil {
		return d.in.err
	}
	return d.out.Flush()
}

type indenter struct {
	in  Reader
	out *bufio.Writer
}

func (d *indenter) value() {
	switch d.in.Peek() {
	case '{':
		d.list("{", "}")
	case '[':
		d.list("[", "]")
	default:
		d.write(d.in.Raw())
	}
}

func (d *indenter) list(opener, closer string) {
	d.write(opener)
	separator := ""
	for more := d.in.open(closer[0]); more; more = d.in.next(closer[0]) {
		d.write(separator)
		separator = ","
		d.newline()
		if opener == "{" {
			key, _ := d.in.key()
			d.write(key)
			d.write(": ")
		}
		d.value()
	}
	if separator != "" {
		d.newline()
	}
	d.write(closer)
}

func (d *indenter) newline() {
	d.write("\n")
	for range d.in.depth {
		d.write("  ")
	}
}

func (d *indenter) write(s string) {
	if _, err := d.out.WriteString(s); err != nil {
		d.in.fail(err)
	}
}

// IndentHead returns at most limit bytes of what Indent writes, and whether that is all.
func IndentHead(src string, limit int) (text string, whole bool) {
	head := headWriter{room: limit + 1}
	err := Indent(&head, src)
	return jsonstr.Cut(head.text.String(), limit), err == nil
}

var errFull = errors.New("limit reached")

type headWriter struct {
	text strings.Builder
	room int
}

func (h *headWriter) Write(p []byte) (int, error) {
	n, _ := h.text.Write(p[:min(len(p), h.room)])
	h.room -= n
	if h.room == 0 {
		return n, errFull
	}
	return n, nil
}
