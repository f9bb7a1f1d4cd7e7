package pack

import (
	"encoding/binary"
	"math"
	"sort"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// table is all that a pack knows besides the stored bytes. Once decoded it is never changed.
type table struct {
	frames  []frame
	members []Member

	// Set by decodeTable and the reader.
	byID        map[string]int // positions in members
	digest      [16]byte
	framesStart int64 // in the pack
}

// extent is a stretch of a file whose bytes stand together in the run.
type extent struct {
	start  int64 // in the file
	stored int64 // in the run
	length int64
}

func (e extent) end() int64 { return e.start + e.length }

// extentAt finds the extent that holds a position, which must be below the end of the last.
func extentAt(extents []extent, position int64) int {
	return sort.Search(len(extents), func(i int) bool { return extents[i].end() > position })
}

// frameAt finds the frame that holds a position of the run, or gives len(frames).
func frameAt(frames []frame, stored int64) int {
	return sort.Search(len(frames), func(i int) bool { return frames[i].start+frames[i].length > stored })
}

func runLength(frames []frame) int64 {
	if len(frames) == 0 {
		return 0
	}
	last := frames[len(frames)-1]
	return last.start + last.length
}

var errTable = worded.New(text.PackTableWrong)

func (t *table) encode() []byte {
	out := binary.AppendVarint(nil, int64(len(t.frames)))
	for _, f := range t.frames {
		out = appendNumbers(out, f.packed, f.length, int64(f.checksum))
	}
	out = appendNumbers(out, int64(len(t.members)))
	for _, member := range t.members {
		out = appendBytes(out, []byte(member.ID))
		var damaged int64
		if member.Damaged {
			damaged = 1
		}
		out = appendNumbers(out, int64(member.Calls), member.Share, damaged, int64(len(member.Files)))
		for _, file := range member.Files {
			out = appendBytes(out, []byte(file.Name))
			out = appendNumbers(out, file.Size, file.Modified.UnixNano(), int64(file.Checksum))
			out = appendBytes(out, file.extents)
		}
	}
	return out
}

func decodeTable(data []byte) (*table, error) {
	in := &input{rest: data}
	t := &table{byID: map[string]int{}}
	var next frame
	for count := in.upTo(math.MaxInt32); count > 0 && !in.broken; count-- {
		next.packed = in.upTo(2 * mostFrameBytes)
		next.length = in.upTo(mostFrameBytes)
		next.checksum = uint32(in.upTo(math.MaxUint32))
		t.frames = append(t.frames, next)
		next = frame{offset: next.offset + next.packed, start: next.start + next.length}
	}
	for count := in.upTo(math.MaxInt32); count > 0 && !in.broken; count-- {
		member := in.member()
		t.byID[member.ID] = len(t.members)
		t.members = append(t.members, member)
	}
	if in.broken {
		return nil, errTable
	}
	return t, nil
}

// encodeExtents tells each extent's place from the end of the one before, so that relatives' lists compress to one.
func encodeExtents(extents []extent) (out []byte) {
	var previousEnd int64
	for _, e := range extents {
		out = appendNumbers(out, e.stored-previousEnd, e.length)
		previousEnd = e.stored + e.length
	}
	return out
}

func (t *table) extentsOf(file File) (extents []extent, err error) {
	in := &input{rest: file.extents}
	stored := runLength(t.frames)
	var next extent
	for len(in.rest) > 0 {
		next.stored += in.number()
		next.length = in.upTo(file.Size - next.start)
		if in.broken || next.stored < 0 || next.length > stored-next.stored {
			return nil, errTable
		}
		extents = append(extents, next)
		next = extent{start: next.end(), stored: next.stored + next.length}
	}
	if next.start != file.Size {
		return nil, errTable
	}
	return extents, nil
}

func appendNumbers(out []byte, numbers ...int64) []byte {
	for _, number := range numbers {
		out = binary.AppendVarint(out, number)
	}
	return out
}

func appendBytes(out, data []byte) []byte {
	return append(appendNumbers(out, int64(len(data))), data...)
}

// input reads what the append functions wrote. What it cannot read is zero, and marks it as broken.
type input struct {
	rest   []byte
	broken bool
}

func (in *input) number() int64 {
	number, length := binary.Varint(in.rest)
	if length <= 0 {
		in.broken = true
		return 0
	}
	in.rest = in.rest[length:]
	return number
}

func (in *input) upTo(most int64) int64 {
	number := in.number()
	if number < 0 || number > most {
		in.broken = true
		return 0
	}
	return number
}

func (in *input) bytes() []byte {
	length := in.upTo(math.MaxInt32)
	if length > int64(len(in.rest)) {
		in.broken = true
		return nil
	}
	data := in.rest[:length]
	in.rest = in.rest[length:]
	return data
}

func (in *input) member() (member Member) {
	member.ID = string(in.bytes())
	member.Calls = int(in.upTo(math.MaxInt32))
	member.Share = in.upTo(math.MaxInt64)
	member.Damaged = in.upTo(1) == 1
	for count := in.upTo(math.MaxInt32); count > 0 && !in.broken; count-- {
		var file File
		file.Name = string(in.bytes())
		file.Size = in.upTo(math.MaxInt64)
		file.Modified = time.Unix(0, in.number())
		file.Checksum = uint32(in.upTo(math.MaxUint32))
		file.extents = in.bytes()
		member.Files = append(member.Files, file)
	}
	return member
}
