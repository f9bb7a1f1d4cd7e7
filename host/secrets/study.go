package secrets

import (
	"context"
	"sort"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// study is what has been read of one dump, which may go on growing.
type study struct {
	knowledge *mask.Knowledge
	// summaries holds what could be a secret in the dump's summaries. It counts if an ancestor's dump is gone:
	// a summary may quote a password that only the ancestor called one.
	summaries *mask.Knowledge

	mu       sync.Mutex
	complete string // the revision of which everything has been read
	read     map[itemKey]bool
	calls    map[string][]toolCall // the suspect ones by id, and those that use such an id again, oldest first
}

// itemKey names a stored object, or the reply of a call.
type itemKey struct {
	hash dump.Hash
	seq  int // of the call; 0 for an object
}

// item is an object or a reply that has yet to be read.
type item struct {
	order  int          // its place in the dump
	object *dump.Object // nil for a reply
	call   *dump.Call   // the first that holds the object, or that got the reply
}

type toolCall struct {
	id     string
	order  int
	origin mask.Origin
}

func newStudy() *study {
	return &study{
		knowledge: mask.NewKnowledge(), summaries: mask.NewKnowledge(),
		read: map[itemKey]bool{}, calls: map[string][]toolCall{},
	}
}

// catchUp reads what is new in a dump.
func (st *study) catchUp(ctx context.Context, d *dump.Dump, progress Progress) error {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.complete == d.Revision {
		return nil
	}
	unread := st.unread(d)
	var results, others []item
	var total int64
	for _, it := range unread {
		total += it.size()
		if it.object.Class() == message.Tool {
			results = append(results, it)
		} else {
			others = append(others, it)
		}
	}
	progress(0, total)
	// Results come last, when the calls behind them are known.
	failed := st.readAll(ctx, d, others, progress)
	failed += st.readAll(ctx, d, results, progress)
	if failed == 0 {
		st.complete = d.Revision
	}
	return context.Cause(ctx)
}

func (st *study) unread(d *dump.Dump) (items []item) {
	listed := map[itemKey]bool{}
	order := 0
	add := func(object *dump.Object, call *dump.Call) {
		order++
		it := item{order, object, call}
		if key := it.key(); !st.read[key] && !listed[key] {
			listed[key] = true
			items = append(items, it)
		}
	}
	for i, call := range d.Calls {
		for _, object := range append(call.Messages(call.Kept), call.System, call.Tools) {
			if object != nil {
				add(object, call)
			}
		}
		if call.Answered() && !sentBack(call, d.Calls[i+1:]) {
			add(nil, call)
		} else {
			order++ // what follows must not move when this changes
		}
	}
	return items
}

// sentBack reports whether the next request holds a call's reply, which then need not be read twice.
func sentBack(call *dump.Call, later []*dump.Call) bool {
	if len(later) == 0 || later[0].Kept != call.Count || later[0].Count <= call.Count {
		return false
	}
	return later[0].Message(call.Count).Class() == message.Assistant
}

// readAll counts the items that it could not read. The next export tries those again.
func (st *study) readAll(ctx context.Context, d *dump.Dump, items []item, progress Progress) (failed int) {
	done := make([]bool, len(items))
	calls := make([][]toolCall, len(items))
	parallel.For(len(items), func(i int) {
		if ctx.Err() != nil {
			return
		}
		var err error
		calls[i], err = st.learn(d, items[i])
		done[i] = err == nil
		progress(items[i].size(), 0)
	})
	for i, it := range items {
		if !done[i] {
			failed++
			continue
		}
		st.read[it.key()] = true
		for _, call := range calls[i] {
			if call.origin != (mask.Origin{}) || st.calls[call.id] != nil {
				st.calls[call.id] = append(st.calls[call.id], call)
			}
		}
	}
	return failed
}

// learn searches an item, and returns the tool calls in it.
func (st *study) learn(d *dump.Dump, it item) (calls []toolCall, err error) {
	raw, failure, err := it.load(d)
	if err != nil {
		return nil, err
	}
	st.knowledge.Learn(it.order, failure, mask.Origin{})
	m := message.Parse(raw)
	if len(m.Blocks) == 0 { // such as a list of tools
		st.knowledge.Learn(it.order, raw, mask.Origin{})
	}
	for i := range m.Blocks {
		origin := st.originOf(m.ToolCallID, it.order)
		block := &m.Blocks[i]
		text := block.Text()
		if block.Type == message.BlockToolCall {
			call := toolCall{strings.Clone(block.ID), it.order, mask.OriginOf(block.Name, text)}
			calls = append(calls, call)
			origin = call.origin.OfArguments()
			st.knowledge.LearnID(block.ID)
		} else if text == "" { // a kind of block that is not known here
			text = block.Raw
		}
		st.knowledge.Learn(it.order, text, origin)
		if it.object.Class() == message.Checkpoint {
			st.summaries.Learn(it.order, text, mask.OriginUnseen())
		}
	}
	return calls, nil
}

// originOf finds the newest call with an id before a place in the dump.
func (st *study) originOf(id string, order int) mask.Origin {
	calls := st.calls[id]
	after := sort.Search(len(calls), func(i int) bool { return calls[i].order > order })
	if after == 0 {
		return mask.Origin{}
	}
	return calls[after-1].origin
}

func (it item) key() itemKey {
	if it.object == nil {
		return itemKey{it.call.SHA1, it.call.Seq}
	}
	return itemKey{hash: it.object.Hash}
}

func (it item) size() int64 {
	const usualReply = 1000
	if it.object == nil {
		return usualReply
	}
	return int64(it.object.Size())
}

// load reads an item's JSON and, for a reply, the error that it ended in.
func (it item) load(d *dump.Dump) (raw, failure string, err error) {
	if it.object != nil {
		raw, err = d.Read(it.object)
		return raw, "", err
	}
	response, err := d.Response(it.call)
	if err != nil {
		return "", "", err
	}
	return response.Message(it.call), response.Failure(), nil
}
