package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// callsOf lists a turn's calls. A title is the session's, so its call is no part of a turn.
func (s *Session) callsOf(turn *session.Turn) (calls []*api.Call) {
	for i := turn.First; i < s.Next(turn.Last); i++ {
		call := &s.Accounts[i]
		if call.Purpose == api.PurposeChat || call.Purpose == api.PurposeCompaction && i < turn.Last {
			calls = append(calls, call)
		}
	}
	return calls
}

// periodOf runs from a turn's first call to that of the next turn.
func (s *Session) periodOf(turn *session.Turn) period {
	p := period{start: s.Calls[turn.First].At}
	if next := s.Next(turn.Last); next < len(s.Calls) {
		p.end = s.Calls[next].At
	}
	return p
}

func (s *Session) promptsOf(turn *session.Turn) (prompts []message.Message) {
	for _, object := range s.Prompts(turn) {
		prompt, _ := session.Parse(s.Dump, object) // one that cannot be read has no id and says nothing
		prompts = append(prompts, prompt)
	}
	return prompts
}

// turnOpenedBy finds the turn of the prompt of an id. It is nil if that turn was not captured,
// even though later requests hold the prompt.
func (s *Session) turnOpenedBy(promptID string) *session.Turn {
	isIt := func(prompt message.Message) bool { return prompt.ID == promptID }
	for n := range s.Turns.List {
		if turn := &s.Turns.List[n]; promptID != "" && slices.ContainsFunc(s.promptsOf(turn), isIt) {
			return turn
		}
	}
	return nil
}

// fromStep is the rest of a turn from a step on. It is nil if that step was not captured.
func (s *Session) fromStep(turn *session.Turn, step int) *session.Turn {
	if turn == nil {
		return nil
	}
	for i := turn.First; i <= turn.Last; i = s.Next(i) {
		if s.Turns.Places[i].Step == step {
			return &session.Turn{Number: turn.Number, First: i, Last: turn.Last, Opening: -1}
		}
	}
	return nil
}

// forkedTurn is the number of the turn of the call at position i, if forks have run it again, and else 0.
func (s *Session) forkedTurn(forks *lineage.Forks, i int) (number int) {
	if turn := s.Turns.Of(i); turn != nil {
		for _, prompt := range s.promptsOf(turn) {
			number = cmp.Or(forks.TurnOf(prompt.ID), number)
		}
	}
	return number
}

// Compare sets two versions of the turn of the call at position i side by side. They count
// from 1; 0 stands for this version on the right, and for its nearest neighbour on the left.
func (s *Session) Compare(i, left, right int) (*api.Comparison, error) {
	tree := s.explainer.library.Lineage()
	if tree.Problem != nil {
		return nil, tree.Problem
	}
	number := s.forkedTurn(tree.Forks, i)
	versions := tree.Forks.Versions(s.ID, number, nil)
	out := &api.Comparison{
		Reply: api.Success, Turn: cmp.Or(number, s.Accounts[i].Turn), Versions: len(versions),
		Numbers: []int{}, Runs: []api.Run{}, Answer: []api.Span{}, Pricing: s.Pricing,
	}
	if len(versions) == 0 {
		return out, nil
	}
	for _, version := range versions {
		out.Numbers = append(out.Numbers, version.Number)
	}
	current := slices.IndexFunc(versions, func(v api.ForkVersion) bool { return v.Current }) + 1
	right = cmp.Or(right, max(current, 2))
	left = cmp.Or(left, right-1, 2)
	if highest := max(left, right); highest > len(versions) {
		return nil, worded.New(text.OfVersion, highest, number, session.ErrNotFound)
	}
	// A redo shares the steps before it with the version that it redid, so they are left out of both.
	shared := tree.Forks.RedoneFrom(versions[left-1], versions[right-1])
	var captured []*run
	for _, version := range []int{left, right} {
		owner, err := s.explainer.Open(api.DumpID(versions[version-1].Session))
		if err != nil {
			return nil, err
		}
		defer owner.Close()
		r := &run{Run: api.Run{Version: version, ID: owner.ID, Title: owner.Meta.Title, Tools: []api.ToolUse{}}}
		turn := owner.turnOpenedBy(versions[version-1].Prompt)
		r.Step = versions[version-1].Step
		if r.Step == 0 && shared > 1 {
			r.Step = shared
			turn = owner.fromStep(turn, shared)
		}
		if turn != nil {
			if err := owner.describe(r, turn); err != nil {
				return nil, err
			}
			captured = append(captured, r)
		}
		out.Runs = append(out.Runs, r.Run)
	}
	if len(captured) == 2 {
		compareRuns(out, captured[0], captured[1])
	}
	return out, nil
}

// run is a version of a turn, with what it takes to compare it.
type run struct {
	api.Run
	request  *Request // its first
	steering string   // what the user typed after that
	answer   string   // its last
}

func compareRuns(out *api.Comparison, left, right *run) {
	differ := diff.Differ{Unfolded: true}
	out.Input = Diff(left.request, right.request, false)
	if left.steering != right.steering {
		out.Steering = differ.Text(left.steering, right.steering)
		out.Input.Same = false
	}
	out.Answer = append(out.Answer, differ.Text(left.answer, right.answer)...)
	out.Coarse = differ.Coarse
}

// describe sums up a turn's calls, and those of the subagents that it started.
func (s *Session) describe(r *run, turn *session.Turn) error {
	calls := slices.DeleteFunc(s.callsOf(turn), func(call *api.Call) bool { return call.ForwardedTo > 0 })
	if len(calls) == 0 {
		return nil
	}
	first, last := calls[0], calls[len(calls)-1]
	r.Captured = true
	r.FirstSeq, r.Model, r.Effort = first.Seq, first.Model, first.Effort
	r.LastSeq, r.Status = last.Seq, last.Status
	if last.Ms != nil && !first.At.IsZero() && !last.At.IsZero() {
		r.Ms = new(float64(last.End().Sub(first.At).Milliseconds()))
	}
	r.request = layOut(s.Session, s.Calls[first.Index])
	r.steering = s.steeringOf(turn)
	for _, call := range calls {
		r.Totals.Add(call)
		if call.Purpose == api.PurposeChat {
			r.takeReply(s.Reply(s.Calls[call.Index]))
		}
	}
	return s.explainer.addSubagents(&r.Run, s.ID, s.periodOf(turn))
}

func (s *Session) steeringOf(turn *session.Turn) string {
	opened := len(s.Prompts(&session.Turn{First: turn.First, Last: turn.First, Opening: turn.Opening}))
	var texts []string
	for _, prompt := range s.promptsOf(turn)[opened:] {
		texts = append(texts, prompt.Text("\n", false))
	}
	return strings.Join(texts, "\n\n")
}

func (r *run) takeReply(reply message.Message) {
	var texts []string
	for _, block := range reply.Blocks {
		switch block.Type {
		case message.BlockText:
			texts = append(texts, block.Text())
		case message.BlockToolCall:
			r.Tools = countUse(r.Tools, jsonstr.String(block.Name))
		}
	}
	r.answer = strings.Join(texts, "\n\n")
}

func countUse(uses []api.ToolUse, name jsonstr.String) []api.ToolUse {
	if i := slices.IndexFunc(uses, func(use api.ToolUse) bool { return use.Name == name }); i >= 0 {
		uses[i].Count++
		return uses
	}
	return append(uses, api.ToolUse{Name: name, Count: 1})
}
