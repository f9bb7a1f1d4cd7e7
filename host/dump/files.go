package dump

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// sessionFiles opens a session's files, whether they are plain or in a pack. Every reader goes through it.
// It is safe for concurrent use.
type sessionFiles struct {
	dir      string
	onDamage func(api.Damage) // told of each damaged frame that a read comes upon

	mu     sync.Mutex
	packed *packedSession // nil unless the session has a ticket
	opened []*os.File
}

// ignoreDamage is for a reader that leaves the telling to whoever opens the session.
func ignoreDamage(api.Damage) {}

func openSessionFiles(dir string, onDamage func(api.Damage)) *sessionFiles {
	return &sessionFiles{dir: dir, onDamage: onDamage, packed: openPacked(dir)}
}

func (s *sessionFiles) open(name string) (file, error) {
	plain, err := openPlain(filepath.Join(s.dir, name))
	if err != nil {
		return file{}, err
	}
	s.mu.Lock()
	if plain.exists() {
		s.opened = append(s.opened, plain.plain)
	} else if s.packed == nil {
		s.packed = openPacked(s.dir) // it may have been packed just now
	}
	packed := s.packed
	s.mu.Unlock()
	if packed == nil {
		return plain, nil
	}
	return packed.open(name, plain, s.onDamage)
}

func (s *sessionFiles) has(name string) bool {
	if !isMissing(filepath.Join(s.dir, name)) {
		return true
	}
	packed := s.inPack()
	if packed == nil {
		return false
	}
	_, found := packed.member.File(name)
	return found
}

func (s *sessionFiles) inPack() *packedSession {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.packed
}

// release closes one file ahead of the others.
func (s *sessionFiles) release(f file) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opened = slices.DeleteFunc(s.opened, func(opened *os.File) bool { return opened == f.plain })
	_ = f.plain.Close() // only read from, and nil for one that is not there
}

func (s *sessionFiles) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.opened {
		_ = f.Close() // only read from
	}
	if s.packed != nil {
		s.packed.close()
	}
}

// file is one of a session's files as it was when opened. One that is not there yet is empty.
type file struct {
	io.ReaderAt
	size     int64
	modified time.Time
	plain    *os.File    // nil if none of it is in a plain file
	outline  *outline    // nil unless it is a packed file of objects that has one
	filling  io.ReaderAt // the filling's file of the same kind, if there is one
}

func openPlain(path string) (file, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|appendlog.QuickOpen, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return file{}, nil
	} else if err != nil {
		return file{}, err
	}
	info, err := f.Stat()
	if err != nil {
		return file{}, errors.Join(err, f.Close())
	}
	paged := &pagedFile{from: f, size: info.Size()}
	return file{ReaderAt: paged, plain: f, size: info.Size(), modified: info.ModTime()}, nil
}

func (f file) exists() bool { return f.ReaderAt != nil }

func (f file) hasGrown() bool {
	now, err := f.plain.Stat()
	return err == nil && now.Size() > f.size
}

func (f file) read(at span) (string, error) {
	source := f.ReaderAt
	if at.inFilling {
		source = f.filling
	}
	if source == nil {
		return "", fs.ErrNotExist
	}
	buffer := make([]byte, at.length)
	_, err := source.ReadAt(buffer, at.offset)
	return rawjson.View(buffer), err
}

// tail is the last few bytes before offset.
func (f file) tail(offset int64) string {
	length := min(offset, 64)
	text, _ := f.read(span{offset: offset - length, length: int32(length)})
	return text
}

// fileState tells whether a file has changed. It is zero for one that is not there.
type fileState struct {
	size     int64
	modified int64
}

func stateOf(path string) fileState {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}
	}
	return fileState{info.Size(), info.ModTime().UnixNano()}
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
