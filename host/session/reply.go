package session

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// TailSeq is the seq of the call whose reply no request holds yet, or 0.
func (t *Session) TailSeq() int {
	if t.tail == nil {
		return 0
	}
	return t.tail.Call.Seq
}

// ReplyEntry finds the entry that shows a call's reply. Only the newest reply ever changes its index: it moves into
// the next segment if the history is rewritten, and goes if its call is tried again.
func (t *Session) ReplyEntry(seq int) (index int, found bool) {
	at, err := t.Find(seq)
	if err != nil {
		return 0, false
	}
	isLater := map[*dump.Call]bool{} // not by seq, which rebuilt calls take out of order
	for _, call := range t.Calls[at+1:] {
		isLater[call] = true
	}
	var next *dump.Call // the first later call that has entries
	for i, entry := range t.Unrepeated {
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
	return index, found && t.isReplyTo(index, t.Calls[at])
}

func (t *Session) isReplyTo(index int, call *dump.Call) bool {
	response, err := t.Response(call)
	reply := message.Parse(response.Message(call))
	return err == nil && reply.Text("\n", true) == t.LoadBody(index).Message.Text("\n", true)
}
