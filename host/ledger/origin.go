package ledger

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Relatives reaches the sessions that one came from. A *library.Library is one.
type Relatives interface {
	Lineage() *lineage.Tree
	Store() dump.Store
	Open(id string) (*session.Session, error)
}

// origin is where the first call of a fork, or of a subagent with its history, goes on from.
type origin struct {
	link lineage.Link
	id   string
	row  *api.Call // the ancestor's last call that it inherits; nil without one
	// sibling is the ancestor's call after that, if it was answered before the fork began.
	sibling *api.Call
	changes map[comparedWith]session.Change
}

type comparedWith struct {
	row   *api.Call
	later int // a position
}

// Origin names the ancestor's call that a session's first conversation call goes on from,
// and what was done to the history in between. Its ID is "" if there is none.
func Origin(s *session.Session, relatives Relatives) (api.CallRef, api.Cause) {
	from := findOrigin(s, relatives.Lineage().LinkOf(s.ID), relatives)
	if from == nil || from.row == nil || s.Next(-1) == len(s.Calls) {
		return api.CallRef{}, ""
	}
	return api.CallRef{ID: from.id, Seq: from.row.Seq}, from.change(from.row, s, s.Next(-1), relatives).History
}

// findOrigin is nil until the session has a call that holds the conversation. A fork that shares no call with
// an ancestor, as one of the first turn, settles for the first call of the nearest that made any.
func findOrigin(s *session.Session, link lineage.Link, relatives Relatives) *origin {
	first := slices.IndexFunc(s.Calls, func(call *dump.Call) bool {
		return call.Purpose == "" || call.Purpose == api.PurposeCompaction
	})
	if first < 0 {
		return nil
	}
	found := &origin{link: link, changes: map[comparedWith]session.Change{}}
	for id := range relatives.Lineage().Line(link.Parent) {
		ancestor, err := relatives.Open(id)
		if err != nil {
			break
		}
		at := ancestor.BranchPoint(s.Calls[first])
		shared := at >= 0
		if !shared && !link.Subagent && found.row == nil {
			at = ancestor.Next(-1)
		}
		if at >= 0 && at < len(ancestor.Calls) {
			found.id = id
			found.row = lastCounted(ancestor, at)
		}
		next := ancestor.Next(at)
		if shared && next < len(ancestor.Calls) && ancestor.Calls[next].At.Before(s.Calls[first].At) {
			found.sibling = lastCounted(ancestor, next)
		}
		ancestor.Close()
		if shared {
			break
		}
	}
	return found
}

// lastCounted accounts for a call, going back past those that ended early without counts, and may have cached nothing.
func lastCounted(s *session.Session, at int) *api.Call {
	forwards := s.Forwards()
	for {
		billed := at
		if inner, forwarded := forwards[at]; forwarded {
			billed = inner
		}
		row := readEnding(s, s.Calls[billed]).outcome(s, billed)
		at = s.Previous(at)
		if at < 0 || row.Tokens != nil || row.Status != api.StatusError && !stopped(&row) {
			return &row
		}
	}
}

// change tells how the call at position i differs from one of the origin's two.
func (o *origin) change(row *api.Call, s *session.Session, i int, relatives Relatives) session.Change {
	key := comparedWith{row, i}
	if known, ok := o.changes[key]; ok {
		return known
	}
	ancestor, err := relatives.Open(o.id)
	if err != nil {
		return session.Change{Unread: true}
	}
	defer ancestor.Close()
	at, err := ancestor.Find(row.Seq)
	if err != nil {
		return session.Change{Unread: true}
	}
	compare := session.Compare
	if row == o.sibling {
		compare = session.CompareStart
	}
	change := compare(ancestor.At(at), s.At(i))
	if !change.Unread {
		o.changes[key] = change
	}
	return change
}
