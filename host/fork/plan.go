package fork

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// plan is how to run a turn again, from its prompt or from one of its steps.
type plan struct {
	cut      dsh.Cut
	replaces string // the id of the message that opens the turn in the parent
	prompt   prompt
	// context is the other messages that the first redone step took from the inbox. They are sent again as they were.
	context []json.RawMessage
	model   usedModel

	inherited  permission // what the child gets with the history
	permission permission // what it is to run with: never more than the parent has now

	title string // without a number
	named bool   // the user chose it

	tools    []string // that ran from the cut on
	steering int      // messages that the user sent later in the turn
	running  bool
}

// plan works out a request from the log alone. The choice of model is checked later, against what DSH offers.
// forkNamed tells that the session is itself a fork, and inherited a title that the user chose.
func (l *Log) plan(request *api.ForkRequest, forkNamed bool) (*plan, error) {
	t, err := l.forkable(request)
	if err != nil {
		return nil, err
	}
	redone := t.steps[max(request.Step, 1)-1:]
	from := redone[0]
	p := &plan{
		cut:        l.cutAt(from.start),
		replaces:   t.opener().id,
		context:    []json.RawMessage{},
		model:      from.model,
		inherited:  from.permission,
		permission: from.permission.limitedTo(l.permission),
		tools:      l.toolsFrom(from.start),
		running:    l.running,
	}
	p.cut.InsideTurn = from != t.first()
	for _, later := range redone[1:] {
		p.steering += later.steering
	}

	// A redo keeps the turn's prompt and adds a correction. Otherwise the new prompt takes its place.
	old := readPrompt(t.opener())
	p.prompt = prompt{timeZone: old.timeZone}
	var replaced *input
	if request.Step == 0 {
		p.prompt = old
		replaced = t.opener()
	}
	p.prompt, err = p.prompt.edited(request)
	if err != nil {
		return nil, err
	}
	for _, in := range from.input {
		// A notice that the approval policy has changed would be untrue in a child that has another.
		stale := in.source == "user-approval" && p.permission.approval != from.permission.approval
		if in != replaced && !stale {
			p.context = append(p.context, in.raw)
		}
	}

	// A title that was made from words which the user has taken back must not carry them into the child.
	titleBefore := math.MaxInt
	if replaced != nil && p.prompt.text() != old.text() {
		titleBefore = from.start
	}
	p.title, p.named = l.inheritedTitle(titleBefore, forkNamed)
	if p.title == "" {
		p.title = p.prompt.shown()
	}
	return p, nil
}

// forkable finds the turn that a request names, if it can be run again.
func (l *Log) forkable(request *api.ForkRequest) (*turn, error) {
	if len(l.lacks) > 0 {
		return nil, worded.Refuse(api.ForkUnsupported, text.ForkLacks, strings.Join(l.lacks, ", "))
	}
	if request.Turn < 1 || request.Turn > len(l.turns) {
		return nil, worded.Refuse(api.ForkNotFound, text.ForkNoTurn, request.Turn, len(l.turns))
	}
	t := l.turns[request.Turn-1]
	switch {
	case l.subagent:
		return nil, worded.Refuse(api.ForkSubagent, text.ForkOfSubagent)
	case t.opener() == nil:
		return nil, worded.Refuse(api.ForkNoPrompt, text.ForkNoPrompt, request.Turn)
	case request.Step == 0 && !t.opener().human():
		return nil, worded.Refuse(api.ForkInjected, text.ForkInjected, request.Turn, t.opener().source)
	case request.Step > len(t.steps):
		return nil, worded.Refuse(api.ForkNotFound, text.ForkNoStep, request.Step, request.Turn, len(t.steps))
	case request.Step > 0 && request.Time != 0 && !l.wasAt(request):
		return nil, worded.Refuse(api.ForkOtherStep, text.ForkOtherStep, request.Step, request.Turn)
	}
	return t, nil
}

// wasAt reports whether a request's step was the session's current one at the request's time.
func (l *Log) wasAt(request *api.ForkRequest) bool {
	steps := l.turns[request.Turn-1].steps[request.Step-1:]
	until := int64(math.MaxInt64)
	if len(steps) > 1 {
		until = steps[1].time
	} else if request.Turn < len(l.turns) {
		until = l.turns[request.Turn].first().time
	}
	return steps[0].time <= request.Time && request.Time <= until
}

func (l *Log) cutAt(seq int) dsh.Cut {
	return dsh.Cut{
		Before:   seq,
		Withheld: l.inbox.unclaimedBefore(seq),
		Preset:   l.preset,
		History:  l.historyBefore(seq),
	}
}

// toolsFrom names the tools that ran from a seq on.
func (l *Log) toolsFrom(seq int) []string {
	tools := []string{}
	for _, t := range l.turns {
		for _, s := range t.steps {
			if s.start >= seq {
				tools = append(tools, s.tools...)
			}
		}
	}
	slices.Sort(tools)
	// The think tool changes nothing outside the conversation, so it is no reason for a warning.
	return slices.DeleteFunc(slices.Compact(tools), func(name string) bool { return name == message.ThinkTool })
}

// check refuses a plan that cannot be sent, or that the user must be told about first.
func (p *plan) check(cautious bool) error {
	switch {
	case p.prompt.empty():
		return worded.Refuse(api.ForkEmpty, text.ForkEmpty)
	case cautious && len(p.tools) > 0:
		return worded.Refuse(api.ForkUnconfirmed, text.ForkToolsRan)
	case cautious && p.steering > 0:
		return worded.Refuse(api.ForkUnconfirmed, text.ForkSteered)
	case cautious && p.running:
		return worded.Refuse(api.ForkUnconfirmed, text.ForkStillRunning)
	}
	return nil
}
