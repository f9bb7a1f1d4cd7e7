// Package library is the one cache of open sessions, with their ledgers and their lineage, and of the list of all.
package library

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
)

const (
	mostOpen = 32 // of the sessions that are written to, and as many of those that are only read
	idleTime = 2 * time.Minute
)

// Library is safe for concurrent use. No lock that two sessions share is held while a dump is read or written.
type Library struct {
	Settings *settings.Settings

	lineage  lineage.Cache
	deleting sessionLocks // held until a deleted dump has its mark

	mu      sync.Mutex
	current *shelf
	earlier map[string]dump.Store // of former roots, kept since a store lists faster the second time
	sweeper *time.Timer           // nil while nothing is open
}

// shelf is all that is known of one dump root. Library.mu guards all but root and store, which never change.
type shelf struct {
	root  string
	store dump.Store

	// The open sessions, by id. They are kept apart so that no amount of reading pushes out one that is captured.
	written, read *simplelru.LRU[string, *cached]

	changes   changes
	rows      map[string]*row // by id, as of the last overview
	sizes     *sizes
	parents   *parents
	relatives map[string]*relative // by id
}

type cached struct {
	index  *dump.Index
	usedAt time.Time // guarded by Library.mu

	mu      sync.Mutex
	builder session.Builder

	book ledger.Book
}

func (c *cached) open() (*session.Session, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, err := c.index.Open()
	if err != nil {
		return nil, err
	}
	return c.builder.Build(d), nil
}

// New returns the library that s points to.
func New(s *settings.Settings) *Library {
	return &Library{Settings: s, earlier: map[string]dump.Store{}}
}

func newOpenList() *simplelru.LRU[string, *cached] {
	list, _ := simplelru.NewLRU[string, *cached](mostOpen, nil) // fails only for a size below 1
	return list
}

// shelf is that of the dump root that the settings name now.
func (l *Library) shelf() *shelf {
	root, _ := l.Settings.Root() // overview and outline report a broken config.json
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current == nil || l.current.root != root {
		l.current = &shelf{root: root, store: dump.InFolder(root), written: newOpenList(), read: newOpenList()}
	}
	return l.current
}

// Store is the store at the dump root that the settings name now.
func (l *Library) Store() dump.Store { return l.shelf().store }

// Open reads a session up to now. An unknown one is empty. The caller closes it.
func (l *Library) Open(id string) (*session.Session, error) {
	s, err := l.keep(id, false)
	if err != nil {
		return nil, err
	}
	return s.open()
}

// Ledger accounts for the calls of a session that Open gave, at today's prices.
func (l *Library) Ledger(s *session.Session) *ledger.Ledger {
	book := new(ledger.Book)
	if open, err := l.keep(s.ID, false); err == nil {
		book = &open.book
	}
	return book.Account(s, l, prices.Load(l.Settings))
}

// Index is the index of a session, for one who writes to it. Its readers share it.
func (l *Library) Index(id string) (*dump.Index, error) {
	s, err := l.keep(id, true)
	if err != nil {
		return nil, err
	}
	return s.index, nil
}

// keep finds a session among the open ones, or adds it to them.
func (l *Library) keep(id string, toWrite bool) (*cached, error) {
	sh := l.shelf()
	s, err := l.borrow(sh, id)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if open := sh.peek(id); open != nil { // another request may have added it meanwhile
		s = open
	}
	if toWrite {
		sh.changes.note(id)
	}
	if toWrite || sh.written.Contains(id) {
		sh.read.Remove(id)
		sh.written.Add(id, s)
	} else {
		sh.read.Add(id, s)
	}
	s.usedAt = time.Now()
	if l.sweeper == nil {
		l.sweeper = time.AfterFunc(idleTime, l.evictIdle)
	}
	return s, nil
}

// borrow is keep for a pass over many sessions: one that is not open stays out of the cache.
func (l *Library) borrow(sh *shelf, id string) (*cached, error) {
	l.mu.Lock()
	open := sh.peek(id)
	l.mu.Unlock()
	if open != nil {
		return open, nil
	}
	index, err := sh.store.Index(id)
	if err != nil {
		return nil, err
	}
	return &cached{index: index}, nil
}

func (sh *shelf) peek(id string) *cached {
	s, isWritten := sh.written.Peek(id)
	if !isWritten {
		s, _ = sh.read.Peek(id)
	}
	return s
}

func (l *Library) evictIdle() {
	l.mu.Lock()
	defer l.mu.Unlock()
	sh := l.current
	next := min(dropIdle(sh.written), dropIdle(sh.read))
	if sh.written.Len()+sh.read.Len() > 0 {
		l.sweeper.Reset(next)
		return
	}
	l.sweeper = nil
	sh.parents = nil
	sh.relatives = nil
	// An idle process never collects by itself. It takes two passes, since a pool keeps its buffers through the first.
	go runtime.GC()
	time.AfterFunc(time.Second, debug.FreeOSMemory)
}

// dropIdle removes the idle sessions of a list, and tells how long it is until the next one can be idle.
func dropIdle(list *simplelru.LRU[string, *cached]) time.Duration {
	for list.Len() > 0 {
		_, oldest, _ := list.GetOldest()
		left := idleTime - time.Since(oldest.usedAt)
		if left > 0 {
			return left
		}
		list.RemoveOldest()
	}
	return idleTime
}
