package search

import (
	"context"
	"hash/maphash"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Options narrows a search.
type Options struct {
	IDs           []string // every session if empty, the latest first
	Offset, Limit int      // of the hits, and of the asides, that are described
	// First ends the search at its first hits, or after a moment without any. Rest then lists what is left.
	First bool
	// Progress, if set, is given what has been found so far, and how many sessions there are to search.
	Progress func(sofar *api.Search, sessions int)
}

// Run searches sessions. It stops with ctx's error once that is done.
func Run(ctx context.Context, lib *library.Library, q *Query, options Options) (_ *api.Search, err error) {
	const moment, firstBatch, largestBatch = 100 * time.Millisecond, 8, 32
	ids := options.IDs
	if slices.ContainsFunc(ids, func(id string) bool { return !api.ValidID(id) }) {
		return nil, dump.ErrInvalidID
	}
	if len(ids) == 0 {
		ids, err = lib.Store().Recent()
		if err != nil {
			return nil, err
		}
	}
	r := &run{library: lib, query: q, alone: len(options.IDs) == 1, families: newFamilies(lib.Lineage())}
	out := newResults(lib, options.Offset, options.Limit)
	started := time.Now()
	var told time.Time
	// A small first batch brings the first hits soon; larger ones leave the processors less idle.
	for size := firstBatch; out.searched < len(ids); size = min(2*size, largestBatch) {
		rest := ids[out.searched:]
		if options.First && out.searched > 0 && (out.any() || time.Since(started) > moment) {
			first := out.reply()
			first.Rest = rest
			return first, nil
		}
		batch := make([]found, min(len(rest), size))
		parallel.For(len(batch), func(i int) { batch[i] = r.find(ctx, rest[i]) })
		out.add(batch)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if options.Progress != nil && time.Since(told) > moment {
			options.Progress(out.reply(), len(ids))
			told = time.Now()
		}
	}
	return out.reply(), nil
}

type run struct {
	library  *library.Library
	query    *Query
	alone    bool // one session is searched
	families *families
}

// place is an entry of a session's timeline, or a part of one request.
type place struct {
	in      *session.Session
	index   int
	message uint64 // is the same wherever in its family this message is found
}

// found is where one session holds the query.
type found struct {
	id           string
	timeline     *session.Session // nil if nothing matches
	matches      *matches
	generation   int // how many ancestors it has
	hits, asides []place
	err          error
}

func (r *run) find(ctx context.Context, id string) found {
	f := found{id: id}
	index, _ := r.library.Store().Index(id) // Run checked it
	f.matches, f.err = r.query.scan(ctx, index)
	likely := len(f.matches.objects) > 0
	if f.err == nil && !likely {
		likely, f.err = index.MayHoldElsewhere(ctx, r.query.sieve)
	}
	if f.err != nil || !likely {
		return f
	}
	f.timeline, f.err = r.open(id, index)
	if f.err != nil {
		return f
	}
	family := id
	if !r.alone {
		family, f.generation = r.families.of(id)
	}
	f.locate(family)
	return f
}

// open keeps a search of many sessions from pushing those that are in use out of the library.
func (r *run) open(id string, index *dump.Index) (*session.Session, error) {
	if r.alone {
		return r.library.Open(id)
	}
	d, err := index.Open()
	if err != nil {
		return nil, err
	}
	return new(session.Builder).Build(d), nil
}

var messageSeed = maphash.MakeSeed()

// locate lists each matching message at the first place where the session has it.
func (f *found) locate(family string) {
	t := f.timeline
	listed := map[uint64]bool{}
	tried := map[*dump.Object]bool{}
	note := func(places *[]place, in *session.Session, i int) {
		entry := in.Entry(i)
		if tried[entry.Object] {
			return
		}
		tried[entry.Object] = entry.Object != nil
		if !f.matches.holds(in, i) {
			return
		}
		key := maphash.Comparable(messageSeed, [2]string{family, f.matches.identity(f.id, entry)})
		if !listed[key] {
			listed[key] = true
			*places = append(*places, place{in, i, key})
		}
	}
	answered := map[*dump.Call]bool{} // calls whose reply is an entry
	for i, entry := range t.Unrepeated {
		note(&f.hits, t, i)
		if entry.Slot == session.SlotReply {
			answered[entry.Call] = true
		}
	}
	rewriters := rewritersOf(t)
	for n, call := range t.Calls {
		if t.Converses(n) && (answered[call] || resent(t, n, rewriters)) {
			continue
		}
		request := t.Parts(call)
		for i := range request.Len() {
			note(&f.asides, request, i)
		}
	}
}

// rewritersOf is the set of the calls that were sent a rewritten history.
func rewritersOf(s *session.Session) map[*dump.Call]bool {
	calls := map[*dump.Call]bool{}
	for _, segment := range s.Segments {
		if segment.Cause != api.CauseStart && segment.EntryCount > 0 {
			calls[s.Entry(segment.FirstEntry).Call] = true
		}
	}
	return calls
}

// resent reports whether the next conversation call holds the reply of call n. One that
// rewrote the history does, or the reply would be an entry; one that repeats the request does not.
func resent(s *session.Session, n int, rewriters map[*dump.Call]bool) bool {
	next := s.Next(n)
	if next == len(s.Calls) {
		return false
	}
	if rewriters[s.Calls[next]] { // comparing the two would read all that the rewrite brought
		return true
	}
	isReply := func(object *dump.Object) bool { return object.Class() == message.Assistant }
	change := s.Between(n, next)
	return change.History != "" || slices.ContainsFunc(s.Calls[next].Messages(change.New), isReply)
}
