package dump

import (
	"context"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Why a store refuses an id.
var (
	ErrInvalidID = worded.New(text.BadID)
	ErrNotFound  = worded.New(text.NotFound)
	ErrRecent    = worded.New(text.WrittenSince)
	ErrNotPacked = worded.New(text.NotPacked)
	ErrTaken     = worded.New(text.DumpTaken)
)

// Store keeps the dumps of many sessions, each under an id. No other package knows how they lie on disk.
// It is safe for concurrent use.
type Store interface {
	// Index prepares to read or write a session, which need not exist yet. It reads nothing.
	Index(id string) (*Index, error)
	// Meta is what was saved of a session's title, workspace and parent. It is empty if nothing can be read.
	Meta(id string) api.Meta
	// Metas is Meta of every session that has one, by id. It reads no dump.
	Metas() (map[string]api.Meta, error)

	// List sums up every dump, in the order of their ids.
	List() ([]Summary, error)
	// Stamps is List without reading any dump, and Stamp the same for one.
	Stamps() ([]Stamp, error)
	Stamp(id string) (stamp Stamp, exists bool)
	// Recent gives ids without reading any dump, the one with the latest call first.
	Recent() ([]string, error)
	// Holds tells a dump among Recent's ids from another program's folder that has a file of the same name.
	Holds(id string) bool
	// Place is the folder to show to a person who wants to see a dump's files.
	Place(id string) (string, error)
	// Owns reports whether a file is part of a dump, whatever name or link it was reached by.
	Owns(file fs.FileInfo) bool

	// Delete removes a dump for good. It refuses one with a call after unlessAfter, if that is not zero.
	// What a packed dump had in its pack goes with the next FinishDeletes.
	Delete(id string, unlessAfter time.Time) error
	// FinishDeletes takes out of the packs what has been deleted, unpacked or moved, once for any number of dumps.
	// It also removes what a host that was killed in the middle of such work left behind.
	FinishDeletes() error
	// MoveTo gives a dump to another store, unpacked. If that one has the id, it gives ErrTaken.
	MoveTo(id string, to Store) error

	// Pack compresses dumps together with their relatives. It passes over one that is packed, gets a call meanwhile,
	// or has a call after unlessAfter, if that is not zero. The error joins those of the families that failed.
	Pack(ctx context.Context, ids []string, unlessAfter time.Time, progress Progress) (packed []string, err error)
	// PackedSize estimates from a sample what plain dumps would take once packed. It writes nothing.
	PackedSize(ctx context.Context, ids []string) (int64, error)
	// Unpack gives a packed dump its plain files back, and names what the pack had lost of them.
	// For a plain one it gives ErrNotPacked.
	Unpack(ctx context.Context, id string) ([]api.Damage, error)
}

// Progress is told how many bytes of some work are done.
type Progress func(done, total int64)

// Summary is what a list shows of a dump.
type Summary struct {
	ID       string
	Bytes    int64
	Requests int
	Written  time.Time // when its last call was stored
	Changed  time.Time // when any of it last changed, its title too
	Packed   bool
}

// folderStore is a dump root of format 1, with a folder for each session.
type folderStore struct {
	root string

	mu     sync.Mutex
	listed map[string]*listing  // by id, as of the last List
	metas  map[string]savedMeta // by id, as of the last Metas
}

// InFolder returns the store whose dumps are under root.
func InFolder(root string) Store { return &folderStore{root: root} }

func (s *folderStore) dir(id string) string { return filepath.Join(s.root, id) }

func (s *folderStore) Index(id string) (*Index, error) {
	if !api.ValidID(id) {
		return nil, ErrInvalidID
	}
	return NewIndex(s.dir(id)), nil
}

func (s *folderStore) Meta(id string) (meta api.Meta) {
	if api.ValidID(id) {
		_ = jsonfile.Read(filepath.Join(s.dir(id), metaFile), &meta) // the dump reads the same without a title
	}
	return meta
}
