package state

import (
	"errors"
	"slices"
	"sort"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const turnsRetryDelay = 3 * time.Second

var errRetakeNoTurn = errors.New("the session's log has no turn with this message")

// Retakes holds the turns of each session on the page, so that its many buttons share one request.
type Retakes struct {
	sessions map[string]*retakeTurns
	paging   retakePaging
	drafts   map[retakeRow]*RetakeForm // of unmounted rows; DSH unmounts its chat behind another tab
}

type retakeRow struct {
	session string
	place   RetakePlace
}

// retakeTurns lives while any of a session's buttons is mounted.
type retakeTurns struct {
	id      string
	paging  *retakePaging
	buttons []*Retake

	turns   []api.ForkTurn
	settled int            // how many of them need not be read again
	next    int            // the first seq that turns does not cover
	byReply map[string]int // turn numbers

	loader *Retake // the row in whose scope the request runs
	asked  bool    // a row has asked for its turn since the request began
	stale  bool    // any turn's versions may have changed since the request began

	watcher *Retake // the row in whose scope a change of sessions is awaited

	retrier *Retake // the row in whose scope a failed request waits to be repeated
	retry   task
}

// Attach returns the state of the buttons at one place in a session's chat.
func (all *Retakes) Attach(scope *loop.Scope, id string, place RetakePlace) *Retake {
	s := all.sessions[id]
	if s == nil {
		if all.sessions == nil {
			all.sessions = map[string]*retakeTurns{}
			all.drafts = map[retakeRow]*RetakeForm{}
		}
		s = &retakeTurns{id: id, paging: &all.paging, byReply: map[string]int{}}
		all.sessions[id] = s
	}
	row := retakeRow{id, place}
	r := &Retake{Place: place, Form: all.drafts[row], scope: scope, session: s, turn: s.find(place)}
	delete(all.drafts, row)
	s.buttons = append(s.buttons, r)
	if s.watcher == nil {
		s.watchVersions(r)
	}
	scope.OnClose(func() {
		if draft := r.Form.draft(); draft != nil && !scope.Crashed() {
			all.drafts[row] = draft
		}
		s.detach(r)
		if len(s.buttons) == 0 {
			delete(all.sessions, id)
			if all.paging.session == id { // the user left before its pager was shown
				all.paging = retakePaging{}
			}
		}
	})
	if r.Turn() == nil {
		s.load(r)
	} else {
		s.redraw(r.Turn())
		r.takeOverPaging()
	}
	return r
}

func (s *retakeTurns) detach(r *Retake) {
	s.buttons = slices.DeleteFunc(s.buttons, func(other *Retake) bool { return other == r })
	if turn := r.Turn(); turn != nil && r.Place.endsTurn() {
		s.redraw(turn)
	}
	if len(s.buttons) == 0 {
		return
	}
	// Effects end with their scope, so another row takes over those that ran in this one's.
	heir := s.buttons[len(s.buttons)-1]
	if s.watcher == r {
		s.watchVersions(heir)
	}
	if s.loader == r || s.retrier == r {
		s.loader = nil
		s.load(heir)
	}
}

// redraw is for a turn whose buttons have changed, since only one of them shows Retry.
func (s *retakeTurns) redraw(turn *api.ForkTurn) {
	for _, r := range s.buttons {
		if r.Turn() == turn {
			r.scope.Redraw()
		}
	}
}

// load fetches the turns that are not settled.
func (s *retakeTurns) load(by *Retake) {
	if s.loader != nil {
		s.asked = true
		return
	}
	s.retry.stop()
	s.loader = by
	s.retrier = nil
	s.asked = false
	if s.stale {
		s.settled = 0
		s.stale = false
	}
	get(by.scope, Route("turns", "id", s.id, "from", s.settled+1), func(reply *api.ForkTurns, err error) {
		s.loader = nil
		if err == nil {
			s.take(reply)
			s.fetchPagedTurn(by)
		} else if !refusedByHost(err) {
			s.retrier = by // or the pagers would stay away after the host is back
			s.retry.set(after(by.scope, turnsRetryDelay, func() { s.load(by) }))
		}
		unplaced := s.asked && slices.ContainsFunc(s.buttons, func(r *Retake) bool { return r.Turn() == nil })
		if err == nil && (unplaced || s.stale) {
			s.load(by)
			return
		}
		for _, r := range s.buttons {
			r.resume(err)
		}
	})
}

func (s *retakeTurns) take(reply *api.ForkTurns) {
	kept := s.settled
	s.turns = append(s.turns[:kept], reply.Turns...)
	s.settled = max(len(s.turns)-1, 0) // the last may yet grow
	s.next = reply.Next
	for _, turn := range reply.Turns {
		for _, id := range turn.Replies {
			s.byReply[id] = turn.Turn
		}
	}
	for _, r := range s.buttons {
		if r.turn == 0 {
			r.turn = s.find(r.Place)
		}
		if r.turn > kept {
			r.scope.Redraw()
			r.takeOverPaging()
		}
	}
}

// find is the number of the turn that a place lies in, or 0 if that is not known yet.
func (s *retakeTurns) find(place RetakePlace) int {
	if place.Kind == RetakeAtReply {
		return s.byReply[place.Reply]
	}
	if place.Seq >= s.next {
		return 0
	}
	return sort.Search(len(s.turns), func(i int) bool { return s.turns[i].Seq > place.Seq })
}
