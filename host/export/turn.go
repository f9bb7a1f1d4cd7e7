package export

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Why the newest turn cannot be written. Only ErrNoFolder means that the session is unknown.
var (
	ErrNoFolder    = worded.Refuse(api.CodeNoDump, text.SessionHasNoDump)
	ErrNoRequests  = worded.Refuse(api.CodeNoDump, text.NoReadableCall)
	ErrNoPrompt    = worded.Refuse(api.CodeNoUser, text.TurnOpenerMissing)
	ErrRewritten   = worded.Refuse(api.CodeFork, text.TurnRewritten)
	ErrNotCaptured = worded.Refuse(api.CodeNotCaptured, text.NewestTurnMissing)
	ErrAllLeftOut  = worded.Refuse(api.CodeEmpty, text.TurnFilteredOut)
)

// chooseTurn chooses what the filters keep of the newest turn.
func (x *Export) chooseTurn(filters api.TurnPrefs) error {
	s := x.source
	if !s.Session.Index().Exists() {
		return ErrNoFolder
	}
	if len(s.Session.Calls) == 0 {
		return ErrNoRequests
	}
	items, err := gatherTurn(s)
	if err != nil {
		return err
	}
	for _, item := range items {
		if s.Peek(item).Kind() == api.KindUser {
			x.PromptID = s.Load(item).Message.ID
		}
	}
	x.request.Kind = cmp.Or(x.request.Kind, api.KindOfFormat(filters.Format))
	if x.request.Kind == api.ExportMessages { // it has no option for reasoning, so a think call counts as a tool's
		s.Reasoning = false
	}
	if x.request.Kind != api.ExportPayload { // a request is written whole
		items = filtered(s, items, filters)
	}
	if len(items) == 0 {
		return ErrAllLeftOut
	}
	for _, item := range items {
		s.Chosen.Add(document.Run{Item: item, Count: 1})
	}
	return nil
}

func filtered(s *document.Source, items []document.Item, filters api.TurnPrefs) []document.Item {
	s.OmitToolCalls = !filters.IncludeTools
	input := inputOf(s, items)
	return slices.DeleteFunc(items, func(item document.Item) bool {
		if item == input {
			return !filters.IncludeUserInput
		}
		return !passes(s, item, filters)
	})
}

// inputOf is the message that set a turn off. DSH may put context before a subagent's task.
func inputOf(s *document.Source, items []document.Item) document.Item {
	for _, item := range items {
		if s.Peek(item).Kind() != api.KindContext {
			break
		}
		if s.Load(item).Source == "agent-message" {
			return item
		}
	}
	return items[0]
}

func passes(s *document.Source, item document.Item, filters api.TurnPrefs) bool {
	switch entry := s.Peek(item); entry.Kind() {
	case api.KindUser:
		return filters.IncludeUserInput
	case api.KindContext, api.KindSystem:
		return filters.IncludeInjected
	case api.KindTool:
		return filters.IncludeTools
	case api.KindAssistant:
		if filters.IncludeTools && entry.Slot == session.SlotMessage {
			return true
		}
		c := s.Load(item) // a failed call's reply may be empty, and another may have been only tool calls
		return len(c.Message.Blocks) > 0 || c.Damage.Exists()
	default:
		return true
	}
}

// gatherTurn fills in the newest turn, and lists its items. They come from the last segment that holds its
// opening, and then from each later one, if a compaction has removed that.
func gatherTurn(s *document.Source) ([]document.Item, error) {
	in := s.Session
	turns := in.DivideIntoTurns(0)
	newest := turns.Of(len(in.Calls))
	if newest == nil || newest.Opening < 0 {
		return nil, ErrNoPrompt
	}
	turn := &document.Turn{
		First:  newest.First,
		Prompt: in.Calls[newest.First].Message(newest.Opening),
		Last:   in.Calls[newest.Last],
	}
	response, err := in.Response(turn.Last)
	turn.Unfinished = err != nil || response.Kind() == api.StatusToolCalls
	if err == nil {
		turn.Interrupted = document.Interruption(&response)
	}
	s.Turn = turn

	opening := lastEntryOf(in, turn.Prompt)
	if opening < 0 {
		return nil, ErrNoPrompt
	}
	turn.Prompt = in.Entry(opening).Object
	start := in.Segments[in.Entry(opening).Segment]
	last := document.LastCalls(in)
	turn.Start = last[start.Index]
	items := messagesOf(in, opening, start)
	for _, segment := range in.Segments[start.Index+1:] {
		added, err := addedBy(in, segment, last[segment.Index-1])
		if err != nil {
			return nil, err
		}
		items = append(items, added...)
	}
	return items, nil
}

// lastEntryOf finds the last entry of a message, or gives -1. One that was edited, as when DSH offloads its images,
// keeps its id.
func lastEntryOf(in *session.Session, object *dump.Object) int {
	sought, _ := session.Parse(in.Dump, object) // one that cannot be read has no id
	for i := in.Len() - 1; i >= 0; i-- {
		candidate := in.Entry(i).Object
		if candidate == object {
			return i
		}
		if sought.ID != "" && candidate.Class() == object.Class() && in.LoadBody(i).Message.ID == sought.ID {
			return i
		}
	}
	return -1
}

// messagesOf lists a segment's entries from an index on, without the system prompt and the tools.
func messagesOf(in *session.Session, from int, segment api.Segment) (items []document.Item) {
	for i := from; i < segment.FirstEntry+segment.EntryCount; i++ {
		entry := in.Entry(i)
		isMessage := entry.Slot == session.SlotMessage || entry.Slot == session.SlotReply
		if isMessage && entry.Object.Class() != message.Checkpoint {
			items = append(items, document.Item{Index: i})
		}
	}
	return items
}

// addedBy lists what a segment adds to the call before it. So of a result that was pruned, the first form stays.
func addedBy(in *session.Session, segment api.Segment, before *dump.Call) (items []document.Item, err error) {
	if segment.EntryCount == 0 { // a request without any message
		return nil, ErrRewritten
	}
	first := in.Entry(segment.FirstEntry).Call
	kept := session.Hashes(first.Messages(0))
	isGone := func(object *dump.Object) bool { return object == nil || !kept[object.Hash] }
	tookStepBack := slices.ContainsFunc(before.Messages(0), func(object *dump.Object) bool {
		return isGone(object) && object.Class() != message.Context && object.Class() != message.System
	})
	if tookStepBack && segment.Cause != api.CauseCompaction && segment.Cause != api.CausePruned {
		return nil, ErrRewritten
	}
	from, to := in.Position(before), in.Position(first)
	for at := from + 1; at < to; at++ {
		if in.Calls[at].Purpose != api.PurposeCompaction {
			continue
		}
		// The summarizer alone may have been sent the results of the last step.
		request := in.Parts(in.Calls[at])
		for i := newParts(request.Sent(), in.Calls[at], in.Between(from, at)); i < request.Sent(); i++ {
			if entry := request.Entry(i); entry.Kind() == api.KindTool && isGone(entry.Object) {
				kept[entry.Object.Hash] = true // a summarizer may be asked twice
				aside := &document.Aside{Request: request, Index: i}
				items = append(items, document.Item{Index: segment.FirstEntry - 1, Aside: aside})
			}
		}
	}
	fresh := segment.FirstEntry + newParts(in.Parts(first).Sent(), first, in.Between(from, to))
	return append(items, messagesOf(in, fresh, segment)...), nil
}

// newParts is where a call's new messages start among its parts, of which they are the last.
func newParts(parts int, call *dump.Call, change session.Change) int {
	return max(parts-(call.Count-change.New), 0)
}
