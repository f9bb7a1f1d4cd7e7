package session

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// ToolCalls names the tool calls of a reply. It keeps none of the reply in memory.
func ToolCalls(reply *message.Message) (calls []api.ToolBrief) {
	for i := range reply.Blocks {
		if block := &reply.Blocks[i]; block.Type == message.BlockToolCall {
			calls = append(calls, api.ToolBrief{
				ID:      strings.Clone(block.ID),
				Name:    jsonstr.String(strings.Clone(block.Name)),
				Subject: jsonstr.String(block.Subject()),
			})
		}
	}
	return calls
}

func callWithID(calls []api.ToolBrief, id string) *api.ToolBrief {
	if at := slices.IndexFunc(calls, func(call api.ToolBrief) bool { return call.ID == id }); at >= 0 {
		return &calls[at]
	}
	return nil
}

// mostResults is how far a result may stand from the reply that asked for it.
const mostResults = 256

// replyBefore walks back from a tool's result to the reply that asked for it. It gives -1 if there is none.
func replyBefore(result int, isReply func(int) bool) int {
	for at := result - 1; at >= max(result-mostResults, 0); at-- {
		if isReply(at) {
			return at
		}
	}
	return -1
}

// ReplyBefore is the entry of the reply that the tool's result at an index answers, or -1.
func (s *Session) ReplyBefore(index int) int {
	return replyBefore(index, func(i int) bool { return s.Entry(i).Kind() == api.KindAssistant })
}

// CallBehind finds the tool call that the result at a position of a request answers, or gives nil.
func (s *Session) CallBehind(call *dump.Call, position int, toolCallID string) *api.ToolBrief {
	at := replyBefore(position, func(i int) bool { return call.Message(i).Class() == message.Assistant })
	if at < 0 {
		return nil
	}
	reply, _ := Parse(s.Dump, call.Message(at)) // one that cannot be read has no calls
	return callWithID(ToolCalls(&reply), toolCallID)
}
