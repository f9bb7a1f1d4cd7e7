package otlp

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// sent is the parts of a request that its span holds.
type sent struct {
	system, tools *dump.Object
	messages      []*dump.Object
}

func (s sent) messageBytes() (size int) {
	for _, object := range s.messages {
		size += object.Size()
	}
	return size
}

// Size is roughly that of a call's span, in bytes.
func (t *Tracer) Size(at int) int {
	const usualSpan, usualReply = 1500, 500
	if !t.Content.Messages {
		return usualSpan
	}
	parts := t.sent(at)
	return usualSpan + usualReply + parts.system.Size() + parts.tools.Size() + parts.messageBytes()
}

func (t *Tracer) sent(at int) sent {
	if t.Content.NewOnly && at > 0 {
		return t.Content.Only.partsOf(t.newIn(at))
	}
	call := t.Session.Calls[at]
	return t.Content.Only.partsOf(sent{call.System, call.Tools, call.Messages(0)})
}

// newIn is what a call sent and the call before it did not. For a conversation call, side calls do not count.
func (t *Tracer) newIn(at int) (fresh sent) {
	calls := t.Session.Calls
	call, kept := calls[at], calls[at].Kept
	for at--; at > 0 && call.Purpose == "" && calls[at].Purpose != ""; at-- {
		kept = min(kept, calls[at].Kept)
	}
	before := calls[at]
	if call.System != before.System {
		fresh.system = call.System
	}
	if call.Tools != before.Tools {
		fresh.tools = call.Tools
	}
	// Pruning changes a message in the middle, and those after it are not new for that.
	held := map[*dump.Object]int{}
	for _, object := range before.Messages(kept) {
		held[object]++
	}
	fresh.messages = slices.DeleteFunc(call.Messages(kept), func(object *dump.Object) bool {
		if object == nil || held[object] == 0 {
			return false
		}
		held[object]--
		return true
	})
	return fresh
}
