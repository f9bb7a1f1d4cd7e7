package dump

import (
	"io"
	"sync/atomic"
)

// A system call costs as much as reading some thousands of bytes, so short lines are read with their neighbours.
const (
	pageBytes = 16 << 10
	shortRead = 512
	keptPages = 16
)

// pagedFile keeps the pages of its last short reads. It is safe for concurrent use.
type pagedFile struct {
	from io.ReaderAt
	size int64 // when it was opened; a file only grows, so what is below this does not change
	kept [keptPages]atomic.Pointer[page]
}

type page struct {
	start int64
	data  []byte
}

func (f *pagedFile) ReadAt(into []byte, offset int64) (int, error) {
	start := offset - offset%pageBytes
	end := min(start+pageBytes, f.size)
	if len(into) > shortRead || offset < 0 || offset+int64(len(into)) > end {
		return f.from.ReadAt(into, offset)
	}
	slot := &f.kept[start/pageBytes%keptPages]
	p := slot.Load()
	switch {
	case p == nil || p.start != start: // a page that is wanted only once, as by each append, is not worth reading
		slot.Store(&page{start: start})
		return f.from.ReadAt(into, offset)
	case p.data == nil:
		p = &page{start, make([]byte, end-start)}
		_, err := f.from.ReadAt(p.data, start)
		if err != nil {
			return 0, err
		}
		slot.Store(p)
	}
	return copy(into, p.data[offset-start:]), nil
}
