package rules

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Dropped is a rule that a compaction left out.
type Dropped struct {
	Text     string
	At       int  // the position of the first call without it, or of the summarizer if no call has followed
	Restored bool // the user has said it again since

	topic topic
}

// rule is one that the model can still read, in its prompt or in a summary.
type rule struct {
	text   string
	prompt *dump.Object
}

// follower carries a session's rules from one compaction to the next.
type follower struct {
	*session.Session
	alive   []rule
	dropped []Dropped
	typed   Vocabulary
	read    map[*dump.Object]bool
}

// Follow lists the rules that a session's compactions left out, in the order that they went.
func Follow(s *session.Session) []Dropped {
	summarizes := func(call *dump.Call) bool { return call.Purpose == api.PurposeCompaction }
	compacts := func(segment api.Segment) bool { return segment.Cause == api.CauseCompaction }
	if !slices.ContainsFunc(s.Calls, summarizes) && !slices.ContainsFunc(s.Segments, compacts) {
		return nil
	}
	f := &follower{Session: s, read: map[*dump.Object]bool{}}
	before := -1
	for i := s.Next(-1); i < len(s.Calls); i = s.Next(i) {
		var change session.Change
		if before >= 0 {
			change = s.Between(before, i)
		} else if summarizer := s.SummarizerBefore(i); summarizer >= 0 { // a branch that was compacted at once
			f.hear(s.Calls[summarizer].Messages(0))
			f.compact(i, s.Calls[i].Messages(0), "")
		}
		switch change.History {
		case api.CauseCompaction:
			f.compact(i, s.Calls[i].Messages(0)[:change.New], "")
		case api.CauseRewritten: // a prompt that was edited or rewound away was taken back
			held := session.Hashes(s.Calls[i].Messages(0))
			was := session.Hashes(s.Calls[before].Messages(0))
			f.alive = slices.DeleteFunc(f.alive, func(r rule) bool { return was[r.prompt.Hash] && !held[r.prompt.Hash] })
		default:
		}
		f.hear(s.Calls[i].Messages(change.New))
		before = i
	}
	if pending := s.SummarizerBefore(len(s.Calls)); pending >= 0 && before >= 0 {
		summarized := session.Hashes(s.Calls[pending].Messages(0))
		kept := slices.DeleteFunc(s.Calls[before].Messages(0), func(object *dump.Object) bool {
			return object == nil || summarized[object.Hash]
		})
		summary := s.Reply(s.Calls[pending])
		f.compact(pending, kept, summary.Text("\n", false))
	}
	return f.dropped
}

// hear takes the rules of new prompts, which may also say a dropped one again.
func (f *follower) hear(messages []*dump.Object) {
	for _, object := range messages {
		if object.Class() != message.Prompt || f.read[object] {
			continue
		}
		f.read[object] = true
		prompt, _ := session.Parse(f.Dump, object) // one that cannot be read has no rule
		typed := prompt.Text("\n", false)
		f.typed.Add(typed)
		var said Record
		for _, text := range In(typed) {
			said.Add(text)
			f.alive = slices.DeleteFunc(f.alive, func(r rule) bool { return r.text == text })
			f.alive = append(f.alive, rule{text, object})
		}
		for n := range f.dropped {
			f.dropped[n].Restored = f.dropped[n].Restored || said.repeats(f.dropped[n].topic)
		}
	}
}

// compact drops the rules that neither the messages which a compaction left, nor a summary, speak of.
func (f *follower) compact(at int, left []*dump.Object, summary string) {
	if len(f.alive) == 0 {
		return
	}
	var record Record
	record.Add(summary)
	for _, object := range left {
		if class := object.Class(); class == message.Checkpoint || class == message.Prompt || object.Size() == 0 {
			m, read := session.Parse(f.Dump, object)
			if !read {
				return // it may hold any of them
			}
			record.Add(m.Text("\n", false))
		}
	}
	held := session.Hashes(left)
	// A reworded rule may be any of those that seem lost. Which one cannot be told, now or at a later compaction.
	reworded := record.Rewords(&f.typed)
	f.alive = slices.DeleteFunc(f.alive, func(r rule) bool {
		lost := !held[r.prompt.Hash] && record.Lacks(r.text)
		if lost && !reworded {
			f.dropped = append(f.dropped, Dropped{Text: r.text, At: at, topic: topicOf(r.text)})
		}
		return lost
	})
}
