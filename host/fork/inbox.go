package fork

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// input is a message on its way to the model, from the user or injected.
type input struct {
	id, source string
	raw        json.RawMessage
	insertedAt int // the seq of the event that queued it
	claimedAt  int // that of the event in which the agent took it; 0 while it waits, and if it was withdrawn
}

func newInput(value gjson.Result) *input {
	parsed := message.Parse(value.Raw)
	return &input{id: parsed.ID, source: parsed.Source, raw: json.RawMessage(value.Raw)}
}

func (in *input) human() bool { return in.source == message.SourceUser }

// inbox replays the two queues in which DSH holds messages until a turn or a step takes them.
//
// A fork on DSH 0.1 drops what was waiting in its parent, and logs no event for that. Such messages stay in these
// queues, but do no harm: later ones are inserted in front of them.
type inbox struct {
	nextTurn, nextStep []*input
	all                []*input // everything that was ever inserted, in order
}

// splice replays one change. It returns what the agent took, and whether that was from the next-turn queue.
func (b *inbox) splice(seq int, data gjson.Result) (claimed []*input, queued bool) {
	queue := &b.nextStep
	queued = data.Get("target").Str == "next-turn"
	if queued {
		queue = &b.nextTurn
	}
	from := min(max(int(data.Get("start").Int()), 0), len(*queue))
	to := min(from+max(int(data.Get("removedCount").Int()), 0), len(*queue))
	withdrawn := data.Get("outcome").Exists()
	if !withdrawn {
		claimed = slices.Clone((*queue)[from:to])
	}
	for _, in := range claimed {
		in.claimedAt = seq
	}

	var inserted []*input
	for _, value := range data.Get("inserted").Array() {
		in := newInput(value)
		in.insertedAt = seq
		inserted = append(inserted, in)
	}
	*queue = slices.Replace(*queue, from, to, inserted...)
	b.all = append(b.all, inserted...)
	return claimed, queued
}

// unclaimedBefore lists what the events before a seq put in the inbox and the agent did not take by then:
// prompts that were waiting, and those that the user withdrew or rewrote.
func (b *inbox) unclaimedBefore(seq int) []dsh.Insertion {
	unclaimed := []dsh.Insertion{}
	for _, in := range b.all {
		if in.insertedAt < seq && (in.claimedAt == 0 || in.claimedAt >= seq) {
			unclaimed = append(unclaimed, dsh.Insertion{Seq: in.insertedAt, ID: in.id})
		}
	}
	return unclaimed
}

// received reports whether a message was ever put in the inbox.
func (b *inbox) received(id string) bool {
	return slices.ContainsFunc(b.all, func(in *input) bool { return in.id == id })
}
