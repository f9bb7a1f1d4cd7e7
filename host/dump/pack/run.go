package pack

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Draft is the file that a pack is written to. The writer reads back what it has written, to compare it with what comes.
type Draft interface {
	io.ReaderAt
	io.WriterAt
}

// Memory is a Draft for a pack that is never saved.
type Memory struct{ data []byte }

// ReadAt is that of io.ReaderAt.
func (m *Memory) ReadAt(into []byte, offset int64) (int, error) {
	return bytes.NewReader(m.data).ReadAt(into, offset)
}

// WriteAt is that of io.WriterAt.
func (m *Memory) WriteAt(data []byte, offset int64) (int, error) {
	missing := max(int(offset)+len(data)-len(m.data), 0)
	m.data = append(m.data, make([]byte, missing)...)
	return copy(m.data[offset:], data), nil
}

// run writes the stored bytes, frame by frame, and reads them back.
type run struct {
	to      Draft
	encoder *zstd.Encoder
	frames  []frame
	cache   *frameCache
	open    []byte // the next frame, not yet full
	packed  []byte // a buffer
	offset  int64  // of the next frame
}

func newRun(to Draft) *run {
	encoder, _ := zstd.NewWriter(nil, // the options are valid
		zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
		zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(1<<20),
		zstd.WithEncoderCRC(false), // the table has one for each frame
	)
	return &run{to: to, encoder: encoder, cache: newFrameCache(to, writerFrames)}
}

func (r *run) length() int64 { return runLength(r.frames) + int64(len(r.open)) }

func (r *run) append(data []byte) error {
	for len(data) > 0 {
		fits := min(len(data), frameBytes-len(r.open))
		r.open = append(r.open, data[:fits]...)
		data = data[fits:]
		if len(r.open) < frameBytes {
			break
		}
		err := r.endFrame()
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) endFrame() error {
	if len(r.open) == 0 {
		return nil
	}
	r.packed = r.encoder.EncodeAll(r.open, r.packed[:0])
	_, err := r.to.WriteAt(r.packed, r.offset)
	if err != nil {
		return err
	}
	r.cache.keep(len(r.frames), r.open)
	r.frames = append(r.frames, frame{
		offset:   r.offset,
		packed:   int64(len(r.packed)),
		start:    runLength(r.frames),
		length:   int64(len(r.open)),
		checksum: checksum(r.packed),
	})
	r.offset += int64(len(r.packed))
	r.open = r.open[:0]
	return nil
}

// atHand reports whether reading a position takes no inflating.
func (r *run) atHand(stored int64) bool {
	i := frameAt(r.frames, stored)
	return i == len(r.frames) || r.cache.holds(i)
}

// frameOf gives the frame that holds a position, and where that frame starts. It is valid until the run is next used.
func (r *run) frameOf(stored int64) (data []byte, start int64, err error) {
	i := frameAt(r.frames, stored)
	if i == len(r.frames) {
		return r.open, runLength(r.frames), nil
	}
	err = r.cache.use(i, r.frames[i], func(kept []byte) { data = kept }) // safe, since only one goroutine writes
	return data, r.frames[i].start, err
}

// moveBy moves all frames towards the end of the draft, to make room before them. Nothing can be read back after that.
func (r *run) moveBy(distance int64) error {
	buffer := make([]byte, min(r.offset, 1<<20))
	for end := r.offset; end > 0; end -= int64(len(buffer)) {
		buffer = buffer[:min(int64(len(buffer)), end)]
		start := end - int64(len(buffer))
		_, err := r.to.ReadAt(buffer, start)
		if err != nil {
			return err
		}
		_, err = r.to.WriteAt(buffer, start+distance)
		if err != nil {
			return err
		}
	}
	return nil
}
