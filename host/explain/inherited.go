package explain

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Inheritance is a compaction or pruning that came before a session's first conversation call.
type Inheritance struct {
	First int // the position of that call
	Cause api.Cause
	// Ancestor made the last call before it, at position Before. It is nil if no dump holds that call.
	Ancestor *Session
	Before   int
}

// Close closes the ancestor.
func (h *Inheritance) Close() {
	if h != nil && h.Ancestor != nil {
		h.Ancestor.Close()
	}
}

// inheritedRewrite tells what was done to the history before the first conversation call, if it was a compaction or
// a pruning, and names the last call before that if a dump holds it.
func (s *Session) inheritedRewrite() (cause api.Cause, before api.CallRef) {
	first := s.Next(-1)
	if first == len(s.Calls) || s.Unrelated() {
		return "", before
	}
	origin, since := ledger.Origin(s.Session, s.explainer.library)
	if since == api.CausePruned {
		return since, origin
	}
	for _, object := range slices.Backward(s.Calls[first].Messages(0)) {
		if object.Class() != message.Checkpoint {
			continue
		}
		before = s.lastWithout(object)
		if before.ID == "" && since == api.CauseCompaction {
			before = origin
		}
		return api.CauseCompaction, before
	}
	return "", before
}

// Inherits reports whether the history was compacted or pruned before the first conversation call.
func (s *Session) Inherits() bool {
	cause, _ := s.inheritedRewrite()
	return cause != ""
}

// Inheritance is nil unless the session Inherits. It must be closed.
func (s *Session) Inheritance() *Inheritance {
	cause, before := s.inheritedRewrite()
	if cause == "" {
		return nil
	}
	h := &Inheritance{First: s.Next(-1), Cause: cause}
	if ancestor, err := s.explainer.Open(before.ID); err == nil {
		h.Before, err = ancestor.Find(before.Seq)
		if err == nil {
			h.Ancestor = ancestor
		} else {
			ancestor.Close()
		}
	}
	return h
}

// lastWithout names the ancestor's conversation call that came before the first to hold a summary, if there is one.
func (s *Session) lastWithout(summary *dump.Object) api.CallRef {
	for ancestor := range s.explainer.library.Ancestors(s.ID) {
		for _, entry := range ancestor.Unrepeated {
			if !session.SameStored(entry.Object, summary) {
				continue
			}
			if before := ancestor.Previous(ancestor.Position(entry.Call)); before >= 0 {
				return api.CallRef{ID: ancestor.ID, Seq: ancestor.Calls[before].Seq}
			}
			break
		}
	}
	return api.CallRef{}
}
