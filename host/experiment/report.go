package experiment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// shownOfEdit is how many bytes of a replacement's text a reply repeats.
const shownOfEdit = 2000

// List gives the newest experiments about a call, at most limit. If counted names a behaviour, the answers of
// each Ask again are judged by that, in place of the experiment's own.
func (l *Lab) List(id string, seq int, counted api.Behaviour, limit int) (*api.Experiments, error) {
	if err := checkBehaviour(counted); err != nil {
		return nil, err
	}
	s, err := l.library.Open(id)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	position, err := s.Find(seq)
	if err != nil {
		return nil, err
	}
	stored, err := s.ReadExperiments()
	if err != nil {
		return nil, err
	}
	stored = slices.DeleteFunc(stored, func(x *dump.Experiment) bool { return x.Seq != seq })
	slices.Reverse(stored)

	table := prices.Load(l.library.Settings)
	list := &api.Experiments{Reply: api.Success, Pricing: table.Pricing(), Total: len(stored)}
	list.Original = originalOf(s.Dump, s.Calls[position])
	list.Behaviours = ask.Suggestions(&list.Original)
	list.Experiments = []api.Experiment{}
	for _, x := range stored[:min(limit, len(stored))] {
		if !x.Plan.Search && counted != (api.Behaviour{}) {
			x.Plan.Behaviour = counted
		}
		behaviour := ask.NewBehaviour(x.Plan.Behaviour, &list.Original)
		answers := make([]api.Answer, len(x.Runs))
		for i, run := range x.Runs {
			answers[i] = answerOfRun(x, run, table, behaviour)
		}
		list.Experiments = append(list.Experiments, *describe(x, answers))
	}
	return list, nil
}

func originalOf(d *dump.Dump, call *dump.Call) api.Answer {
	response, err := d.Response(call)
	if err != nil {
		return answerOf(nil)
	}
	return answerOf(&response)
}

func answerOf(response *dump.Response) api.Answer {
	answer := api.Answer{ToolCalls: []api.ToolCall{}, Status: api.StatusUnfinished}
	if response == nil {
		return answer
	}
	answer.Status = cmp.Or(response.Kind(), api.StatusUnfinished)
	answer.Failure = jsonstr.String(response.Failure())
	var texts, reasoning []string
	for _, raw := range rawjson.Split(response.Blocks) {
		block := message.ParseBlock(raw)
		switch block.Type {
		case message.BlockText:
			texts = append(texts, block.Text())
		case message.BlockReasoning:
			reasoning = append(reasoning, block.Text())
		case message.BlockToolCall:
			call := api.ToolCall{Name: block.Name, Arguments: jsonstr.String(block.Text())}
			answer.ToolCalls = append(answer.ToolCalls, call)
		}
	}
	answer.Text = jsonstr.String(strings.Join(texts, "\n"))
	answer.Reasoning = jsonstr.String(strings.Join(reasoning, "\n"))
	return answer
}

// hasEnded reports whether the model ended its answer, or its limit on output did.
// DSH takes an empty answer for a failure, but here that is an answer like any other.
func hasEnded(response *dump.Response) bool {
	if response == nil {
		return false
	}
	return !response.Interrupted || gjson.Get(response.Reason, "failure.code").Str == "EMPTY_RESPONSE"
}

func answerOfRun(x *dump.Experiment, run dump.Run, table *prices.Table, behaviour *ask.Behaviour) api.Answer {
	account := ledger.AccountRun(x, run, table)
	answer := answerOf(run.Response)
	answer.Control = run.Control
	answer.Tokens = account.Tokens
	answer.Cost = account.Cost
	if behaviour != nil && hasEnded(run.Response) {
		answer.Recurred = behaviour.Recurred(&answer)
	}
	return answer
}

// describe puts an experiment in the form of the API.
// A search has many answers, so only the last and those in its evidence keep their content.
func describe(x *dump.Experiment, answers []api.Answer) *api.Experiment {
	described := &api.Experiment{ID: x.ID, At: x.At, ExperimentPlan: x.Plan, Calls: len(answers)}
	described.ExperimentOutcome = api.ExperimentOutcome{Stopped: api.StopUnended, Pieces: []int{}}
	if x.Outcome != nil {
		described.ExperimentOutcome = *x.Outcome
	}
	described.Replace = slices.Clone(x.Plan.Replace)
	for i, replacement := range described.Replace {
		described.Replace[i].Text = jsonstr.String(jsonstr.Shorten(string(replacement.Text), shownOfEdit))
	}

	described.Runs = make([]api.Answer, len(answers))
	total := 0.0
	for i, answer := range answers {
		isLast := i == len(answers)-1
		if x.Plan.Search && !isLast && !cites(described.Evidence, i) {
			answer.Text = ""
			answer.Reasoning = ""
			answer.ToolCalls = []api.ToolCall{}
		}
		described.Runs[i] = answer
		if answer.Cost != nil {
			total += *answer.Cost
			described.Cost = &total
		} else if answer.Status != api.StatusPending {
			described.Uncounted++
		}
	}
	return described
}

func cites(evidence []api.Evidence, run int) bool {
	return slices.ContainsFunc(evidence, func(e api.Evidence) bool { return slices.Contains(e.Runs, run) })
}
