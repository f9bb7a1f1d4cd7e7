package session

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Turn is all that one prompt set off.
type Turn struct {
	Number      int
	First, Last int // the positions of its first and last conversation calls; summarizers may lie between
	// Opening is the position, in its first call, of the message that opened it: a prompt, or else what DSH woke the
	// model with, such as a subagent's task or report. It is -1 if the turn began before anything that the dump holds.
	Opening int
}

// Place is where in the conversation a call was made. Both count from 1; a side call has no step.
type Place struct{ Turn, Step int }

// Turns is a session divided into turns.
type Turns struct {
	List   []Turn
	Places []Place // one for each call
}

// Of is the turn that the call at position i was made in, or after. It is nil before the first conversation call.
func (t *Turns) Of(i int) *Turn {
	for n := len(t.List) - 1; n >= 0; n-- {
		if t.List[n].First <= i {
			return &t.List[n]
		}
	}
	return nil
}

// DivideIntoTurns takes DSH's own turn and step where they are recorded, and infers them for older dumps.
// first is the number of a fork's first turn, if its lineage tells; 0 counts the turns that it inherited.
func (s *Session) DivideIntoTurns(first int) *Turns {
	turns := &Turns{Places: make([]Place, len(s.Calls))}
	previous := -1
	for i, call := range s.Calls {
		if !s.Converses(i) {
			continue
		}
		news := s.newsOf(previous, i)
		var place Place
		switch {
		case s.Unrelated():
			place = Place{len(turns.List) + 1, 1}
		case call.Turn > 0:
			place = Place{call.Turn, call.Step}
		case previous < 0:
			place = Place{cmp.Or(first, news.turns, 1), news.replies + 1}
		default:
			place = news.after(turns.Places[previous])
		}
		if previous < 0 || place.Turn != turns.Places[previous].Turn {
			turns.List = append(turns.List, Turn{Number: place.Turn, First: i, Opening: news.openingOf(call)})
		}
		turns.List[len(turns.List)-1].Last = i
		turns.Places[i] = place
		previous = i
	}
	s.placeOthers(turns)
	return turns
}

// placeOthers gives the calls that are no steps the turn that they were made in or after.
func (s *Session) placeOthers(turns *Turns) {
	current := Place{Turn: 1}
	if len(turns.List) > 0 {
		current.Turn = max(turns.List[0].Number-1, 1) // they follow an inherited turn
	}
	for i, call := range s.Calls {
		switch {
		case s.Converses(i):
			current = turns.Places[i]
		case call.Purpose == "": // it was forwarded
			turns.Places[i] = current
		default:
			turns.Places[i].Turn = cmp.Or(call.Turn, current.Turn)
		}
	}
}

// news is what a call's new messages tell of turns.
type news struct {
	from    int // the position of the first
	count   int
	turns   int // that they open
	opening int // the position of the message that opens the last of those, or -1
	replies int // after that message
}

// after is the place of a call that follows one.
func (n news) after(before Place) Place {
	switch {
	case n.turns > 0:
		return Place{before.Turn + n.turns, n.replies + 1}
	case n.count == 0: // another attempt
		return before
	default:
		return Place{before.Turn, before.Step + max(n.replies, 1)}
	}
}

// openingOf settles the opening of the turn that a call is the first of.
func (n news) openingOf(call *dump.Call) int {
	if call.Step != 1 {
		return n.opening
	}
	// DSH says that the turn starts here, so its prompts are the last run of them, whatever they follow.
	opening := n.opening
	for at := call.Count - 1; at >= n.from; at-- {
		switch class := call.Message(at).Class(); {
		case class == message.Prompt:
			opening = at
		case opening == at+1, class == message.Assistant, class == message.Tool:
			return opening
		}
	}
	return opening
}

// newsOf reads the messages that the call at position i adds to the conversation call before it, if there is one.
//
// A prompt opens a turn, unless it follows a tool's result and so steers one. A result that is an error does not
// count, since cancelling a tool leaves one. Where the model had finished and no prompt comes, DSH opened the turn.
func (s *Session) newsOf(previous, i int) news {
	n := news{opening: -1}
	if previous >= 0 && !s.Unrelated() {
		n.from = s.Between(previous, i).New
	}
	messages := s.Calls[i].Messages(n.from)
	n.count = len(messages)
	var last *dump.Object // the last prompt, reply, result or summary
	woken := -1           // the position of the first context since the model finished
	open := func(at int) {
		n.turns++
		n.opening = n.from + at
		n.replies = 0
		woken = -1
	}
	for at, object := range messages {
		switch object.Class() {
		case message.Prompt:
			if last.Class() == message.Tool && !s.failed(last) {
				continue
			}
			open(at)
		case message.Context:
			if woken < 0 && (last.Class() == message.Assistant || last == nil && s.finished(previous)) {
				woken = at
			}
			continue
		case message.Assistant:
			if woken >= 0 {
				open(woken)
			}
			n.replies++
		case message.Tool, message.Checkpoint:
			woken = -1
		case message.System, message.None:
			continue
		}
		last = object
	}
	if woken >= 0 {
		open(woken)
	}
	return n
}

func (s *Session) failed(result *dump.Object) bool {
	m, _ := Parse(s.Dump, result) // one that cannot be read is taken for a success
	return m.IsError
}

// finished reports whether the model had nothing more to do after the call at position i. It is true before any call.
func (s *Session) finished(i int) bool {
	if i < 0 {
		return true
	}
	response, err := s.Response(s.Calls[i])
	return err == nil && response.Kind() == api.StatusStop
}

// Prompts lists what the user typed in a turn: what opened it, and then what steered it.
func (s *Session) Prompts(turn *Turn) (prompts []*dump.Object) {
	from := turn.Opening
	if from < 0 {
		from = s.Calls[turn.First].Count
	}
	for i := turn.First; ; {
		for _, object := range s.Calls[i].Messages(from) {
			if object.Class() == message.Prompt {
				prompts = append(prompts, object)
			}
		}
		if i == turn.Last {
			return prompts
		}
		next := s.Next(i)
		from = s.Between(i, next).New
		i = next
	}
}
