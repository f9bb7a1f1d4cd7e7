package dump

import (
	"bytes"
	"context"
	"encoding/binary"

	"github.com/dsh-retake/dsh-retake/host/dump/pack"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// An outline is what scanning a large file of objects finds. It is packed with the file, so that opening the session
// need not inflate it. It is only a cache: without it, or if it is damaged, the file is scanned.

// outlineFile gets a new number whenever a scan would find something else, as when message.Classify changes.
const outlineFile = "objects.outline-1"

const outlinedFromBytes = 2 << 20

// outline says where in a pack a session's outline is stored.
type outline struct {
	session *packedSession
	stored  pack.File
}

func (p *packedSession) outlineOf(name string) *outline {
	stored, found := p.member.File(outlineFile)
	if !found || name != ObjectsFile {
		return nil
	}
	return &outline{p, stored}
}

// encodeOutline gives nil for a file that is small, or has anything to report.
// Each row counts from the one before, so that relatives' rows are equal and are stored once.
func encodeOutline(objects file) (out []byte, err error) {
	if objects.size < outlinedFromBytes {
		return nil, nil
	}
	var damage damageLog
	scanned := cursor{name: ObjectsFile}
	objects.outline = nil // the lines themselves decide
	rows, err := scanObjects(&scanned, objects, false, &damage)
	if err != nil || len(damage.listed) > 0 {
		return nil, err
	}
	number := func(n int64) { out = binary.AppendVarint(out, n) }
	number(scanned.offset)
	number(int64(scanned.lines))
	var before span
	for _, row := range rows {
		number(row.at.offset - before.end())
		number(int64(row.at.length))
		number(int64(row.at.line - before.line))
		number(int64(row.class))
		out = append(out, row.hash[:]...)
		if row.name == row.hash {
			number(0)
		} else {
			number(1)
			out = append(out, row.name[:]...)
		}
		before = row.at
	}
	return out, nil
}

// rows gives the rows, and moves the cursor past them. Without a sound outline it does neither.
func (o *outline) rows(c *cursor) (rows []objectRow) {
	in := bytes.NewReader(o.read())
	if in.Len() == 0 {
		return nil
	}
	number := func() int64 {
		n, _ := binary.ReadVarint(in) // the checksum has vouched for it
		return n
	}
	hash := func() (h Hash) {
		_, _ = in.Read(h[:])
		return h
	}
	c.offset = max(number(), 0)
	c.lines = int32(number())
	var before span
	for in.Len() > 0 {
		var row objectRow
		row.at.offset = before.end() + number()
		row.at.length = int32(min(max(number(), 0), MaxLine))
		row.at.line = before.line + int32(number())
		row.class = message.Class(number())
		row.hash = hash()
		row.name = row.hash
		if number() == 1 {
			row.name = hash()
		}
		rows = append(rows, row)
		before = row.at
	}
	return rows
}

// read gives nothing unless all of it is as it was written.
func (o *outline) read() []byte {
	if o == nil || o.stored.Size > MaxLine {
		return nil
	}
	f, err := o.session.open(outlineFile, file{}, ignoreDamage)
	if err != nil {
		return nil
	}
	data := make([]byte, f.size)
	_, err = f.ReadAt(data, 0)
	sum, _ := pack.Checksum(context.Background(), bytes.NewReader(data), f.size)
	if err != nil || sum != o.stored.Checksum {
		return nil
	}
	return data
}
