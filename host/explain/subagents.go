package explain

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// period is a span of time. A zero end leaves it open.
type period struct{ start, end time.Time }

func (p period) holds(at time.Time) bool {
	return !at.Before(p.start) && (p.end.IsZero() || at.Before(p.end))
}

// addSubagents adds to a run the calls that a session's subagents, and theirs, made in turns begun within a period.
func (e *Explainer) addSubagents(run *api.Run, id string, within period) error {
	members, err := e.library.Family(id)
	if err != nil {
		return err
	}
	tree := e.library.Lineage()
	periods := map[string]period{id: within}
	for _, member := range members { // nearest first, so a subagent comes after the session that started it
		link := tree.LinkOf(member)
		started, ours := periods[link.Parent]
		if !ours || !link.Subagent || member == id {
			continue
		}
		s, err := e.Open(member)
		if err != nil {
			return err
		}
		if busy, found := s.addTurnsBegun(&run.Totals, started); found {
			periods[member] = busy
			run.Subagents++
		}
		s.Close()
	}
	return nil
}

// addTurnsBegun adds the calls of the turns that began within a period, and gives the period that those took.
func (s *Session) addTurnsBegun(totals *api.CallTotals, within period) (busy period, found bool) {
	for n := range s.Turns.List {
		turn := &s.Turns.List[n]
		if !within.holds(s.Calls[turn.First].At) {
			continue
		}
		for _, call := range s.callsOf(turn) {
			totals.Add(call)
		}
		if !found {
			busy.start = s.periodOf(turn).start
		}
		busy.end = s.periodOf(turn).end
		found = true
	}
	return busy, found
}
