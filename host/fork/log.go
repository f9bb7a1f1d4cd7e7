// Package fork runs a turn of a DSH session again in a child session, from its prompt or from one of its steps.
//
// A Log is built from the session's events, a plan is a pure function of a Log
// and a request, and a Forker has DSH carry the plan out.
package fork

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// eventShapes names the events that Log.Add reads, and the parts of their data. DSH's process
// sends nothing else, which leaves out the bulk of a log: replies, tool results and tool lists.
const eventShapes dsh.Shapes = `{
	"turn/start": {}, "turn/end": {}, "step/start": {},
	"agent/inbox/spliced": true,
	"user/message": {"id": true, "source": {"kind": true, "plugin": true, "clientTimeZone": true}, "content": true},
	"assistant/message": {"message": {"id": true}},
	"tool/call": {"name": true},
	"request/header": {"header": {"config": true, "adapterDefaults": true}},
	"session/title": {"title": true, "messageSeqs": true},
	"agent-preset/selected": true,
	"permission/preset": true, "sandbox/mode": true, "approval/policy": true
}`

// Log is what forking needs to know of a session. The zero value is an empty one.
type Log struct {
	turns      []*turn
	open       bool // the last turn has not ended
	inbox      inbox
	said       []utterance
	titles     []title // the last is the current one
	preset     string
	permission permission
	model      usedModel

	subagent bool
	running  bool     // unlike open, false after a stop that DSH 0.1 logs no end for
	lacks    []string // what forking needs and this DSH does not have
	next     int      // the seq of the first event not read
}

// utterance is a message of the user's or of the model's.
type utterance struct {
	seq   int
	id    string
	human bool
}

type usedModel struct {
	api.ForkModel
	defaulted bool // nobody chose the effort
}

// Add reads the session's next events.
func (l *Log) Add(events []dsh.Event) {
	for _, event := range events {
		data := gjson.ParseBytes(event.Data)
		l.addToSession(event, data)
		if l.open {
			l.addToTurn(l.turns[len(l.turns)-1], event, data)
		}
	}
}

func (l *Log) addToSession(event dsh.Event, data gjson.Result) {
	switch event.Type {
	case "turn/start":
		l.turns = append(l.turns, &turn{steps: []*step{l.stepAt(event)}})
		l.open = true
	case "agent/inbox/spliced":
		claimed, queued := l.inbox.splice(event.Seq, data)
		if l.open {
			l.turns[len(l.turns)-1].claim(claimed, queued)
		}
	case "user/message":
		if in := newInput(data); in.human() {
			l.said = append(l.said, utterance{seq: event.Seq, id: in.id, human: true})
		}
	case "assistant/message":
		l.said = append(l.said, utterance{seq: event.Seq, id: data.Get("message.id").Str})
	case "session/title":
		l.titles = append(l.titles, readTitle(data))
	case "agent-preset/selected":
		l.preset = data.Get("agentPreset").Str
	case "permission/preset":
		l.permission.preset = data.Get("preset").Str
	case "sandbox/mode":
		l.permission.sandbox = data.Get("mode").Str
	case "approval/policy":
		l.permission.approval = data.Get("policy").Str
	case "request/header":
		l.model = readModel(data.Get("header"))
	}
}

func (l *Log) addToTurn(t *turn, event dsh.Event, data gjson.Result) {
	current := t.steps[len(t.steps)-1]
	switch event.Type {
	case "turn/end":
		l.open = false
	case "step/start":
		t.beginStep(l.stepAt(event))
	case "request/header":
		current.model = l.model
	case "user/message":
		if in := newInput(data); in.human() {
			t.addPrompt(event.Seq, in)
		}
	case "assistant/message":
		t.replies = append(t.replies, data.Get("message.id").Str)
	case "tool/call":
		current.tools = append(current.tools, data.Get("name").Str)
	}
}

func (l *Log) stepAt(event dsh.Event) *step {
	return &step{start: event.Seq, time: event.Time, model: l.model, permission: l.permission}
}

func readModel(header gjson.Result) usedModel {
	config := header.Get("config")
	return usedModel{
		ForkModel: api.ForkModel{
			Provider: config.Get("provider").Str,
			Model:    config.Get("model").Str,
			Effort:   config.Get("reasoningEffort").Str,
		},
		defaulted: header.Get("adapterDefaults.reasoningEffort").Bool(),
	}
}

// historyBefore is the history of the events before a seq.
func (l *Log) historyBefore(seq int) dsh.History {
	var ids []string
	for _, u := range l.said {
		if u.seq < seq {
			ids = append(ids, u.id)
		}
	}
	return dsh.HistoryOf(ids)
}

// hasPromptAfter reports whether the user has written again since the message of an id.
func (l *Log) hasPromptAfter(id string) bool {
	at := slices.IndexFunc(l.said, func(u utterance) bool { return u.id == id })
	return at >= 0 && slices.ContainsFunc(l.said[at+1:], func(u utterance) bool { return u.human })
}

// outline lists the turns from the given one on.
func (l *Log) outline(from int) []api.ForkTurn {
	turns := []api.ForkTurn{}
	for i := max(from, 1) - 1; i < len(l.turns); i++ {
		t := l.turns[i]
		turns = append(turns, api.ForkTurn{
			Turn: i + 1, Seq: t.first().start, PromptSeq: t.promptSeq,
			Replies: slices.Clone(t.replies), ForkModel: t.first().model.ForkModel,
		})
	}
	return turns
}
