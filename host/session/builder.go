package session

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Builder extends a session as its dump grows. One goroutine uses it at a time,
// with dumps in the order they were opened. The zero value is ready.
type Builder struct {
	list
	segments []api.Segment
	memo     *memo

	seen     int        // calls taken in
	first    *dump.Call // tells when the files were replaced
	previous *dump.Call // the last conversation call
	shared   int        // leading messages that every call since it has kept
}

// Build returns the session of d.
func (b *Builder) Build(d *dump.Dump) *Session {
	if b.seen == 0 || len(d.Calls) < b.seen || d.Calls[0] != b.first {
		b.reset(d)
	}
	for b.seen < len(d.Calls) {
		steps := b.nextSteps(d)
		// Only a step that rewrites the history reads messages, but a session may have thousands of those.
		blocks := slices.Collect(slices.Chunk(steps, 128))
		parallel.For(len(blocks), func(n int) {
			for i := range blocks[n] {
				blocks[n][i].compare(d, &b.memo.gists)
			}
		})
		for i := range steps {
			b.add(&steps[i])
		}
	}

	s := &Session{Dump: d, Segments: append([]api.Segment{}, b.segments...), memo: b.memo}
	s.list = list{slices.Clip(b.entries), slices.Clip(b.repeats), b.count}
	if b.previous != nil && b.previous.Answered() {
		last := len(s.Segments) - 1
		s.tail = &Entry{Slot: SlotReply, Call: b.previous, Segment: int32(last)}
		s.Segments[last].EntryCount++
	}
	return s
}

// reset starts over. It makes room for each call that may rewrite the history, since a session can have thousands,
// and growing to that size takes as long as all else that is done for them.
func (b *Builder) reset(d *dump.Dump) {
	rewrites := 0
	for i := 1; i < len(d.Calls); i++ {
		if d.Calls[i].Kept < d.Calls[i-1].Count {
			rewrites++
		}
	}
	*b = Builder{segments: make([]api.Segment, 0, rewrites+1), memo: newMemo(rewrites)}
	b.entries = make([]Entry, 0, len(d.Calls))
}

// step is the way from one conversation call to the next.
type step struct {
	previous, call *dump.Call // previous is nil for the first
	shared         int        // leading messages that are known to be the same

	change  *comparison
	cause   api.Cause // why the call opens a segment; "" if it does not
	leftOut bool      // the previous call's reply is not in that segment
}

// nextSteps takes in some more calls. It stops early to bound the memory of their comparisons.
func (b *Builder) nextSteps(d *dump.Dump) (steps []step) {
	const mostCalls = 1024
	b.first = d.Calls[0]
	end := min(b.seen+mostCalls, len(d.Calls))
	steps = make([]step, 0, end-b.seen)
	for ; b.seen < end; b.seen++ {
		call := d.Calls[b.seen]
		b.shared = min(b.shared, call.Kept)
		if converses(d.Calls, b.seen) {
			steps = append(steps, step{previous: b.previous, call: call, shared: b.shared})
			b.previous = call
			b.shared = call.Count
		}
	}
	return steps
}

func (s *step) compare(d *dump.Dump, known *gists) {
	if s.previous == nil {
		s.cause = api.CauseStart
		return
	}
	change := newComparison(Sent{d, s.previous}, Sent{d, s.call}, s.shared, known)
	s.cause = change.History
	if unrelated(d) && (s.cause != "" || change.System) {
		s.cause = api.CauseStart
	}
	if s.cause == "" {
		s.change = change
	} else {
		s.leftOut = change.leavesReplyOut()
	}
}

func (b *Builder) add(s *step) {
	if s.cause == "" {
		b.extend(s.call, s.change)
		return
	}
	if s.leftOut {
		b.append(Entry{Slot: SlotReply, Call: s.previous})
	}
	b.open(s.call, s.cause, s.shared)
}

// open starts a segment with everything that call sent, of which the first messages are kept from the call before.
func (b *Builder) open(call *dump.Call, cause api.Cause, kept int) {
	b.segments = append(b.segments, api.Segment{
		Index: len(b.segments), FromSeq: call.Seq, ToSeq: call.Seq, FirstEntry: b.count, Cause: cause,
	})
	if call.System != nil {
		b.append(Entry{Slot: SlotSystem, Call: call, Object: call.System})
	}
	from := 0
	if call.Count > 0 {
		switch first := call.Message(0); {
		case first == nil: // lost messages, which always lead, are listed as one
			kept = 0
		case first.Class() == message.System:
			b.append(Entry{Slot: SlotSystem, Call: call, Object: first})
			from = 1
		}
	}
	if call.Tools != nil {
		b.append(Entry{Slot: SlotTools, Call: call, Object: call.Tools})
	}
	if last := len(b.segments) - 1; kept > from {
		b.addRepeat(call, last, from, kept)
		b.segments[last].EntryCount += kept - from
	}
	b.appendMessages(call, call.Messages(max(from, kept)))
}

// extend adds a call's new messages. A change of system prompt or tools goes
// after the reply and tool results that the old ones produced, which also keeps
// a reply at the index that it had as the tail.
func (b *Builder) extend(call *dump.Call, change *comparison) {
	added := change.now
	b.segments[len(b.segments)-1].ToSeq = call.Seq
	answered := 0
	for _, object := range added {
		if object.Class() != message.Assistant && object.Class() != message.Tool {
			break
		}
		answered++
	}
	b.appendMessages(call, added[:answered])
	replace := func(slot Slot, old, current *dump.Object) {
		if current != old {
			b.append(Entry{Slot: slot, Call: call, Object: current, Replaces: old, Changed: true})
		}
	}
	replace(SlotSystem, change.oldSystem, change.newSystem)
	replace(SlotTools, change.earlier.Call.Tools, call.Tools)
	b.appendMessages(call, added[answered:])
}

func (b *Builder) appendMessages(call *dump.Call, messages []*dump.Object) {
	for i, object := range messages {
		if object != nil || i == 0 || messages[i-1] != nil {
			b.append(Entry{Call: call, Object: object})
		}
		if object == nil {
			b.entries[len(b.entries)-1].Lost++
		}
	}
}

func (b *Builder) append(entry Entry) {
	last := len(b.segments) - 1
	entry.Segment = int32(last)
	b.entries = append(b.entries, entry)
	b.count++
	b.segments[last].EntryCount++
}

// leavesReplyOut reports whether the earlier call's reply said something, and is none of the later one's new messages.
func (c *comparison) leavesReplyOut() bool {
	if !c.earlier.Call.Replied() {
		return false
	}
	old := Hashes(c.before)
	var candidates []*dump.Object
	for _, object := range c.now {
		if object.Class() == message.Assistant && !old[object.Hash] {
			candidates = append(candidates, object)
		}
	}
	if len(candidates) == 0 {
		return true
	}
	reply := replyOf(c.earlier.Dump, c.earlier.Call)
	return !slices.ContainsFunc(candidates, func(object *dump.Object) bool { return says(c.later.Dump, object, &reply) })
}
