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
	repeated := lineUp{kind: api.FindRepeatedResult}
	large := lineUp{kind: api.FindLargeResult}
	earlier := newEarlierResults(st)
	for _, held := range st.stays {
		if held.object.Class() != message.Tool {
			continue
		}
		cost := st.cost(held)
		carriedBy := int(st.carrying(1, held.from, held.to).Tokens)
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

// earlierResults finds a result's twin by its size first, so that few are read.
type earlierResults struct {
	*study
	bySize map[int][]*stay
	seed   maphash.Seed
	sums   map[*stay]uint64
}

// sizeStep is more than the ids of two results with one text differ by.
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

// sum is 0 for a result that cannot be read.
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
	call := st.CallBehind(st.Calls[held.from], held.came, result.ToolCallID)
	if call == nil {
		return message.SourceUnknown
	}
	return string(cmp.Or(call.Subject, call.Name))
}
