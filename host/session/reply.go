package session

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// TailSeq is the seq of the call whose reply no request holds yet, or 0.
func (s *Session) TailSeq() int {
	if s.tail == nil {
		return 0
	}
	return s.tail.Call.Seq
}

// ReplyEntry finds the entry that shows a call's reply. Only the newest reply ever changes its index: it moves into
// the next segment if the history is rewritten, and goes if its call is tried again.
func (s *Session) ReplyEntry(seq int) (index int, found bool) {
	at, err := s.Find(seq)
	if err != nil {
		return 0, false
	}
	isLater := map[*dump.Call]bool{} // not by seq, which rebuilt calls take out of order
	for _, call := range s.Calls[at+1:] {
		isLater[call] = true
	}
	var next *dump.Call // the first later call that has entries
	for i, entry := range s.Unrepeated {
		switch {
		case entry.Slot == SlotReply && entry.Call.Seq == seq:
			return i, true
		case !isLater[entry.Call], next != nil && entry.Call != next:
			continue
		}
		next = entry.Call
		if entry.Slot == SlotMessage && entry.Kind() == api.KindAssistant {
			index, found = i, true
		}
	}
	reply := s.Reply(s.Calls[at])
	return index, found && s.Calls[at].Answered() && says(s.Dump, s.Entry(index).Object, &reply)
}

// says reports whether a message of a request is a call's reply. One that cannot be read says nothing.
func says(d *dump.Dump, object *dump.Object, reply *message.Message) bool {
	held, _ := Parse(d, object)
	return held.Text("\n", true) == reply.Text("\n", true)
}
