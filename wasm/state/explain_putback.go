package state

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// PutBack sends rules that a compaction dropped as a new message, once the user has read and confirmed it.
type PutBack struct {
	Unticked   map[jsonstr.String]bool
	Confirming bool
	Draft      string
	Sending    bool
	Sent       bool
	Err        error
}

// Toggle ticks or unticks a rule.
func (p *PutBack) Toggle(rule jsonstr.String) {
	if p.Unticked == nil {
		p.Unticked = map[jsonstr.String]bool{}
	}
	p.Unticked[rule] = !p.Unticked[rule]
}

// Ticked lists the rules that would be sent.
func (p *PutBack) Ticked(rules []api.Instruction) (ticked []string) {
	for _, rule := range rules {
		if !rule.Restored && !p.Unticked[rule.Text] {
			ticked = append(ticked, string(rule.Text))
		}
	}
	return ticked
}

func (p *PutBack) propose(heading string, rules []api.Instruction) {
	p.Draft = heading + "\n- " + strings.Join(p.Ticked(rules), "\n- ")
	p.Confirming = true
	p.Err = nil
}

func (p *PutBack) send(scope *loop.Scope, id string, sent func()) {
	if p.Sending {
		return
	}
	p.Sending = true
	post(scope, "put-back", api.PutBackRequest{ID: id, Text: p.Draft}, func(_ *api.Reply, err error) {
		p.Sending = false
		p.Err = err
		p.Sent = err == nil
		p.Confirming = !p.Sent
		if p.Sent {
			sent()
		}
	})
}

// ProposePutBack shows the message that would put the ticked rules back.
func (x *Explanation) ProposePutBack(heading string, rules []api.Instruction) {
	x.PutBack.propose(heading, rules)
	x.scope.Focus(x.ElementID("put-back"))
}

// CancelPutBack goes back to the list of rules.
func (x *Explanation) CancelPutBack() {
	x.PutBack.Confirming = false
	x.scope.Focus(x.ElementID("put-back"))
}

// SendPutBack sends the message to the session that the dialog's call belongs to.
func (x *Explanation) SendPutBack() {
	x.PutBack.send(x.scope, x.Info.Value.ID, x.FocusQuestion)
}
