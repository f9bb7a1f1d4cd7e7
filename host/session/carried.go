package session

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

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
	firstSegment := map[*dump.Object]int32{}
	for i, entry := range s.Unrepeated {
		if entry.Slot != SlotMessage || entry.Object == nil {
			continue
		}
		first, known := firstSegment[entry.Object]
		if !known {
			firstSegment[entry.Object] = entry.Segment
		} else if first < entry.Segment && entry.Call.Seq == s.Segments[entry.Segment].FromSeq {
			carried.Add(i)
		}
	}
	return carried
}
