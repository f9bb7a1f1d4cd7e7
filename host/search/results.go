package search

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// results gathers what is found, session by session, so that each message is one hit.
type results struct {
	library      *library.Library
	hits, asides hitList
	names        map[string]api.SessionName
	searched     int
	unread       []api.Problem
}

// hitList counts all hits of one kind, and describes those on one page.
type hitList struct {
	offset, limit int
	numbers       map[uint64]int // of the hits, from 0, by place.message
	page          []api.Hit
	generations   []int // of the session that each hit on the page is given in
}

func newResults(lib *library.Library, offset, limit int) *results {
	newList := func() hitList {
		return hitList{offset: offset, limit: limit, numbers: map[uint64]int{}, page: []api.Hit{}}
	}
	return &results{library: lib, hits: newList(), asides: newList(), names: map[string]api.SessionName{}}
}

func (r *results) any() bool { return len(r.hits.numbers)+len(r.asides.numbers) > 0 }

// reply is a copy, which later additions leave alone.
func (r *results) reply() *api.Search {
	return &api.Search{
		Reply: api.Success, Sessions: maps.Clone(r.names), Searched: r.searched, Unread: r.unread,
		Hits: slices.Clone(r.hits.page), Total: len(r.hits.numbers),
		Asides: slices.Clone(r.asides.page), AsideTotal: len(r.asides.numbers),
	}
}

// add takes in what some sessions hold, and closes them.
func (r *results) add(batch []found) {
	for i := range batch {
		f := &batch[i]
		r.searched++
		if f.err != nil {
			r.unread = append(r.unread, worded.Problemf(text.Because, f.id, f.err))
		}
		if f.timeline != nil {
			r.list(&r.hits, f, f.hits)
			r.list(&r.asides, f, f.asides)
			f.timeline.Close()
		}
	}
}

// list adds a session's places to a list. A message that a relative holds too goes to the elder of the two.
func (r *results) list(l *hitList, f *found, places []place) {
	var own []place
	for _, at := range places {
		number, known := l.numbers[at.message]
		if !known {
			number = len(l.numbers)
			l.numbers[at.message] = number
		}
		n := number - l.offset
		switch {
		case n < 0 || n >= l.limit:
		case !known:
			l.page = append(l.page, api.Hit{ID: f.id})
			l.generations = append(l.generations, f.generation)
			own = append(own, at)
		case l.page[n].ID == f.id: // the session was asked for twice
		case f.generation < l.generations[n]:
			younger := &l.page[n]
			share(younger, younger.ID, younger.Index, younger.Purpose != "")
			l.generations[n] = f.generation
			own = append(own, at)
		case share(&l.page[n], f.id, at.index, at.in != f.timeline):
			r.name(f.timeline)
		}
	}
	if len(own) == 0 {
		return
	}
	title := r.name(f.timeline).Title
	parallel.For(len(own), func(i int) {
		hit := &l.page[l.numbers[own[i].message]-l.offset]
		described := f.describe(own[i])
		described.Title = title
		described.SharedWith, described.Sharers = hit.SharedWith, hit.Sharers
		*hit = described
	})
}

// share counts one more session that holds a hit, and reports whether there was room to name it.
func share(hit *api.Hit, id string, index int, isAside bool) bool {
	hit.Sharers++
	if hit.Sharers > api.MostSharers {
		return false
	}
	if isAside {
		index = -1
	}
	hit.SharedWith = append(hit.SharedWith, api.Sharer{ID: id, Index: index})
	return true
}

func (r *results) name(s *session.Session) api.SessionName {
	name, known := r.names[s.ID]
	if !known {
		meta := r.library.Meta(s.ID)
		name = api.SessionName{Title: meta.Title, Workspace: meta.Workspace, LastAt: lastAt(s)}
		r.names[s.ID] = name
	}
	return name
}

func (f *found) describe(at place) api.Hit {
	entry, content := at.in.Entry(at.index), at.in.LoadBody(at.index)
	hit := api.Hit{
		ID: f.id, Index: at.index, Excerpt: f.matches.excerpt(entry, content),
		Kind: content.Kind, Seq: content.Seq, Damage: content.Damage,
	}
	if at.in != f.timeline {
		hit.Purpose = cmp.Or(entry.Call.Purpose, api.PurposeChat)
	} else if entry.Slot == session.SlotMessage && hit.Kind == api.KindAssistant {
		hit.Seq = cmp.Or(madeBy(f.timeline, entry.Call, &content.Message), hit.Seq)
	}
	return hit
}

// madeBy is the seq of the call that gave a reply which another first sent back. It is 0 if that call was not captured.
func madeBy(s *session.Session, sender *dump.Call, reply *message.Message) int {
	before := s.Previous(s.Position(sender))
	if before < 0 {
		return 0
	}
	call := s.Calls[before]
	if call.ReplyID() != "" && call.ReplyID() == reply.ID {
		return call.Seq
	}
	if said := s.Reply(call); said.Text("\n", true) == reply.Text("\n", true) {
		return call.Seq
	}
	return 0
}

// lastAt is when the newest call began. Rebuilt calls can stand anywhere.
func lastAt(s *session.Session) (last time.Time) {
	for _, call := range s.Calls {
		if call.At.After(last) {
			last = call.At
		}
	}
	return last
}
