package findings

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// What it takes for a result to be large, and to have been carried far.
const (
	largeTokens     = 8000
	farCalls        = 5
	leastLargeShare = 0.005 // of the session's cost. A cheaper result is not read to learn its subject.
)

// costlyResults finds results that the model had already, and large ones that many calls then carried.
// A result is in one finding at most.
func (st *study) costlyResults() []*suspect {
	repeated := suspectList{kind: api.FindRepeatedResult}
	large := suspectList{kind: api.FindLargeResult}
	earlier := newEarlierResults(st)
	for _, held := range st.stays {
		if held.object.Class() != message.Tool {
			continue
		}
		cost := st.cost(held)
		carriedBy := st.billedCalls(held.from, held.to)
		switch {
		case earlier.repeats(held):
			culprit := repeated.named(st.subjectOf(held))
			culprit.Count++
			st.charge(culprit, held.from, cost)
		case held.tokens >= largeTokens && carriedBy >= farCalls && cost.shareOf(st.total) >= leastLargeShare:
			culprit := large.named(st.subjectOf(held))
			culprit.Count = max(culprit.Count, carriedBy)
			st.charge(culprit, held.from, cost)
		}
	}
	return append(repeated.list, large.list...)
}

// earlierResults finds an earlier result with the same text. It compares sizes first, so that few have to be read.
type earlierResults struct {
	*study
	bySize map[int][]*stay
	seed   maphash.Seed
	sums   map[*stay]uint64
}

// sizeStep is how finely results are grouped by size.
// Two with the same text differ only in their ids, whose lengths differ by less than this.
const sizeStep = 8

func newEarlierResults(st *study) *earlierResults {
	return &earlierResults{st, map[int][]*stay{}, maphash.MakeSeed(), map[*stay]uint64{}}
}

// repeats notes a result, and reports whether the request that brought it held its text already.
func (e *earlierResults) repeats(held *stay) bool {
	size := held.object.Size() / sizeStep
	for near := size - 1; near <= size+1; near++ {
		e.bySize[near] = slices.DeleteFunc(e.bySize[near], func(twin *stay) bool { return twin.to <= held.from })
		for _, twin := range e.bySize[near] {
			if sum := e.sum(twin); sum != 0 && sum == e.sum(held) {
				return true
			}
		}
	}
	e.bySize[size] = append(e.bySize[size], held)
	return false
}

// sum is a hash of a result's content, or 0 if it cannot be read.
func (e *earlierResults) sum(held *stay) uint64 {
	sum, known := e.sums[held]
	if known {
		return sum
	}
	if m, read := session.Parse(e.Dump, held.object); read {
		m.ToolCallID = ""
		sum = maphash.String(e.seed, session.Wording(&m))
	}
	e.sums[held] = sum
	return sum
}

// subjectOf is the file or command that a result is of, or else its tool.
func (st *study) subjectOf(held *stay) string {
	result, _ := session.Parse(st.Dump, held.object) // one that cannot be read answers no call
	call := st.CallBehind(st.Calls[held.from], held.firstIndex, result.ToolCallID)
	if call == nil {
		return message.SourceUnknown
	}
	return string(cmp.Or(call.Subject, call.Name))
}
