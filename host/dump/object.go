package dump

import (
	"strings"
	"sync/atomic"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Why a value cannot be had, or cannot be trusted.
var (
	ErrLost    = worded.New(text.LostWithLine, RequestsFile)
	ErrMissing = worded.New(text.MissingFrom, ObjectsFile)
	ErrAltered = worded.New(text.Altered)
)

// Object is one distinct value of a session, so equal pointers mean equal
// content. Values that differ only in the order of their keys are distinct, and
// have the same Hash. A nil *Object is a message of which not even the hash is known.
type Object struct {
	Hash   Hash
	inline string // a system prompt short enough to stand in its request's line
	place  atomic.Pointer[place]
}

// place is where an object's value stands.
type place struct {
	span     // from the value's start to the end of its line
	class    message.Class
	verified atomic.Int32 // the value's length once its hash has matched
	reported atomic.Bool

	fingerprint uint64 // 0 until a writer needs it; guarded by the index's lock
}

// Class is the object's part in a conversation; None if it is no message or is missing.
func (o *Object) Class() message.Class {
	if o != nil {
		if at := o.place.Load(); at != nil {
			return at.class
		}
	}
	return message.None
}

// Size is about the length of the object's JSON; 0 if it is missing.
func (o *Object) Size() int {
	if o == nil {
		return 0
	}
	if at := o.place.Load(); at != nil {
		return int(at.length) - 1
	}
	return len(o.inline)
}

// Read returns an object's JSON. Its hash is checked the first time. With
// ErrAltered the JSON is returned too; with any other error it is "".
func (d *Dump) Read(o *Object) (string, error) {
	if o != nil && o.Hash == Unlogged.Hash {
		return "", ErrUnlogged
	}
	return d.readStored(o)
}

func (d *Dump) readStored(o *Object) (string, error) {
	if o == nil {
		return "", ErrLost
	}
	if o.inline != "" {
		return o.inline, nil
	}
	at := o.place.Load()
	if at == nil {
		return "", ErrMissing
	}
	stored, err := d.objects.read(at.span)
	if err != nil {
		return "", worded.New(text.CannotRead, ObjectsFile, err)
	}
	if length := at.verified.Load(); length > 0 {
		return stored[:length], nil
	}
	value, err := NewValue(stored)
	switch {
	case err != nil:
		value.Raw, err = "", worded.New(text.Unreadable, err)
	case value.Hash != o.Hash:
		err = ErrAltered
	default:
		at.verified.Store(int32(len(value.Raw)))
	}
	if err != nil && !at.reported.Swap(true) {
		d.damage.add(at.fileName(ObjectsFile), at.line, worded.New(text.ValueIs, err))
	}
	return value.Raw, err
}

const (
	objectOpener = `{"h":"`
	objectMiddle = `","v":`
	objectHead   = len(objectOpener) + 2*len(Hash{}) + len(objectMiddle)
)

// objectRow is one line of objects.jsonl.
type objectRow struct {
	hash  Hash
	name  Hash // its alias, or else its hash
	at    span
	class message.Class
}

// glanceAtObject reads a line laid out as writers do without passing over its
// value, which is what makes opening fast. The value is checked when it is read.
func glanceAtObject(line string, at span) (row objectRow, ok bool) {
	if len(line) <= objectHead || !strings.HasPrefix(line, objectOpener) || !strings.HasSuffix(line[:objectHead], objectMiddle) || line[len(line)-1] != '}' {
		return row, false
	}
	row.hash, ok = parseHash(line[len(objectOpener) : objectHead-len(objectMiddle)])
	row.name = row.hash
	row.at, row.class = at.from(objectHead), message.Classify(line[objectHead:])
	return row, ok
}

func parseObject(stored string, at span) (row objectRow, length int, err error) {
	r := rawjson.NewReader(stored)
	hashed, aliased := false, false
	for key := range r.Members() {
		switch key {
		case "h":
			row.hash, hashed = parseHash(r.Text())
		case "alias":
			row.name, aliased = parseHash(r.Text())
		case "v":
			row.at = at.from(r.Mark())
			value := r.Raw()
			row.at.length, row.class = int32(len(value))+1, message.Classify(value)
		}
	}
	if !aliased {
		row.name = row.hash
	}
	if r.Err() == nil && (!hashed || row.at.length == 0) {
		return row, 0, worded.New(text.NotObjectRecord)
	}
	return row, r.Mark(), r.Err()
}

// scanObjects reads the new lines of objects.jsonl, in full if thorough.
func scanObjects(c *cursor, f file, thorough bool, damage *damageLog) (rows []objectRow, err error) {
	read := func(text string, at span) (int, error) {
		row, length, err := parseObject(text, at)
		if err == nil {
			rows = append(rows, row)
		}
		return length, err
	}
	if c.offset == 0 && !thorough {
		rows = f.outline.rows(c)
	}
	err = c.advance(f, func(line string, at span) {
		if !thorough {
			if row, ok := glanceAtObject(line, at); ok {
				rows = appendRow(rows, row)
				return
			}
		}
		eachRecord(line, at, objectOpener, read, func(err error) { damage.add(c.name, at.line, err) })
	}, damage.lineTooLong(c.name))
	return rows, err
}
