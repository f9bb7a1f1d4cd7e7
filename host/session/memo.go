package session

import "sync"

// memo keeps what took reading to find out, for as long as a session's files only grow.
type memo struct {
	gists    gists
	changes  table[pair, Change]
	forwards table[pair, bool]
}

func newMemo(rewrites int) *memo {
	m := new(memo)
	m.gists.room = rewrites
	m.changes.room = rewrites
	return m
}

// pair is the positions of two calls.
type pair struct{ earlier, later int }

// table is a map that is safe for concurrent use. The zero value is ready.
// Most keys are written once and read twice, for which a sync.Map takes several times as long.
type table[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
	room   int // that values starts with
}

func (t *table[K, V]) get(key K) (value V, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, known = t.values[key]
	return value, known
}

func (t *table[K, V]) set(key K, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil {
		t.values = make(map[K]V, t.room)
	}
	t.values[key] = value
}
