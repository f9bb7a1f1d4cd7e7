package session

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Carries reports whether an entry only carries over a message that the entry at index first gave: it came with the
// rewritten history that opens a later segment. A message that is said again within a segment is a new one.
func (s *Session) Carries(entry *Entry, first int) bool {
	start := s.Segments[entry.Segment].FirstEntry
	return first < start && entry.Call == s.Entry(start).Call
}

// CarriedOver finds the messages that a rewritten history took over unchanged, each of which an earlier segment
// lists too. The system prompt and the tool definitions are no history, so they are never among them.
func (s *Session) CarriedOver() (carried api.EntrySet) {
	if len(s.Segments) < 2 || s.Unrelated() {
		return nil
	}
	for _, r := range s.repeats {
		for n := range r.count {
			carried.Add(r.first + n)
		}
	}
	firstAt := map[*dump.Object]int{}
	for i, entry := range s.Unrepeated {
		if entry.Slot != SlotMessage || entry.Object == nil {
			continue
		}
		first, known := firstAt[entry.Object]
		if !known {
			firstAt[entry.Object] = i
		} else if s.Carries(entry, first) {
			carried.Add(i)
		}
	}
	return carried
}
