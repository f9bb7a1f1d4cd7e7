package session

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Sent is a call with the dump that holds it.
type Sent struct {
	*dump.Dump
	Call *dump.Call
}

// ToolChange is what happened to a request's tools.
type ToolChange uint8

// The changes.
const (
	ToolsKept ToolChange = iota
	// ToolsAnnounced adds tools, and tells of them in a new message, so that an adapter can leave the old list alone.
	ToolsAnnounced
	ToolsChanged
)

// Change is how a request differs from an earlier one. Every view that says so takes it from here.
type Change struct {
	System bool // the leading system prompt is another; one that is appended is just a new message
	Tools  ToolChange
	// History is what was done to the earlier messages: nothing (""), or any api.Cause but the start.
	History api.Cause
	// Unread says that something which matters cannot be read. Damage is never taken for a change.
	Unread bool

	Kept int // how many messages after the system prompt are as they were
	New  int // the position in the later request from which its messages stand for nothing that was sent before
	// NewTokens estimates those messages, unless the request is all of the earlier one and then these.
	NewTokens int
	// Partial says that the later request holds only the start of the earlier history, as a summarizer's does.
	Partial bool
}

// Rewrites reports whether earlier messages are known to have been changed or removed.
func (c *Change) Rewrites() bool { return c.History != "" && c.History != api.CauseGap }

// Compare tells how a request differs from an earlier one, which may be of another session.
func Compare(earlier, later Sent) Change { return compare(earlier, later, 0, new(gists)) }

// compare is Compare for requests that are known to start alike. shared counts those messages.
func compare(earlier, later Sent, shared int, known *gists) Change {
	c := newComparison(earlier, later, shared, known)
	c.findNew()
	c.compareTools()
	if c.History != "" || later.Call.Purpose != "" {
		c.countNew()
	}
	return c.Change
}

// CompareStart is Compare for two requests that part ways, as the first calls of a turn's versions do.
// All of the later one from their first difference on counts as new.
func CompareStart(earlier, later Sent) Change {
	c := newComparison(earlier, later, 0, new(gists))
	c.Partial = c.History != ""
	c.History = ""
	c.New = c.nowAt
	c.compareTools()
	c.countNew()
	return c.Change
}

func (c *comparison) countNew() {
	for _, object := range c.later.Call.Messages(c.New) {
		c.NewTokens += int(c.gists.of(c.later.Dump, object).tokens)
	}
}

// comparison is the work of compare.
type comparison struct {
	Change
	earlier, later Sent
	gists          *gists

	oldSystem, newSystem *dump.Object   // that differ, if System is set; nil for none
	before, now          []*dump.Object // the two histories from their first difference on
	nowAt                int            // the position of now in the later request
}

// newComparison settles System, History and Kept, which is all that entries need. It reads as little as it can.
func newComparison(earlier, later Sent, shared int, known *gists) *comparison {
	shared = min(shared, earlier.Call.Count, later.Call.Count)
	c := &comparison{earlier: earlier, later: later, gists: known, nowAt: shared}
	c.before = earlier.Call.Messages(shared)
	c.now = later.Call.Messages(shared)
	c.compareSystem(earlier.Call.System, later.Call.System)
	if shared == 0 {
		var oldLead, newLead *dump.Object
		oldLead, c.before = cutSystem(c.before)
		newLead, c.now = cutSystem(c.now)
		c.nowAt = later.Call.Count - len(c.now)
		if !startsUnread(c.before) && !startsUnread(c.now) { // a message that is missing may be the system prompt
			c.compareSystem(oldLead, newLead)
		}
	}
	if later.Call.Purpose != "" { // its last message is its own instruction
		c.now = c.now[:max(len(c.now)-1, 0)]
		c.Partial = len(c.now) < len(c.before)
		c.before = c.before[:min(len(c.before), len(c.now))]
	}
	c.compareHistory()
	return c
}

func cutSystem(messages []*dump.Object) (system *dump.Object, rest []*dump.Object) {
	if len(messages) > 0 && messages[0].Class() == message.System {
		return messages[0], messages[1:]
	}
	return nil, messages
}

func startsUnread(messages []*dump.Object) bool { return len(messages) > 0 && messages[0].Size() == 0 }

func (c *comparison) compareSystem(old, current *dump.Object) {
	if old == current {
		return
	}
	if old != nil && current != nil {
		switch c.liken(old, current) {
		case same:
			return
		case unreadable:
			c.Unread = true
			c.oldSystem, c.newSystem = old, current // the entry says what is wrong with it
			return
		case shortened, different:
		}
	}
	c.System = true
	c.oldSystem, c.newSystem = old, current
}

// compareHistory is the one rule for rewrites.
func (c *comparison) compareHistory() {
	first := same
	summarizedAlike := false // a second summary may say just what the first did
	for len(c.before) > 0 && len(c.now) > 0 {
		first = c.liken(c.before[0], c.now[0])
		if first != same {
			break
		}
		if c.now[0].Class() == message.Checkpoint && !SameStored(c.before[0], c.now[0]) {
			summarizedAlike = true
		}
		c.before, c.now = c.before[1:], c.now[1:]
		c.nowAt++
	}
	c.Kept = c.nowAt
	if c.nowAt > 0 && c.later.Call.Message(0).Class() == message.System {
		c.Kept--
	}
	switch {
	case len(c.before) == 0:
	case first == unreadable, c.before[0] == nil:
		c.History = api.CauseGap
		c.Unread = true
	case summarizedAlike, c.summarized():
		c.History = api.CauseCompaction
	case first == shortened && c.onlyShortened():
		c.History = api.CausePruned
	default:
		c.History = api.CauseRewritten
	}
}

// summarized reports whether the later history has a summary that the earlier had not.
func (c *comparison) summarized() bool {
	return slices.ContainsFunc(c.now, func(object *dump.Object) bool {
		isOld := func(old *dump.Object) bool { return SameStored(old, object) }
		return object.Class() == message.Checkpoint && !slices.ContainsFunc(c.before, isOld)
	})
}

// onlyShortened reports whether every earlier message is in its place, as it was or pruned.
func (c *comparison) onlyShortened() bool {
	if len(c.now) < len(c.before) {
		return false
	}
	for i, old := range c.before {
		if likeness := c.liken(old, c.now[i]); likeness != same && likeness != shortened {
			return false
		}
	}
	return true
}

// compareTools goes by the text, since a model reads a schema's keys in the order that they are sent.
func (c *comparison) compareTools() {
	old, current := c.earlier.Call.Tools, c.later.Call.Tools
	if old == current {
		return
	}
	c.Tools = ToolsChanged
	if old == nil || current == nil {
		return
	}
	before, oldErr := c.earlier.Read(old)
	now, newErr := c.later.Read(current)
	switch {
	case oldErr != nil || newErr != nil:
		c.Tools = ToolsKept
		c.Unread = true
	case before == now:
		c.Tools = ToolsKept
	case onlyAdds(message.Definitions(before), message.Definitions(now)) && c.announcesTools():
		c.Tools = ToolsAnnounced
	}
}

func onlyAdds(before, now []message.Definition) bool {
	for _, tool := range now {
		if len(before) > 0 && before[0].Raw == tool.Raw {
			before = before[1:]
		}
	}
	return len(before) == 0
}

func (c *comparison) announcesTools() bool {
	isAddition := func(block message.Block) bool { return block.Type == message.BlockToolAddition }
	return slices.ContainsFunc(c.later.Call.Messages(c.New), func(object *dump.Object) bool {
		m, _ := Parse(c.later.Dump, object) // one that cannot be read announces nothing
		return slices.ContainsFunc(m.Blocks, isAddition)
	})
}
