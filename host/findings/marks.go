package findings

import (
	"math"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// realMoney is the least that a turn must lose to be marked in the chat: a cent, in the price table's currency.
const realMoney = 0.01

// marksOf finds the turns in which the shown culprits lost instructions or real money.
func (st *study) marksOf(suspects []*suspect) (marks []api.Mark) {
	for n := range st.Turns.List {
		turn := &st.Turns.List[n]
		mark := api.Mark{Turn: turn.Number}
		most := 0.0 // the most that one culprit lost at one call
		for i := turn.First; i < st.Next(turn.Last); i++ {
			for _, s := range suspects {
				cost, charged := s.byCall[i]
				mark.Cost += cost.Cost
				lost := cost.Cost
				if charged && s.Kind == api.FindDroppedInstruction {
					lost = math.Inf(1) // a lost instruction outranks any money
				}
				if lost > most {
					most = lost
					mark.Kind = s.Kind
					mark.Seq = st.Calls[i].Seq
				}
			}
		}
		if mark.Cost >= realMoney || mark.Kind == api.FindDroppedInstruction {
			mark.Reply = st.replyID(turn)
			marks = append(marks, mark)
		}
	}
	return marks
}

// replyID is DSH's id of a turn's last reply.
// If the dump does not record it, it is read from the next request, which holds that reply.
func (st *study) replyID(turn *session.Turn) string {
	next := st.Next(turn.Last)
	if id := st.Calls[turn.Last].ReplyID(); id != "" || next == len(st.Calls) {
		return id
	}
	for _, object := range st.Calls[next].Messages(st.Between(turn.Last, next).New) {
		if object.Class() == message.Assistant {
			reply, _ := session.Parse(st.Dump, object) // one that cannot be read has no id
			return strings.Clone(reply.ID)
		}
	}
	return ""
}
