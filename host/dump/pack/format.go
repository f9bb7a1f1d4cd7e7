// Package pack reads and writes the file in which the dumps of related sessions are compressed together.
//
// All that the members' files hold is stored once, as one run of bytes that is cut into zstd frames. A table tells each
// file as a list of extents of that run, so any part of a file is read by inflating only the frames that hold it.
// A pack never changes: it is replaced by a new one. docs/packs.md has the layout.
package pack

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	magic   = "dsh-pack"
	version = 1

	// frameBytes is how much one frame inflates to. More would compress better, and make reading one message slower.
	frameBytes = 128 << 10
	// The most that a reader inflates, whatever a pack claims.
	mostFrameBytes = 4 << 20
	mostTableBytes = 256 << 20
)

// Member is one session in a pack.
type Member struct {
	ID    string
	Calls int
	Files []File
	// Share is how many of the pack's bytes count as this member's. The shares add up to about its size.
	Share int64
	// Damaged says that an earlier pack lost some of its bytes. Its files have zeros in their place.
	Damaged bool
}

// File finds one of the member's files.
func (m Member) File(name string) (File, bool) {
	i := slices.IndexFunc(m.Files, func(file File) bool { return file.Name == name })
	if i < 0 {
		return File{}, false
	}
	return m.Files[i], true
}

// File is one file of a member.
type File struct {
	Name     string
	Size     int64
	Modified time.Time
	Checksum uint32 // CRC-32C of all of it

	extents []byte // as the table has them; decoded when the file is opened
}

// frame is a piece of the run of stored bytes.
type frame struct {
	offset   int64 // from the start of the first frame
	packed   int64 // its length in the pack
	start    int64 // in the run
	length   int64 // once inflated
	checksum uint32
}

// FrameError reports a frame that cannot be read. It costs the bytes that it held, and no others.
type FrameError struct {
	Frame int // from 1
	Cause error
}

func (e *FrameError) Error() string { return e.In(text.English) }

// In words the error in a language.
func (e *FrameError) In(l text.Lang) string {
	return worded.Sprintf(l, text.FrameDamaged, e.Frame, e.Cause)
}

var errChecksum = worded.New(text.WrongChecksum)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// decoder never inflates past the capacity of the buffer that it is given.
var decoder = sync.OnceValue(func() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) // the option is valid
	return d
})

// slack lets the decoder copy in wide steps that overshoot, which makes it twice as fast.
const slack = 64

func newBuffer(length int64) []byte { return make([]byte, length, length+slack) }

// inflate gives exactly as many bytes as a buffer from newBuffer is long, or an error.
func inflate(packed, buffer []byte) ([]byte, error) {
	data, err := decoder().DecodeAll(packed, buffer[:0:len(buffer)+slack])
	if err == nil && len(data) != len(buffer) {
		err = worded.New(text.WrongLength)
	}
	return data, err
}

// label says where a copy of the table stands. A pack has one at its start and one at its end, each beside a copy of its
// own. The frames lie between the two copies, so that damage to one end does not cost the table.
type label struct {
	Magic   [len(magic)]byte
	Version uint32
	Offset  int64
	Packed  int64
	Length  int64    // once inflated
	Digest  [16]byte // the start of the SHA-256 of the packed table
	// Checksum is of the fields above.
	Checksum uint32
}

var labelBytes = int64(binary.Size(label{}))

func (l label) encode() []byte {
	copy(l.Magic[:], magic)
	l.Version = version
	data, _ := binary.Append(nil, binary.LittleEndian, l) // all its fields have a fixed size
	fields := data[:len(data)-crc32.Size]
	return binary.LittleEndian.AppendUint32(fields, checksum(fields))
}

func decodeLabel(data []byte) (label, error) {
	var l label
	_, err := binary.Decode(data, binary.LittleEndian, &l)
	switch {
	case err != nil || string(l.Magic[:]) != magic:
		return l, worded.New(text.NotAPack)
	case l.Checksum != checksum(data[:len(data)-crc32.Size]):
		return l, errChecksum
	case l.Version != version:
		return l, worded.New(text.PackVersion, l.Version, version)
	}
	return l, nil
}
