package pack

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// How many inflated frames are kept. A file may switch often between the frames that the writer had at hand, so a reader
// keeps at least as many, for each of two goroutines. Otherwise it would inflate them again and again.
const (
	writerFrames = 6
	readerFrames = 16
)

// frameCache inflates frames, and keeps the last few. It is safe for concurrent use.
type frameCache struct {
	from io.ReaderAt

	mu    sync.Mutex
	kept  *simplelru.LRU[int, []byte]
	spare [][]byte // buffers of frames that were let go, since fresh memory costs as much as inflating does
}

func newFrameCache(from io.ReaderAt, size int) *frameCache {
	c := &frameCache{from: from}
	c.kept, _ = simplelru.NewLRU(size, func(_ int, data []byte) { // fails only for a size below 1
		c.spare = append(c.spare, data)
	})
	return c
}

// use passes a frame's bytes to work, which must be quick and must not keep them.
// A frame that is damaged gives a *FrameError, and any other error is the file system's.
func (c *frameCache) use(number int, f frame, work func(data []byte)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, kept := c.kept.Get(number)
	if !kept {
		buffer := c.buffer(f.length)
		c.mu.Unlock() // others may read, and inflate, meanwhile
		var err error
		data, err = c.load(number, f, buffer)
		c.mu.Lock()
		if err != nil {
			return err
		}
		c.kept.Add(number, data)
	}
	work(data)
	return nil
}

func (c *frameCache) holds(number int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kept.Contains(number)
}

// keep adds a frame that has just been written.
func (c *frameCache) keep(number int, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	buffer := c.buffer(int64(len(data)))
	copy(buffer, data)
	c.kept.Add(number, buffer)
}

func (c *frameCache) buffer(length int64) []byte {
	if last := len(c.spare) - 1; last >= 0 {
		spare := c.spare[last]
		c.spare = c.spare[:last]
		if int64(cap(spare)) >= length+slack {
			return spare[:length]
		}
	}
	return newBuffer(length)
}

var packedBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (c *frameCache) load(number int, f frame, buffer []byte) ([]byte, error) {
	scratch, _ := packedBuffers.Get().(*[]byte)
	defer packedBuffers.Put(scratch)
	*scratch = slices.Grow((*scratch)[:0], int(f.packed))
	packed := (*scratch)[:f.packed]
	_, err := c.from.ReadAt(packed, f.offset)
	if err != nil && !errors.Is(err, io.EOF) { // a pack that is cut short fails the checksum
		return nil, err
	}
	if checksum(packed) != f.checksum {
		return nil, &FrameError{number + 1, errChecksum}
	}
	data, err := inflate(packed, buffer)
	if err != nil {
		return nil, &FrameError{number + 1, err}
	}
	return data, nil
}
