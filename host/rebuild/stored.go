package rebuild

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
)

// storedCalls tells which logged calls a dump has.
//
// A call is known by the id of its reply. Failed calls, titles, summaries and older dumps have none. They are known
// by when they began: capture and the log read one clock, and a session makes one call of a purpose at a time.
// Their requests would not do, since a retry repeats one and a plugin may have changed what was captured.
type storedCalls struct {
	replies map[string]bool
	unnamed []*dump.Call // those without a reply id, oldest first
	claimed map[*dump.Call]bool
}

// readStored indexes a dump's calls. Call it after DSH has read the log: capture stores a call as it begins,
// so by then the dump has every captured call that the log tells of.
func readStored(index *dump.Index) (*storedCalls, error) {
	d, err := index.Open()
	if err != nil {
		return nil, err
	}
	defer d.Close()
	s := &storedCalls{replies: map[string]bool{}, claimed: map[*dump.Call]bool{}}
	for _, call := range d.Calls {
		switch {
		case call.ReplyID() != "":
			s.replies[call.ReplyID()] = true
		case call.Rebuilt && !call.Answered(): // a host was killed while it stored it
		default:
			s.unnamed = append(s.unnamed, call)
		}
	}
	slices.SortStableFunc(s.unnamed, func(a, b *dump.Call) int { return a.At.Compare(b.At) })
	return s, nil
}

// claim reports whether the dump has a logged call. A stored call is matched to one logged call at most.
func (s *storedCalls) claim(logged *dsh.LoggedCall) bool {
	if s.replies[logged.ReplyID] {
		return true
	}
	from, _ := slices.BinarySearchFunc(s.unnamed, time.UnixMilli(logged.At), func(call *dump.Call, at time.Time) int {
		return call.At.Compare(at)
	})
	for _, call := range s.unnamed[from:] {
		if call.At.UnixMilli() > logged.Ended {
			break
		}
		sameStep := call.Step == 0 || call.Turn == logged.Turn && call.Step == logged.Step
		if call.Purpose == logged.Purpose && sameStep && !s.claimed[call] {
			s.claimed[call] = true
			return true
		}
	}
	return false
}
