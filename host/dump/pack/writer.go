package pack

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Source is a file to be packed.
type Source struct {
	Name     string
	Size     int64
	Modified time.Time
	Data     io.ReaderAt
}

// Writer writes a pack. One goroutine uses it at a time, and it is of no use after an error.
type Writer struct {
	history history
	members []Member
	block   []byte
	// matchEnd is where in the history the last block's match ended, if it ran to the end of the block; else 0.
	matchEnd int64
}

// NewWriter starts a pack in an empty file. expectedBytes is about how much will be added.
func NewWriter(to Draft, expectedBytes int64) *Writer {
	const blockBytes = 64 << 10
	return &Writer{
		history: history{run: newRun(to), anchors: newAnchors(expectedBytes)},
		block:   make([]byte, blockBytes),
	}
}

// Add stores one session. A later file refers to an earlier one for what both hold, so those that are read first
// should come first. advance is told of each piece of the sources that is done.
func (w *Writer) Add(ctx context.Context, id string, calls int, sources []Source, advance func(bytes int64)) error {
	member := Member{ID: id, Calls: calls}
	storedBefore := w.history.run.length()
	for _, source := range sources {
		file, err := w.addFile(ctx, source, advance)
		if err != nil {
			return err
		}
		member.Files = append(member.Files, file)
	}
	member.Share = w.history.run.length() - storedBefore // Close scales it
	w.members = append(w.members, member)
	return nil
}

// MarkDamaged says of the session that was added last that its sources had zeros in place of lost bytes.
func (w *Writer) MarkDamaged() { w.members[len(w.members)-1].Damaged = true }

func (w *Writer) addFile(ctx context.Context, source Source, advance func(int64)) (File, error) {
	file := File{Name: source.Name, Size: source.Size, Modified: source.Modified}
	start := w.history.length()
	w.history.credit = firstFarFrames * bytesPerFarFrame
	w.matchEnd = 0
	for offset := int64(0); offset < source.Size; offset += int64(len(w.block)) {
		block := w.block[:min(int64(len(w.block)), source.Size-offset)]
		_, err := source.Data.ReadAt(block, offset)
		err = errors.Join(err, ctx.Err())
		if err != nil {
			return file, err
		}
		file.Checksum = crc32.Update(file.Checksum, castagnoli, block)
		err = w.addBlock(block)
		if err != nil {
			return file, err
		}
		advance(int64(len(block)))
	}
	file.extents = encodeExtents(w.history.between(start, w.history.length()))
	return file, nil
}

// match is a stretch of a block that the history has.
type match struct {
	from, to int   // in the block
	position int64 // in the history
}

func (w *Writer) addBlock(block []byte) error {
	next, err := w.continuedMatch(block)
	for err == nil {
		err = w.take(block, next)
		block = block[next.to:]
		if err != nil || len(block) == 0 {
			break
		}
		next, err = w.firstMatch(block)
	}
	return err
}

func (w *Writer) continuedMatch(block []byte) (match, error) {
	if w.matchEnd == 0 {
		return match{}, nil
	}
	length, err := w.history.matchForward(w.matchEnd, block)
	return match{to: length, position: w.matchEnd}, err
}

// firstMatch notes the anchors of a block up to its first match. Without one it gives an empty match at the end.
func (w *Writer) firstMatch(block []byte) (match, error) {
	h := &w.history
	known := h.length()
	var hash uint64
	for at := 0; ; {
		var found bool
		at, hash, found = nextAnchor(block, at, hash)
		if !found {
			return match{from: len(block), to: len(block)}, nil
		}
		slot := h.anchors.slot(hash)
		if slot.hash == hash && slot.position < known {
			m, err := w.grow(block, at, slot.position)
			if err != nil || m.to-m.from >= shortestMatch {
				return m, err
			}
		}
		*slot = anchor{hash, known + int64(at)}
	}
}

// grow finds how far a block and the history agree on both sides of an anchor.
func (w *Writer) grow(block []byte, at int, position int64) (match, error) {
	before, beforeErr := w.history.matchBackward(position, block[:at])
	after, afterErr := w.history.matchForward(position, block[at:])
	return match{at - before, at + after, position - int64(before)}, errors.Join(beforeErr, afterErr)
}

// take stores what a block has before a match, and refers to the history for the match.
func (w *Writer) take(block []byte, m match) error {
	h := &w.history
	h.add(h.run.length(), int64(m.from))
	err := h.run.append(block[:m.from])
	w.matchEnd = m.position + int64(m.to-m.from)
	for _, e := range h.between(m.position, w.matchEnd) {
		h.add(e.stored, e.length)
	}
	return err
}

// Close writes the rest, and returns the pack's size. It does not sync or close the file.
func (w *Writer) Close() (size int64, err error) {
	r := w.history.run
	err = r.endFrame()
	if err != nil {
		return 0, err
	}
	encode := func() (plain, packed []byte) {
		plain = (&table{frames: r.frames, members: w.members}).encode()
		return plain, r.encoder.EncodeAll(plain, nil)
	}
	_, packed := encode()
	w.shareOut(r.offset, 2*(labelBytes+int64(len(packed))))
	plain, packed := encode()
	if len(plain) > mostTableBytes {
		return 0, worded.New(text.PackTooLarge)
	}

	first := label{Offset: labelBytes, Packed: int64(len(packed)), Length: int64(len(plain)), Digest: digestOf(packed)}
	head := append(first.encode(), packed...)
	second := first
	second.Offset = int64(len(head)) + r.offset
	tail := slices.Concat(packed, second.encode())
	err = r.moveBy(int64(len(head)))
	if err != nil {
		return 0, err
	}
	_, headErr := r.to.WriteAt(head, 0)
	_, tailErr := r.to.WriteAt(tail, second.Offset)
	return second.Offset + int64(len(tail)), errors.Join(headErr, tailErr)
}

// shareOut divides the frames among the members by what each added to the run, and the rest evenly.
func (w *Writer) shareOut(packedBytes, otherBytes int64) {
	packedShare := float64(packedBytes) / float64(max(w.history.run.length(), 1))
	for i := range w.members {
		member := &w.members[i]
		member.Share = int64(float64(member.Share)*packedShare) + otherBytes/int64(len(w.members))
	}
}
