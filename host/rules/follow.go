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

	subject topic
}

// mostFollowed is how many of the newest rules and remarks are compared with. Without a limit, the time taken
// would grow with the square of a session's length.
const mostFollowed = 200

func newest[T any](list []T) []T { return list[max(len(list)-mostFollowed, 0):] }

// follower carries a session's rules from one compaction to the next.
type follower struct {
	*session.Session
	alive            []rule // neither dropped nor withdrawn
	dropped          []Dropped
	latest, previous *dump.Object // the last two prompts
	remarks          []string     // the other sentences that the user typed
	read             map[*dump.Object]bool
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
			f.readPrompts(s.Calls[summarizer].Messages(0))
			f.compact(i, s.Calls[i].Messages(0), "")
		}
		switch change.History {
		case api.CauseCompaction:
			f.compact(i, s.Calls[i].Messages(0)[:change.New], "")
		case api.CauseRewritten:
			f.forgetRewritten(s.Calls[before], s.Calls[i])
		default:
		}
		f.readPrompts(s.Calls[i].Messages(change.New))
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

// forgetRewritten ends the rules whose prompt was edited or rewound away, since the user has taken them back.
func (f *follower) forgetRewritten(before, after *dump.Call) {
	had := session.Hashes(before.Messages(0))
	has := session.Hashes(after.Messages(0))
	f.alive = slices.DeleteFunc(f.alive, func(r rule) bool { return had[r.prompt.Hash] && !has[r.prompt.Hash] })
}

// readPrompts takes in the rules of the prompts that it has not read yet.
func (f *follower) readPrompts(messages []*dump.Object) {
	for _, object := range messages {
		if object.Class() != message.Prompt || f.read[object] {
			continue
		}
		f.read[object] = true
		prompt, _ := session.Parse(f.Dump, object) // one that cannot be read has no rule
		for _, s := range sentencesOf(prompt.Text("\n", false)) {
			f.readSentence(s, object)
		}
	}
}

func (f *follower) readSentence(s sentence, prompt *dump.Object) {
	if prompt != f.latest {
		f.previous = f.latest
		f.latest = prompt
	}
	firmness := s.firmness()
	if slices.ContainsFunc(newest(f.dropped), func(d Dropped) bool { return d.Text == s.text }) {
		firmness = firm // it is being put back, perhaps without the words that brought it in
	} else {
		f.withdraw(s)
	}
	if firmness == noRule {
		f.remarks = newest(append(f.remarks, s.text))
	} else {
		f.addRule(newRule(s.text, firmness, prompt))
	}
}

// addRule starts to follow a rule. A dropped rule that it says again is marked as restored.
func (f *follower) addRule(added rule) {
	const nearlyAll = 0.8
	f.alive = slices.DeleteFunc(f.alive, func(r rule) bool { return r.text == added.text })
	f.alive = newest(append(f.alive, added))
	said := added.subject.meanings()
	recent := newest(f.dropped)
	for n := range recent {
		if recent[n].subject.shareIn(said) >= nearlyAll {
			recent[n].Restored = true
		}
	}
}

// withdraw ends the rules of earlier prompts that a sentence takes back or replaces, if it does.
func (f *follower) withdraw(s sentence) {
	enough := 0.3 // the share of a rule's subject that the sentence must have
	switch {
	case len(f.alive) == 0:
		return
	case cue("withdraws the last").in(s.own):
		last := f.alive[len(f.alive)-1]
		if last.prompt == f.latest || last.prompt == f.previous {
			f.alive = f.alive[:len(f.alive)-1]
		}
	case cue("withdraws").in(s.own):
	case cue("may withdraw").in(s.own):
		enough = 0.45
	default:
		return
	}
	said := topicOf(s.text).meanings()
	f.alive = slices.DeleteFunc(f.alive, func(r rule) bool {
		return r.prompt != f.latest && r.subject.shareIn(said) >= enough
	})
}

// compact drops the rules that a compaction lost: those that neither its summary nor the messages that it left
// still state. at becomes their Dropped.At.
func (f *follower) compact(at int, left []*dump.Object, summary string) {
	if len(f.alive) == 0 {
		return
	}
	var record record
	record.add(summary)
	for _, object := range left {
		if object.Class() == message.Checkpoint || object.Size() == 0 {
			m, read := session.Parse(f.Dump, object)
			if !read {
				return // it may hold any of them
			}
			record.add(m.Text("\n", false))
		}
	}
	held := session.Hashes(left)
	for _, r := range f.alive {
		if held[r.prompt.Hash] {
			record.add(r.text) // it may be an older rule in other words
		}
	}
	var kept []rule
	for n, lacks := range record.lacking(f.alive, f.remarks) {
		r := f.alive[n]
		if lacks && !held[r.prompt.Hash] {
			f.dropped = append(f.dropped, Dropped{Text: r.text, At: at, subject: r.subject})
		} else {
			kept = append(kept, r)
		}
	}
	f.alive = kept
}
