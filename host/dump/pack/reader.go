package pack

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash/crc32"
	"io"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Reader reads a pack. It is safe for concurrent use.
type Reader struct {
	from   io.ReaderAt
	size   int64
	table  *table
	frames *frameCache
}

// decoded has the tables that were read last, by their pack's name, so that a family's members do not each decode theirs.
// It is long enough that in a pass over all sessions only a small family's table is let go before its next member comes.
var decoded, _ = lru.New[string, *table](1024) // fails only for a size below 1

// NewReader reads the table of a pack of that size, from whichever copy is whole.
// name tells the pack from others. It is "" for a draft, whose table is not kept.
func NewReader(name string, from io.ReaderAt, size int64) (*Reader, error) {
	r := &Reader{from: from, size: size}
	known, _ := decoded.Get(name)
	var err error
	for _, labelAt := range r.labelOffsets() {
		r.table, err = r.tableAt(labelAt, known)
		if err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if name != "" {
		decoded.Add(name, r.table)
	}
	r.frames = newFrameCache(io.NewSectionReader(from, r.table.framesStart, size), readerFrames)
	return r, nil
}

func (r *Reader) labelOffsets() []int64 { return []int64{0, max(r.size-labelBytes, 0)} }

func (r *Reader) tableAt(labelAt int64, known *table) (*table, error) {
	l, err := r.labelAt(labelAt)
	if err != nil {
		return nil, err
	}
	if known != nil && known.digest == l.Digest {
		return known, nil
	}
	packed, err := r.packedTable(l)
	if err != nil {
		return nil, err
	}
	data, err := inflate(packed, newBuffer(l.Length))
	if err != nil {
		return nil, err
	}
	t, err := decodeTable(data)
	if err != nil {
		return nil, err
	}
	t.digest = l.Digest
	t.framesStart = labelBytes + l.Packed
	return t, nil
}

func (r *Reader) labelAt(offset int64) (label, error) {
	data := make([]byte, labelBytes)
	_, err := r.from.ReadAt(data, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return label{}, err
	}
	return decodeLabel(data)
}

func (r *Reader) packedTable(l label) ([]byte, error) {
	inPack := l.Offset >= 0 && l.Packed >= 0 && l.Packed <= r.size-l.Offset
	if !inPack || l.Length < 0 || l.Length > mostTableBytes {
		return nil, worded.New(text.PackCutShort)
	}
	packed := make([]byte, l.Packed)
	_, err := r.from.ReadAt(packed, l.Offset)
	if err != nil {
		return nil, err
	}
	if digestOf(packed) != l.Digest {
		return nil, errChecksum
	}
	return packed, nil
}

func digestOf(packedTable []byte) [16]byte {
	sum := sha256.Sum256(packedTable)
	return [16]byte(sum[:])
}

// Members lists the sessions in the pack. The caller must not change it.
func (r *Reader) Members() []Member { return r.table.members }

// Member finds a session.
func (r *Reader) Member(id string) (Member, bool) {
	i, found := r.table.byID[id]
	if !found {
		return Member{}, false
	}
	return r.table.members[i], true
}

// TableDamage names each copy of the table that cannot be read. Nothing is lost while one can.
func (r *Reader) TableDamage() (damage []error) {
	for i, offset := range r.labelOffsets() {
		l, err := r.labelAt(offset)
		if err == nil {
			_, err = r.packedTable(l)
		}
		if err != nil {
			damage = append(damage, worded.New(text.PackTableCopyDamaged, i+1, err))
		}
	}
	return damage
}

// Content is the bytes of one file. It is safe for concurrent use.
type Content struct {
	pack    *Reader
	file    File
	extents []extent
	lost    func(*FrameError)
}

// Open prepares to read a file of one of the pack's members.
// The bytes of a damaged frame read as zeros, and lost is told of it, perhaps often and from several goroutines.
func (r *Reader) Open(file File, lost func(*FrameError)) (*Content, error) {
	extents, err := r.table.extentsOf(file)
	if err != nil {
		return nil, err
	}
	return &Content{r, file, extents, lost}, nil
}

// ReadAt is that of io.ReaderAt.
func (c *Content) ReadAt(into []byte, offset int64) (read int, err error) {
	for i := extentAt(c.extents, offset); read < len(into); i++ {
		if i == len(c.extents) {
			return read, io.EOF
		}
		e := c.extents[i]
		skipped := offset + int64(read) - e.start
		length := int(min(e.length-skipped, int64(len(into)-read)))
		err := c.readStored(into[read:read+length], e.stored+skipped)
		if err != nil {
			return read, err
		}
		read += length
	}
	return read, nil
}

func (c *Content) readStored(into []byte, stored int64) error {
	frames := c.pack.table.frames
	for i := frameAt(frames, stored); len(into) > 0; i++ {
		skipped := stored - frames[i].start
		piece := into[:min(frames[i].length-skipped, int64(len(into)))]
		err := c.pack.frames.use(i, frames[i], func(data []byte) { copy(piece, data[skipped:]) })
		damage, damaged := errors.AsType[*FrameError](err)
		if damaged {
			clear(piece)
			c.lost(damage)
		} else if err != nil {
			return err
		}
		into = into[len(piece):]
		stored += int64(len(piece))
	}
	return nil
}

// Checksum is what a File's is, for the first size bytes of data.
func Checksum(ctx context.Context, data io.ReaderAt, size int64) (sum uint32, err error) {
	buffer := make([]byte, min(size, frameBytes))
	for offset := int64(0); offset < size; offset += int64(len(buffer)) {
		buffer = buffer[:min(int64(len(buffer)), size-offset)]
		_, err = data.ReadAt(buffer, offset)
		err = errors.Join(err, ctx.Err())
		if err != nil {
			return 0, err
		}
		sum = crc32.Update(sum, castagnoli, buffer)
	}
	return sum, nil
}

// Check reads every file back, and fails unless each is what was written.
func (r *Reader) Check(ctx context.Context) error {
	err := errors.Join(r.TableDamage()...)
	if err != nil {
		return err
	}
	for _, member := range r.Members() {
		for _, file := range member.Files {
			content, err := r.Open(file, func(*FrameError) {}) // the zeros in its place do not match
			if err != nil {
				return err
			}
			sum, err := Checksum(ctx, content, file.Size)
			if err != nil {
				return err
			}
			if sum != file.Checksum {
				return worded.New(text.PackReadsBackWrong, file.Name, member.ID)
			}
		}
	}
	return nil
}
