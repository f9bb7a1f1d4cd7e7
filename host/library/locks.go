package library

import "sync"

// sessionLocks has a lock for each session, so that waiting for one session delays no other. The zero value is ready.
type sessionLocks struct {
	mu   sync.Mutex
	held map[string]chan struct{} // by id; closed on unlocking
}

func (s *sessionLocks) lock(id string) (unlock func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.held[id] != nil {
		released := s.held[id]
		s.mu.Unlock()
		<-released
		s.mu.Lock()
	}
	if s.held == nil {
		s.held = map[string]chan struct{}{}
	}
	s.held[id] = make(chan struct{})
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		close(s.held[id])
		delete(s.held, id)
	}
}
