package dump

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// span locates a piece of a file.
type span struct {
	offset    int64
	length    int32
	line      int32 // from 1
	inFilling bool  // it is a piece of the filling's file of that kind
}

func (s span) end() int64 { return s.offset + int64(s.length) }

func (s span) from(skip int) span {
	s.offset += int64(skip)
	s.length -= int32(skip)
	return s
}

// cursor remembers how far one file has been read, so a refresh reads only new bytes.
type cursor struct {
	name       string
	offset     int64
	lines      int32 // line ends before offset
	size       int64
	modified   time.Time
	seam       string // the bytes before offset, to notice a file that was replaced
	unfinished bool   // the file ends in part of a line
}

func (c *cursor) current(f file) bool {
	return f.size == c.size && f.modified.Equal(c.modified)
}

// continues reports whether f is the file that was read, with at most something appended.
func (c *cursor) continues(f file) bool {
	return c.current(f) || c.offset == 0 || (f.size > c.size && f.tail(c.offset) == c.seam)
}

// advance passes each new line that is not blank to visit, which must not keep
// it. A last line without its end is passed only if it is whole JSON.
func (c *cursor) advance(f file, visit func(line string, at span), tooLong func(line int32)) error {
	if c.current(f) {
		return nil
	}
	buffer := make([]byte, min(f.size-c.offset, 256<<10))
	for c.offset < f.size {
		chunk := buffer[:min(int64(len(buffer)), f.size-c.offset)]
		if _, err := f.ReadAt(chunk, c.offset); err != nil {
			return err
		}
		if c.visitWholeLines(rawjson.View(chunk), visit) {
			continue
		}
		end, ended, err := lineEnd(f, c.offset, buffer)
		if err != nil {
			return err
		}
		if end-c.offset > MaxLine {
			tooLong(c.lines + 1)
		} else if taken, err := c.visitLongLine(f, end, ended, visit); err != nil {
			return err
		} else if !taken {
			break
		}
		if c.offset = end; ended {
			c.offset++
			c.lines++
		}
	}
	c.size, c.modified, c.seam, c.unfinished = f.size, f.modified, f.tail(c.offset), c.offset < f.size
	return nil
}

func (c *cursor) visitWholeLines(text string, visit func(string, span)) (visited bool) {
	for {
		line, rest, ended := strings.Cut(text, "\n")
		if !ended {
			return visited
		}
		c.visitLine(line, visit)
		c.offset += int64(len(line)) + 1
		c.lines++
		text, visited = rest, true
	}
}

// visitLongLine reads a line that did not end inside the buffer.
func (c *cursor) visitLongLine(f file, end int64, ended bool, visit func(string, span)) (taken bool, err error) {
	line, err := f.read(span{offset: c.offset, length: int32(end - c.offset)})
	if err != nil {
		return false, err
	}
	if content := trimLine(line); !ended && content != "" && rawjson.NewReader(content).Raw() != content {
		return false, nil
	}
	c.visitLine(line, visit)
	return true, nil
}

func (c *cursor) visitLine(line string, visit func(string, span)) {
	if content := trimLine(line); content != "" {
		margin := len(line) - len(strings.TrimLeft(line, lineMargin))
		visit(content, span{offset: c.offset + int64(margin), length: int32(len(content)), line: c.lines + 1})
	}
}

const lineMargin = " \t\r\uFEFF"

func trimLine(line string) string { return strings.Trim(line, lineMargin) }

// lineEnd finds the offset of the next line end, or the file's size without one.
func lineEnd(f file, offset int64, buffer []byte) (end int64, ended bool, err error) {
	for rest := io.NewSectionReader(f, offset, f.size-offset); ; {
		n, err := rest.Read(buffer)
		if i := strings.IndexByte(rawjson.View(buffer[:n]), '\n'); i >= 0 {
			return offset + int64(i), true, nil
		}
		if offset += int64(n); errors.Is(err, io.EOF) {
			return offset, false, nil
		} else if err != nil {
			return 0, false, err
		}
	}
}

// appendRow doubles the room when it runs out. Append adds only a quarter to a long slice, and so copies each row
// four times.
func appendRow[Row any](rows []Row, row Row) []Row {
	if len(rows) == cap(rows) {
		rows = slices.Grow(rows, len(rows))
	}
	return append(rows, row)
}

// eachRecord reads the records of a line. That is one, unless a writer appended
// to a torn line: opener, the text that starts a record, then finds the glued one.
// read returns how long its record is; broken is told of each piece it refuses.
func eachRecord(line string, at span, opener string, read func(string, span) (int, error), broken func(error)) {
	for line != "" {
		length, err := read(line, at)
		if err != nil {
			length = len(line)
			if next := strings.Index(line[1:], opener); next >= 0 {
				length, err = next+1, errTorn
			}
			broken(err)
		}
		line, at = line[length:], at.from(length)
	}
}

var errTorn = worded.New(text.RecordTorn)
