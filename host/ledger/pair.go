package ledger

import (
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// step is the way from an earlier conversation call to a later call.
type step struct {
	session.Change
	from, to *api.Call
}

// pairing is a call that could reuse a prefix, with the calls that it is compared with.
type pairing struct {
	call     *api.Call
	previous *step  // from the conversation call before it; nil for the first, and for a side call
	served   *step  // from the last one that left its prefix in the cache; nil if none did
	servedID string // that call's session, if it is another
	warm     int    // the tokens of that prefix, as far as they are known
	fresh    int    // the tokens that follow a rewritten or partial history, and so could not have been cached
}

// baseline is an earlier conversation call.
type baseline struct {
	row       *api.Call // nil while there is none
	inherited bool      // it is the origin's
}

// pairer goes through a session's calls in order, following what should be in the cache.
type pairer struct {
	*session.Session
	rows      []api.Call
	origin    *origin
	relatives Relatives

	previous, served baseline
	warm             int
	grown            []*api.Call // the counted calls up to served that each only added to the one before
}

// pairUp finds what each call is compared with, and marks those that repeat a failed one.
func pairUp(s *session.Session, rows []api.Call, from *origin, relatives Relatives) (pairings []pairing) {
	if s.Unrelated() {
		return nil
	}
	pairings = make([]pairing, 0, len(rows))
	p := &pairer{Session: s, rows: rows, origin: from, relatives: relatives}
	if from != nil && from.row != nil {
		p.previous = baseline{from.row, true}
		p.served = p.inheritedPrefix()
		if tokens := p.served.row.Tokens; tokens != nil {
			p.warm = tokens.Prompt()
		}
	}
	for i := range rows {
		switch {
		case rows[i].ForwardedTo > 0:
		case rows[i].Purpose == api.PurposeChat:
			pairings = append(pairings, p.chat(i))
		default:
			if side, reuses := p.side(i); reuses {
				pairings = append(pairings, side)
			}
		}
	}
	return pairings
}

// inheritedPrefix is the ancestor's call whose prefix a fork can reuse. Where the prefix broke just as the forked turn
// began, the ancestor's own run of that turn has cached the new one, unless its route caches only whole requests.
func (p *pairer) inheritedPrefix() baseline {
	sibling := baseline{p.origin.sibling, true}
	first := p.Next(-1)
	if sibling.row == nil || first == len(p.Calls) || rulesOf(routeOf(sibling.row)).block == wholeRequests {
		return p.previous
	}
	fromLast, fromSibling := p.stepFrom(p.previous, first), p.stepFrom(sibling, first)
	if len(fromLast.breaks()) > 0 && len(fromSibling.breaks()) == 0 && fromSibling.New >= fromLast.New {
		return sibling
	}
	return p.previous
}

func (p *pairer) stepFrom(from baseline, i int) *step {
	switch {
	case from.row == nil:
		return nil
	case from.inherited:
		return &step{p.origin.change(from.row, p.Session, i, p.relatives), from.row, &p.rows[i]}
	default:
		return &step{p.Between(from.row.Index, i), from.row, &p.rows[i]}
	}
}

func (p *pairer) withServed(i int) pairing {
	found := pairing{call: &p.rows[i], served: p.stepFrom(p.served, i), warm: p.warm}
	if p.served.inherited {
		found.servedID = p.origin.id
	}
	return found
}

func (p *pairer) chat(i int) pairing {
	row := &p.rows[i]
	found := p.withServed(i)
	found.fresh = p.freshTokens(found.served)
	found.previous = found.served
	if p.previous != p.served {
		found.previous = p.stepFrom(p.previous, i)
	}
	if before := found.previous; before != nil && !p.previous.inherited && before.New == p.Calls[i].Count {
		if before.from.Status == api.StatusError || before.from.Status == api.StatusUnfinished {
			row.RetryOf = before.from.Seq
		}
	}
	p.previous = baseline{row: row}

	broke := found.served != nil && len(found.served.breaks()) > 0
	// A call that failed has cached nothing. Nothing says that one which was stopped before its counts came has.
	if row.Tokens == nil && (row.Status == api.StatusError || stopped(row) && broke && p.warm > 0) {
		return found
	}
	p.served = p.previous
	if broke || found.served != nil && found.served.Unread {
		p.warm = 0
		p.grown = nil
	}
	if row.Tokens != nil {
		p.warm = row.Tokens.Prompt()
		p.grown = append(p.grown, row)
	}
	return found
}

// side pairs a call with another purpose, and reports whether it replays the conversation, as a summarizer does.
func (p *pairer) side(i int) (found pairing, reuses bool) {
	if i > 0 && p.rows[i-1].Status == api.StatusError && p.Calls[i-1].SHA1 == p.Calls[i].SHA1 {
		p.rows[i].RetryOf = p.rows[i-1].Seq
	}
	found = p.withServed(i)
	if found.served == nil || found.served.Kept == 0 {
		return found, false
	}
	found.fresh = p.freshTokens(found.served)
	// Of a longer history, only a request that ended within this one is sure to have left its end in the cache.
	for n := len(p.grown) - 1; found.served.Partial && n >= 0; n-- {
		if p.Calls[p.grown[n].Index].Count < p.Calls[i].Count {
			found.warm = p.grown[n].Tokens.Prompt()
			break
		}
	}
	return found, true
}

func stopped(row *api.Call) bool {
	return row.Status == api.StatusAborted || row.Status == api.StatusUnfinished
}
