package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/terms"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const (
	mostStays = 100
	mostTerms = 12
)

// stay is an unbroken run of requests that held one object.
type stay struct {
	object     *dump.Object
	came, left *dump.Call // left is nil while it lasts
	why        api.Cause
}

// source is a session with the places that hold the phrase.
type source struct {
	*explain.Session
	matches   *matches
	positions map[*dump.Call]int
	ancestor  string // its id, unless it is the session asked about
}

func (s *source) moment(call *dump.Call) api.Moment {
	return api.Moment{Ancestor: s.ancestor, Seq: call.Seq, Turn: s.Accounts[s.positions[call]].Turn, At: call.At}
}

// describe quotes a stay from a request that holds it.
func (s *source) describe(stay *stay, in *session.Session) api.Stay {
	part := partOf(in, stay.object)
	content := in.Load(part)
	found := api.Stay{Piece: explain.PieceOf(content), Excerpt: s.matches.excerpt(in.Entry(part), content), Came: s.moment(stay.came), Why: stay.why}
	found.Piece.Ancestor = s.ancestor
	if stay.left != nil {
		found.Left = new(s.moment(stay.left))
	}
	return found
}

// tracer is the work of Trace.
type tracer struct {
	*api.Trace
	query  *Query
	hashes map[dump.Hash]bool // of what is counted
}

func (t *tracer) open(ctx context.Context, s *explain.Session, ancestor string) (*source, error) {
	positions := make(map[*dump.Call]int, len(s.Calls))
	for n, call := range s.Calls {
		positions[call] = n
	}
	m, err := t.query.scan(ctx, s.Index())
	return &source{s, m, positions, ancestor}, err
}

// count notes a match, and reports whether there is room to list it.
func (t *tracer) count(object *dump.Object) bool {
	t.hashes[object.Hash] = true
	t.Total++
	return t.Total <= mostStays
}

// Trace lists the parts of the request at position i that hold a phrase, then those that had left by then.
func Trace(ctx context.Context, session *explain.Session, i int, q *Query) (*api.Trace, error) {
	t := &tracer{&api.Trace{Reply: api.Success, Stays: []api.Stay{}, Terms: q.terms()}, q, map[dump.Hash]bool{}}
	s, err := t.open(ctx, session, "")
	if err != nil {
		return nil, err
	}
	request := s.Parts(s.Calls[i])
	current := map[*dump.Object]*stay{}
	var gone []*stay
	for _, stay := range stays(s.Session, s.matches) {
		if stay.left != nil && s.positions[stay.left] <= i {
			gone = append(gone, stay)
		} else if s.positions[stay.came] <= i {
			current[stay.object] = stay
		}
	}

	listed := map[*dump.Object]bool{}
	for n := range request.Sent() {
		if entry := request.Entry(n); !listed[entry.Object] && s.matches.holds(request, n) {
			listed[entry.Object] = true
			if t.count(entry.Object) {
				found := s.describe(cmp.Or(current[entry.Object], &stay{object: entry.Object, came: s.Calls[i]}), request) // a side call has parts of its own
				found.Held = true
				t.Stays = append(t.Stays, found)
			}
		}
	}
	t.Held = t.Total
	for _, stay := range gone {
		if !listed[stay.object] && t.count(stay.object) {
			t.Stays = append(t.Stays, s.describe(stay, s.Parts(stay.came)))
		}
		listed[stay.object] = true
	}
	return t.Trace, t.inherited(ctx, s, i, 0)
}

func partOf(request *session.Session, object *dump.Object) (n int) {
	for request.Entry(n).Object != object {
		n++
	}
	return n
}

// stays follows the matching objects through the timeline, in the order that they came.
func stays(t *explain.Session, m *matches) (all []*stay) {
	lasting := map[*dump.Object]*stay{}
	end := func(object *dump.Object, call *dump.Call, why api.Cause) {
		if s := lasting[object]; s != nil {
			s.left, s.why = call, why
			delete(lasting, object)
		}
	}
	for n, segment := range t.Segments {
		from, to := segment.FirstEntry, min(segment.FirstEntry+segment.EntryCount, t.Sent())
		if from == to {
			continue
		}
		repeatAt, repeated := t.Repeated(n)
		if from > 0 {
			opener := t.Entry(from).Call
			for object := range leaving(lasting, t.Entry(from-1).Call, repeated, opener) {
				end(object, opener, segment.Cause)
			}
		}
		for i := from; i < to; i++ {
			if repeated > 0 && i == repeatAt { // whatever matches there is lasting already
				i += repeated - 1
				continue
			}
			entry := t.Entry(i)
			end(entry.Replaces, entry.Call, api.CauseRewritten)
			if entry.Object != nil && lasting[entry.Object] == nil && m.holds(t.Session, i) {
				lasting[entry.Object] = &stay{object: entry.Object, came: entry.Call}
				all = append(all, lasting[entry.Object])
			}
		}
	}
	return all
}

// leaving finds the lasting objects that a call had and the next has not. Both start with the same kept messages.
func leaving(lasting map[*dump.Object]*stay, call *dump.Call, kept int, next *dump.Call) map[*dump.Object]bool {
	gone := map[*dump.Object]bool{}
	for _, object := range append(call.Messages(kept), call.System, call.Tools) {
		if lasting[object] != nil && object != next.System && object != next.Tools {
			gone[object] = true
		}
	}
	if len(gone) > 0 {
		for _, object := range next.Messages(0) {
			delete(gone, object)
		}
	}
	return gone
}

// terms lists what is worth tracing alone in a phrase, since a model seldom copies a whole sentence.
func (q *Query) terms() (found []jsonstr.String) {
	for term := range terms.In(q.text) {
		if text := jsonstr.String(term); term != q.text && len(found) < mostTerms && !slices.Contains(found, text) {
			found = append(found, text)
		}
	}
	return found
}
