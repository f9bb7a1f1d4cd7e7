package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// The ids, within the scope, of the pager's buttons.
const (
	RetakePreviousID = "previous"
	RetakeNextID     = "next"
)

// retakePaging remembers a click on a pager while DSH opens the other version, whose pager then takes the focus.
type retakePaging struct {
	session    string
	turn, step int
}

// Version is the position of this version among its turn's, from 0, and their number, if this row has the pager.
// That is the prompt's row, or the turn's last if DSH shows no prompt for it.
func (r *Retake) Version() (at, count int) {
	turn := r.Turn()
	if turn == nil || r.Steering() || r.Place.endsTurn() && turn.PromptSeq != 0 {
		return 0, 0
	}
	return slices.IndexFunc(turn.Versions, func(v api.ForkVersion) bool { return v.Current }), len(turn.Versions)
}

// ShowVersion opens the next version for a step of 1, or the previous for -1.
// A version that cannot be opened is taken out of the pager.
func (r *Retake) ShowVersion(step int) {
	at, count := r.Version()
	if at+step < 0 || at+step >= count {
		return
	}
	target := r.Turn().Versions[at+step]
	*r.session.paging = retakePaging{target.Session, r.turn, step}
	openSession(r.scope, target.Session, func(err error) {
		r.PagerErr = err
		if err != nil {
			turn := r.Turn()
			turn.Versions = slices.DeleteFunc(turn.Versions, func(v api.ForkVersion) bool { return v == target })
		}
	})
}

// takeOverPaging lets the user page on from where they were, though DSH opens a session at its end.
func (r *Retake) takeOverPaging() {
	paging := r.session.paging
	at, count := r.Version()
	if paging.session != r.session.id || paging.turn != r.turn || count < 2 {
		return
	}
	id := RetakeNextID
	if at == count-1 || paging.step < 0 && at > 0 {
		id = RetakePreviousID
	}
	r.scope.Reveal(r.scope.ID(id))
	*paging = retakePaging{}
}

// fetchPagedTurn has DSH show the turn that the user is paging through, if that lies before what it has loaded.
// The turn's row then takes over the paging.
func (s *retakeTurns) fetchPagedTurn(by *Retake) {
	if s.paging.session != s.id || s.paging.turn > len(s.turns) {
		return
	}
	through := map[string]any{"id": s.id, "seq": s.turns[s.paging.turn-1].Seq}
	// If this fails, DSH's own button for older messages remains.
	by.scope.Call("loadHistory", through, func(string, error) {})
}

// watchVersions reads the turns again whenever a session is made, archived or deleted, in this page or another.
func (s *retakeTurns) watchVersions(by *Retake) {
	s.watcher = by
	by.scope.Call("awaitSessions", nil, func(_ string, err error) {
		if err != nil {
			return
		}
		s.watchVersions(by)
		s.stale = true
		s.load(by)
	})
}
