package explain

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Log is what only DSH knows of its sessions. A *dsh.Client is one.
type Log interface {
	Reply(ctx context.Context, id, messageID string) (*message.Message, error)
	Sessions(ctx context.Context) ([]dsh.Session, error)
}

var errNoCall = worded.New(text.OfReply, session.ErrNotFound)

// Locate finds the call that gave the reply which DSH knows by messageID, in a session or one that it inherits from.
func (e *Explainer) Locate(ctx context.Context, log Log, id, messageID string) (api.CallRef, error) {
	dumped, err := e.nearestKnown(ctx, log, id)
	if err != nil {
		return api.CallRef{}, err
	}
	for s := range e.library.Line(dumped) {
		if i := slices.IndexFunc(s.Calls, func(call *dump.Call) bool { return call.ReplyID() == messageID }); i >= 0 {
			return refTo(s, i), nil
		}
	}
	return e.inferCall(ctx, log, id, dumped, messageID)
}

// LocateTurn finds the last conversation call of a turn, in a session or the one that it inherits the turn from.
func (e *Explainer) LocateTurn(ctx context.Context, log Log, id string, turn int) (api.CallRef, error) {
	dumped, err := e.nearestKnown(ctx, log, id)
	if err != nil {
		return api.CallRef{}, err
	}
	for s := range e.library.Line(dumped) {
		turns := e.library.Ledger(s).Turns.List
		if n := slices.IndexFunc(turns, func(t session.Turn) bool { return t.Number == turn }); n >= 0 {
			return refTo(s, turns[n].Last), nil
		}
		// From its first own turn on, the parent's turn of that number is another one.
		firstOwn := e.library.Lineage().LinkOf(s.ID).Turn
		if firstOwn == 0 && len(turns) > 0 {
			firstOwn = turns[0].Number
		}
		if firstOwn > 0 && turn >= firstOwn {
			break
		}
	}
	return api.CallRef{}, worded.New(text.OfTurn, turn, session.ErrNotFound)
}

// refTo names the call at position i, or the one that reached a model for it.
func refTo(s *session.Session, i int) api.CallRef {
	if inner, forwarded := s.Forwards()[i]; forwarded {
		i = inner
	}
	return api.CallRef{ID: s.ID, Seq: s.Calls[i].Seq}
}

// nearestKnown is id, or for a branch that has made no call yet, the nearest session that it came from and we know of.
func (e *Explainer) nearestKnown(ctx context.Context, log Log, id string) (string, error) {
	if !api.ValidID(id) {
		return "", dump.ErrInvalidID
	}
	known := func(id string) bool {
		return e.library.Store().Holds(id) || e.library.Lineage().LinkOf(id).Parent != ""
	}
	if known(id) {
		return id, nil
	}
	sessions, err := log.Sessions(ctx)
	if err != nil && !errors.Is(err, dsh.ErrAbsent) {
		return "", err
	}
	parents := map[string]string{}
	for _, s := range sessions {
		parents[api.DumpID(s.ID)] = s.Parent
	}
	for parent := parents[id]; parent != "" && !known(id); parent = parents[id] {
		delete(parents, id) // so that a circle ends
		id = api.DumpID(parent)
	}
	return id, nil
}

// inferCall serves dumps that lack the ids of replies. They have one only once a later request holds the reply,
// and then the call before that request gave it. The newest reply is read from DSH, and found by its text.
func (e *Explainer) inferCall(ctx context.Context, log Log, id, dumped, messageID string) (api.CallRef, error) {
	var reply *message.Message
	holds := map[string]bool{}
	for s := range e.library.Line(dumped) {
		entry, err := holder(ctx, s, messageID)
		if err != nil {
			return api.CallRef{}, err
		}
		if entry == nil {
			continue
		}
		held, _ := session.Parse(s.Dump, entry.Object) // it was read to find it
		reply = &held
		holds[s.ID] = true
		if i := s.Previous(s.Position(entry.Call)); i >= 0 && saidSo(s, s.Calls[i], reply) {
			return refTo(s, i), nil
		}
	}
	if reply == nil {
		var err error
		reply, err = log.Reply(ctx, id, messageID)
		if err != nil && !errors.Is(err, dsh.ErrAbsent) {
			return api.CallRef{}, err
		}
	}
	for s := range e.library.Line(dumped) {
		for i := s.Len() - 1; i >= 0 && reply != nil && !holds[s.ID]; i-- {
			if entry := s.Entry(i); entry.Slot == session.SlotReply && saidSo(s, entry.Call, reply) {
				return refTo(s, s.Position(entry.Call)), nil
			}
		}
	}
	return api.CallRef{}, errNoCall
}

// holder is the first entry that is the message of an id, or nil.
func holder(ctx context.Context, s *session.Session, messageID string) (*session.Entry, error) {
	var hashes sync.Map
	err := s.Index().Values(ctx, dump.NewSieve(messageID), func(hash dump.Hash, value string, _ int) {
		if message.Parse(value).ID == messageID {
			hashes.Store(hash, true)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, entry := range s.Unrepeated {
		if entry.Object == nil {
			continue
		}
		if _, ok := hashes.Load(entry.Object.Hash); ok {
			return entry, nil
		}
	}
	return nil, nil
}

// saidSo is false for a call that is recorded to have given a reply of another id.
func saidSo(s *session.Session, call *dump.Call, reply *message.Message) bool {
	recorded := s.Reply(call)
	return call.Answered() && call.ReplyID() == "" && recorded.Text("\n", true) == reply.Text("\n", true)
}
