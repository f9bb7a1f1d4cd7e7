package session

import (
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/vendors"
)

// A plugin's route can answer a call by making another, to a real provider. Both are captured, with the same reply
// and usage, but only the second reached a model.

// mostApart is how many calls may start between the two, such as titles and other sessions' in the global dump.
const mostApart = 64

// recordedForwarder is the position of the call that is recorded to have made the one at i, or -1.
func recordedForwarder(calls []*dump.Call, i int) int {
	for n := i - 1; calls[i].ForwardedBy != "" && n >= max(i-mostApart, 0); n-- {
		if calls[n].ID == calls[i].ForwardedBy {
			return n
		}
	}
	return -1
}

// Forwards maps the position of each call that was only passed on to that of the last call made for it.
func (s *Session) Forwards() map[int]int {
	forwards := map[int]int{}
	for i := range s.Calls {
		if outer := recordedForwarder(s.Calls, i); outer >= 0 {
			forwards[outer] = i
		} else if outer, inner, found := s.inferForward(i); found {
			forwards[outer] = inner
		}
	}
	return forwards
}

// inferForward pairs the call at position i with one just before it, in a dump that lacks the fact.
func (s *Session) inferForward(i int) (outer, inner int, found bool) {
	const lookBack = 3 // a title call, and its own forward, may come between
	later := s.Calls[i]
	if later.Turn > 0 || !later.Answered() {
		return 0, 0, false
	}
	for n := i - 1; n >= max(i-lookBack, 0); n-- {
		earlier := s.Calls[n]
		if earlier.Purpose != later.Purpose {
			continue
		}
		if !earlier.Answered() || earlier.Provider == later.Provider && earlier.Model == later.Model || !s.echo(n, i) {
			break
		}
		// The hook sees the inner call first if the route makes it without a pause.
		earlierIsVendor := vendors.Operator(earlier.Provider) != vendors.Unknown
		if earlierIsVendor && vendors.Operator(later.Provider) == vendors.Unknown {
			return i, n, true
		}
		return n, i, true
	}
	return 0, 0, false
}

// echo reports whether two answered calls ran at the same time, and gave the same reply and usage.
func (s *Session) echo(earlier, later int) bool {
	key := pair{earlier, later}
	if echoes, known := s.memo.forwards.get(key); known {
		return echoes
	}
	first, firstErr := s.Response(s.Calls[earlier])
	second, secondErr := s.Response(s.Calls[later])
	firstEnd := s.Calls[earlier].At.Add(time.Duration(first.Ms * float64(time.Millisecond)))
	echoes := firstErr == nil && secondErr == nil && s.Calls[later].At.Before(firstEnd) &&
		first.Blocks == second.Blocks && first.Usage == second.Usage
	s.memo.forwards.set(key, echoes)
	return echoes
}
