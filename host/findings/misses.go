package findings

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// missesByCause groups the misses that no other finding has claimed.
func (st *study) missesByCause() []*suspect {
	causes := suspectList{kind: api.FindCacheMiss, marks: true}
	for i := range st.Accounts {
		call := &st.Accounts[i]
		cause := ledger.MissCause(call)
		// A long session has to be compacted, and an edit is meant to change its prompt.
		edited := cause == string(api.BreakRewritten) && call.Cache.AgainstID != ""
		meant := edited || cause == string(api.BreakCompaction)
		if cause == "" || meant || st.claimed[i] {
			continue
		}
		cost := st.lost(i)
		if cause == api.MissPruned {
			saved := st.savedByPruning(i)
			cost.Cost = max(cost.Cost-saved.Cost, 0)
			cost.Weight = max(cost.Weight-saved.Weight, 0)
		}
		culprit := causes.named(cause)
		culprit.Count++
		st.charge(culprit, i, cost)
	}
	return causes.list
}

// savedByPruning is what the text that the call at position i lacks would have cost, up to the next compaction.
func (st *study) savedByPruning(i int) amount {
	n, isStep := slices.BinarySearchFunc(st.steps, i, func(s step, at int) int { return s.at - at })
	if !isStep || st.steps[n].before < 0 || st.Accounts[st.steps[n].before].Tokens == nil {
		return amount{}
	}
	pruning := st.steps[n]
	cut := st.Accounts[pruning.before].Tokens.Prompt() + pruning.NewTokens - st.Accounts[i].Tokens.Prompt()
	end := len(st.Calls)
	next := slices.IndexFunc(st.steps[n:], func(s step) bool { return s.History == api.CauseCompaction })
	if next >= 0 {
		end = st.steps[n+next].at
	}
	return st.carrying(float64(max(cut, 0)), i, end)
}
