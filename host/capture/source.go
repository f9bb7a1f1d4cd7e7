package capture

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// sessionMeta is what Node tells of a call's session.
type sessionMeta struct {
	api.Meta
	SourceUnknown bool // it began as a branch, and its header names no parent, as in later builds of DSH 0.2
}

// lookForSource starts the search for the session that a call's was branched from.
// It runs beside the model's answer, and once for a lane.
func (c *Capture) lookForSource(call *call) {
	if call.meta == nil || !call.meta.SourceUnknown || call.lane.sourceSought {
		return
	}
	if call.skipped || call.badRequest != nil || call.record.Request.Field("purpose") != "" {
		return
	}
	call.lane.sourceSought = true
	id := api.DumpID(call.session)
	store := c.library.Store()
	if store.Meta(id).Parent != "" {
		return
	}
	call.source = make(chan string, 1)
	go func() { call.source <- sourceOf(store, id, call.meta.Workspace, call.record.Request) }()
}

func (call *call) saveSource() {
	if call.source == nil || call.index == nil {
		return
	}
	meta := api.Meta{Workspace: call.meta.Workspace, Parent: <-call.source}
	_ = call.index.SaveMeta(meta) // the next host looks again
}

// sourceOf finds the other session whose call made the newest of the replies that a request holds, or gives "".
// A branch keeps the ids of the messages that it inherits, and its source's workspace.
func sourceOf(store dump.Store, id, workspace string, request *dump.Request) string {
	ranks := map[string]int{} // of the replies by id, from 1 for the oldest
	for _, value := range request.Messages {
		if m := message.Parse(value.Raw); m.Class == message.Assistant && m.ID != "" {
			ranks[m.ID] = len(ranks) + 1
		}
	}
	source, best := "", 0
	others, _ := store.Recent() // without them the branch stands alone, as DSH has it
	for _, other := range others {
		if best == len(ranks) {
			break
		}
		if other == id || store.Meta(other).Workspace != workspace {
			continue
		}
		if rank := newestReply(store, other, ranks); rank > best {
			source, best = other, rank
		}
	}
	return source
}

// newestReply is the highest rank among the replies that a session's calls made, or 0.
func newestReply(store dump.Store, id string, ranks map[string]int) int {
	index, err := store.Index(id)
	if err != nil {
		return 0
	}
	d, err := index.Open()
	if err != nil {
		return 0
	}
	defer d.Close()
	best := 0
	for _, call := range d.Calls {
		best = max(best, ranks[call.ReplyID()])
	}
	return best
}
