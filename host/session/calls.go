package session

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrNotFound is wrapped by errors about a call, reply or turn that the dump does not hold.
var ErrNotFound = worded.New(text.NotFound)

// Find gives the position of a call in Calls. Of two with one seq, which unlocked writers leave, it is the first.
func (s *Session) Find(seq int) (int, error) {
	i := slices.IndexFunc(s.Calls, func(call *dump.Call) bool { return call.Seq == seq })
	if i < 0 {
		return 0, worded.New(text.OfCall, seq, s.ID, ErrNotFound)
	}
	return i, nil
}

// Position is that of one of the session's calls.
func (s *Session) Position(call *dump.Call) int { return slices.Index(s.Calls, call) }

// At is the call at position i, ready to be compared.
func (s *Session) At(i int) Sent { return Sent{s.Dump, s.Calls[i]} }

// Unrelated reports whether this is the dump of the calls that named no session. They are no conversation.
func (s *Session) Unrelated() bool { return unrelated(s.Dump) }

func unrelated(d *dump.Dump) bool { return d.ID == api.DumpID("") }

// Converses reports whether the call at position i is a step of the conversation:
// it has no other purpose, and is not another call's doing.
func (s *Session) Converses(i int) bool { return converses(s.Calls, i) }

func converses(calls []*dump.Call, i int) bool {
	return calls[i].Purpose == "" && recordedForwarder(calls, i) < 0
}

// Previous is the position of the conversation call before position i, or -1.
// A call that was made for another counts as that one.
func (s *Session) Previous(i int) int {
	if i < len(s.Calls) && i >= 0 {
		if outer := recordedForwarder(s.Calls, i); outer >= 0 {
			i = outer
		}
	}
	for i--; i >= 0 && !s.Converses(i); {
		i--
	}
	return i
}

// Next is the position of the conversation call after position i, or the number of calls.
func (s *Session) Next(i int) int {
	for i++; i < len(s.Calls) && !s.Converses(i); {
		i++
	}
	return i
}

// SummarizerBefore is the position of the last compaction call that succeeded
// between position i and the conversation call before it, or -1.
func (s *Session) SummarizerBefore(i int) int {
	for i--; i >= 0 && !s.Converses(i); i-- {
		if s.Calls[i].Purpose == api.PurposeCompaction && s.finished(i) {
			return i
		}
	}
	return -1
}

// Reply is what a call answered. It is empty if nothing is recorded.
func (s *Session) Reply(call *dump.Call) message.Message { return replyOf(s.Dump, call) }

func replyOf(d *dump.Dump, call *dump.Call) message.Message {
	response, err := d.Response(call)
	if err != nil {
		return message.Message{}
	}
	return message.Parse(response.Message(call))
}

// Between tells how the call at one position differs from that at an earlier one.
func (s *Session) Between(earlier, later int) Change {
	key := pair{earlier, later}
	if change, known := s.memo.changes.get(key); known {
		return change
	}
	shared := s.Calls[earlier].Count
	for _, call := range s.Calls[earlier+1 : later+1] {
		shared = min(shared, call.Kept)
	}
	change := compare(s.At(earlier), s.At(later), shared, &s.memo.gists)
	from, to := s.Calls[earlier], s.Calls[later]
	onlyAppends := shared == from.Count && to.Purpose == "" && to.Tools == from.Tools
	// Comparing such calls again reads nothing. What could not be read, a later append may mend.
	if !onlyAppends && !change.Unread {
		s.memo.changes.set(key, change)
	}
	return change
}

// AddedText estimates the tokens that a request adds to an earlier one that it starts with.
// It reports false unless all that it adds is text, which a provider's counts can be held against.
func (s *Session) AddedText(earlier, later int) (tokens int, onlyText bool) {
	from, to := s.Calls[earlier], s.Calls[later]
	if from.Tools != to.Tools {
		return 0, false
	}
	for _, object := range to.Messages(from.Count) {
		g := s.memo.gists.of(s.Dump, object)
		if !g.read || !g.onlyText {
			return 0, false
		}
		tokens += int(g.tokens)
	}
	return tokens, true
}

// BranchPoint is the position of the last conversation call that a request of a fork or subagent goes on from, or -1.
func (s *Session) BranchPoint(from *dump.Call) int {
	held := Hashes(from.Messages(0))
	isHeld := func(object *dump.Object) bool { return object != nil && held[object.Hash] }
	for i := s.Previous(len(s.Calls)); i >= 0; i = s.Previous(i) {
		if call := s.Calls[i]; call.Count > 0 && isHeld(call.Message(call.Count-1)) {
			return i
		}
	}
	// A compaction since the last shared call leaves only a later message in common.
	var last *dump.Call
	for _, entry := range s.Unrepeated {
		if entry.Slot == SlotMessage && isHeld(entry.Object) {
			last = entry.Call
		}
	}
	if last == nil {
		return -1
	}
	return s.Previous(s.Position(last))
}
