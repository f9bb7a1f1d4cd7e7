package state

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// marksDelay gives the host time to store a turn's last call, which can end after its reply shows.
// It also lets a page of replies appear, so that they share one request.
const marksDelay = time.Second

// Marks holds the marked turns of each session on the page, so that its many replies share one request.
// It asks only when a reply appears that it has not seen, so an idle chat asks nothing.
type Marks struct{ sessions map[string]*sessionMarks }

// sessionMarks lives while any of a session's replies is mounted.
type sessionMarks struct {
	id      string
	replies []*ReplyMark
	seen    map[string]bool // the ids of replies that have been asked about
	found   *api.Findings
	loader  *ReplyMark // the reply in whose scope the request runs
	loading task
}

// ReplyMark is the place for a mark under one reply.
type ReplyMark struct {
	Mark     *api.Mark // nil for most
	Currency string

	scope *loop.Scope
	id    string
}

// Attach returns the mark of a reply in a dump.
func (all *Marks) Attach(scope *loop.Scope, id, replyID string) *ReplyMark {
	s := all.sessions[id]
	if s == nil {
		if all.sessions == nil {
			all.sessions = map[string]*sessionMarks{}
		}
		s = &sessionMarks{id: id, seen: map[string]bool{}}
		all.sessions[id] = s
	}
	r := &ReplyMark{scope: scope, id: replyID}
	s.replies = append(s.replies, r)
	scope.OnClose(func() {
		s.replies = slices.DeleteFunc(s.replies, func(other *ReplyMark) bool { return other == r })
		if len(s.replies) == 0 {
			delete(all.sessions, id)
		} else if s.loader == r { // the request is cancelled with its scope
			s.load(s.replies[len(s.replies)-1])
		}
	})
	r.take(s.found)
	if !s.seen[replyID] {
		s.seen[replyID] = true
		s.load(r)
	}
	return r
}

func (s *sessionMarks) load(by *ReplyMark) {
	s.loader = by
	s.loading.set(after(by.scope, marksDelay, func() {
		s.loading.set(get(by.scope, findingsRoute(s.id, s.found), func(found *api.Findings, err error) {
			s.loader = nil
			if err != nil || found.Unchanged { // a failure is reported by the tab, not in the chat
				return
			}
			s.found = found
			for _, r := range s.replies {
				r.take(found)
			}
		}))
	}))
}

// take finds the reply's mark, and redraws only a reply that has or had one.
func (r *ReplyMark) take(found *api.Findings) {
	if found == nil {
		return
	}
	at := slices.IndexFunc(found.Marks, func(mark api.Mark) bool { return mark.Reply != "" && mark.Reply == r.id })
	if at >= 0 || r.Mark != nil {
		r.scope.Redraw()
	}
	r.Mark = nil
	if at >= 0 {
		r.Mark = &found.Marks[at]
		r.Currency = found.Pricing.Currency
	}
}

// OpenMark opens the call where a turn lost most.
func (x *Explanation) OpenMark(mark *api.Mark) {
	x.OpenCall(x.Home, mark.Seq, evidenceQuestions[mark.Kind])
}
