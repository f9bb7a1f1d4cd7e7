package session

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// findNew tells where the later request stops repeating, editing or summarizing the earlier one.
func (c *comparison) findNew() {
	c.New = c.nowAt
	if c.History == "" || c.History == api.CausePruned {
		c.New += len(c.before)
		return
	}
	// Hashes align most of a history unread. What follows the last one that matches goes by its wording.
	oldEnd, end := c.lastInCommon()
	if c.History == api.CauseCompaction {
		c.New += end + c.spared(c.before[oldEnd:], c.now[end:])
	} else {
		c.New += end + c.resent(c.before[oldEnd:], c.now[end:])
	}
}

// lastInCommon gives the ends, in before and in now, of the last message that both hold or that summarizes.
func (c *comparison) lastInCommon() (oldEnd, end int) {
	ends := make(map[dump.Hash]int, len(c.before))
	for i, object := range c.before {
		if object != nil {
			ends[object.Hash] = i + 1
		}
	}
	for i, object := range c.now {
		if object != nil && ends[object.Hash] > 0 {
			oldEnd = max(oldEnd, ends[object.Hash])
			end = i + 1
		} else if object.Class() == message.Checkpoint {
			end = i + 1
		}
	}
	return oldEnd, end
}

// wordings gives the hash of each message's Wording.
func (c *comparison) wordings(d *dump.Dump, objects []*dump.Object) []uint64 {
	words := make([]uint64, len(objects))
	for i, object := range objects {
		words[i] = c.gists.of(d, object).wording
	}
	return words
}

// resent counts the leading messages of now that stand for before, as they were or edited.
// Each takes the earliest match, or a new "continue" would pass for an old one.
func (c *comparison) resent(before, now []*dump.Object) (end int) {
	if len(before) == 0 || len(now) == 0 {
		return 0
	}
	old := c.wordings(c.earlier.Dump, before)
	lastInOld := map[uint64]int{}
	for i, words := range old {
		lastInOld[words] = i
	}
	current := c.wordings(c.later.Dump, now)
	places := map[uint64][]int{}
	for i, words := range current {
		places[words] = append(places[words], i)
	}
	answered := 0 // a prompt after the last reply is a new one, as when a plugin rewinds a session in place
	for i, object := range now {
		if object.Class() == message.Assistant {
			answered = i
		}
	}
	for i := 0; i < len(old) && end < len(current); i++ {
		class := before[i].Class()
		edited := class == now[end].Class() && lastInOld[current[end]] <= i
		if edited && class == message.Prompt && end >= answered && old[i] != current[end] {
			break
		}
		ahead := places[old[i]]
		next, _ := slices.BinarySearch(ahead, end)
		switch {
		case old[i] == current[end], edited:
			end++
		case next < len(ahead) && class != message.Context: // DSH injects the same context again in later turns
			end = ahead[next] + 1
		}
	}
	return end
}

// spared counts the leading messages of now that repeat the end of before, which is what a compaction keeps.
// DSH may prune those at the same time.
func (c *comparison) spared(before, now []*dump.Object) (end int) {
	before = before[max(len(before)-len(now), 0):]
	matched := false
	for _, old := range before {
		matched = c.gists.of(c.earlier.Dump, old).identity == c.gists.of(c.later.Dump, now[end]).identity
		if matched {
			end++
		}
	}
	if !matched {
		return 0
	}
	return end
}
