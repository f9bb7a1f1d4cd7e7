package findings

import (
	"github.com/dsh-retake/dsh-retake/host/rules"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// droppedInstructions finds the user's rules that a compaction left out and that have not been put back.
// They cost no money, so they are findings whatever the session cost.
func (st *study) droppedInstructions() []*suspect {
	dropped := suspectList{kind: api.FindDroppedInstruction, marks: true}
	for _, rule := range rules.Follow(st.Session) {
		if !rule.Restored {
			culprit := dropped.named(rule.Text)
			culprit.Count = 1
			st.charge(culprit, rule.At, amount{})
		}
	}
	return dropped.list
}
