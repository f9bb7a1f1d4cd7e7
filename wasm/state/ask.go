package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const (
	typingPause     = 250 * time.Millisecond
	experimentsPage = 20
)

// Lab is the experiments about one call: what is being set up, what runs, and what was stored.
type Lab struct {
	Draft
	Search  bool          // the form on show is that of a search for a cause
	Model   api.ForkModel // empty for that of the call
	Times   int
	Control bool // the unchanged request is sent too
	// The caps of a search, as typed. Blank for the host's own.
	MaxCalls, MaxCost string

	Behaviour           api.Behaviour // what is counted in the answers, or searched for
	BehaviourGeneration int           // a new one replaces the behaviour's input, which then shows it

	Estimate   *api.Estimate // stays on show while another is made
	Estimating bool
	Refusal    error // why there is no estimate

	Running  *api.Experiment // with its answers so far
	Stopping bool
	Err      error // why the last one broke off without a result
	Stored   Loaded[api.Experiments]

	estimate, work task
	job            job[api.Experiment]
	limit          int
}

func newLab(scope *loop.Scope, call api.CallRef) *Lab {
	draft := Draft{scope: scope, call: call, Unfolded: map[int]bool{}, OpenServers: map[string]bool{}}
	return &Lab{Draft: draft, Times: 3, Control: true, limit: experimentsPage}
}

// showParts readies the list of parts to be changed.
func (lab *Lab) showParts() {
	lab.Editing = nil // an editor that is mounted again would show the text that it opened with
	load(lab.scope, &lab.Options, lab.route("ask-options"))
}

// showForm readies one of the two forms.
func (lab *Lab) showForm(search bool) {
	if search != lab.Search {
		lab.Estimate = nil
	}
	lab.Search = search
	lab.BehaviourGeneration++
	lab.showParts()
	lab.reload()
	lab.Reprice()
}

func (lab *Lab) reload() {
	lab.Stored.expire()
	lab.loadStored()
}

func (lab *Lab) loadStored() {
	counted := lab.Behaviour
	route := lab.route("experiments", "match", cutForURL(counted.Match), "tool", counted.Tool, "limit", lab.limit)
	load(lab.scope, &lab.Stored, route, func() {
		if !lab.job.running() {
			lab.Running = nil // it is among the stored ones now
		}
		if suggested := lab.Stored.Value.Behaviours; lab.Behaviour == (api.Behaviour{}) && len(suggested) > 0 {
			lab.Choose(suggested[0])
		}
	})
}

// ShowMore lists older experiments.
func (lab *Lab) ShowMore() {
	lab.limit += experimentsPage
	lab.loadStored()
}

// Choose sets the behaviour.
func (lab *Lab) Choose(b api.Behaviour) {
	lab.Behaviour = b
	lab.BehaviourGeneration++
	lab.loadStored()
	lab.Reprice()
}

// ChooseSelection makes the words that are selected on the page the behaviour.
func (lab *Lab) ChooseSelection() {
	withSelection(lab.scope, func(words string) {
		if words != "" {
			lab.Choose(api.Behaviour{Match: words})
		}
	})
}

// TypeWords takes the behaviour as it is typed.
func (lab *Lab) TypeWords(words string) {
	lab.Behaviour = api.Behaviour{Match: strings.TrimSpace(words)}
	lab.RepriceAfterTyping()
}

// RepriceAfterTyping is Reprice once the user has paused.
func (lab *Lab) RepriceAfterTyping() {
	lab.Estimating = true
	lab.estimate.set(after(lab.scope, typingPause, func() {
		if lab.Behaviour.Match != "" {
			lab.loadStored()
		}
		lab.Reprice()
	}))
}

// Chosen is the model and effort that will be asked.
func (lab *Lab) Chosen() api.ForkModel {
	if lab.Model.Model == "" && lab.Options.Value != nil {
		return lab.Options.Value.Used
	}
	return lab.Model
}

// ChooseModel keeps the effort if the model has it.
func (lab *Lab) ChooseModel(info api.ForkModelInfo) {
	effort := lab.Chosen().Effort
	if !slices.Contains(info.Efforts, effort) {
		effort = info.DefaultEffort
	}
	lab.Model = api.ForkModel{Provider: info.Provider, Model: info.Model, Effort: effort}
	lab.Reprice()
}

// ChooseEffort sets the effort for experiments alone.
func (lab *Lab) ChooseEffort(effort string) {
	lab.Model = lab.Chosen()
	lab.Model.Effort = effort
	lab.Reprice()
}

// Complete reports whether the form says what to do.
func (lab *Lab) Complete() bool { return !lab.Search || lab.Behaviour != (api.Behaviour{}) }

func (lab *Lab) request() (route string, request api.AskRequest) {
	request = api.AskRequest{ID: lab.call.ID, Seq: lab.call.Seq, Behaviour: lab.Behaviour}
	if !lab.Search {
		request.ForkModel = lab.Model
		request.Edit = lab.Edit
		request.Times = new(lab.Times)
		request.Control = lab.Control
		return "ask", request
	}
	// Text that is not a number becomes 0, which the host refuses with an error that names the allowed range.
	calls, _ := strconv.Atoi(cmp.Or(lab.MaxCalls, strconv.Itoa(api.DefaultMaxCalls)))
	request.MaxCalls = &calls
	if lab.MaxCost != "" {
		cost, _ := strconv.ParseFloat(lab.MaxCost, 64)
		request.MaxCost = &cost
	}
	return "bisect", request
}

// Reprice prices the form as it now is.
func (lab *Lab) Reprice() {
	lab.estimate.stop()
	lab.Estimating = lab.Complete()
	if !lab.Estimating {
		lab.Estimate = nil
		lab.Refusal = nil
		return
	}
	route, request := lab.request()
	request.Estimate = true
	lab.estimate.set(post(lab.scope, route, request, func(estimate *api.Estimate, err error) {
		lab.Estimate = estimate
		lab.Refusal = err
		lab.Estimating = false
	}))
}

// Busy reports whether an experiment is running.
func (lab *Lab) Busy() bool { return lab.job.running() }

// CanStart reports whether the price on show is that of the form as it is now. Nothing is spent before that.
func (lab *Lab) CanStart() bool { return lab.Estimate != nil && !lab.Estimating && !lab.Busy() }

// Start runs the experiment that was priced.
func (lab *Lab) Start() {
	if !lab.CanStart() {
		return
	}
	route, request := lab.request()
	plan := api.ExperimentPlan{Search: lab.Search, Behaviour: lab.Behaviour, MaxCalls: lab.Estimate.Calls}
	lab.Running = &api.Experiment{ExperimentPlan: plan}
	lab.Err = nil
	request.Job = lab.job.begin(lab.scope, func(progress *api.Progress[api.Experiment]) {
		lab.Running = cmp.Or(progress.Result, lab.Running)
	})
	lab.work.set(post(lab.scope, route, request, func(asked *api.Asked, err error) {
		lab.Running = nil
		lab.Err = err
		if err == nil {
			lab.Running = &asked.Experiment
		} else {
			lab.job.cancel(lab.scope) // the host may still be at work if only the connection failed
		}
		lab.job.end()
		lab.Stopping = false
		lab.reload()
	}))
}

// Cancel stops the experiment, which then ends with what it has.
func (lab *Lab) Cancel() {
	lab.Stopping = true
	lab.job.cancel(lab.scope)
}

// leave stops all work, so that nothing is spent out of sight. The draft stays.
func (lab *Lab) leave() {
	lab.job.abandon(lab.scope)
	lab.work.stop()
	lab.estimate.stop()
	lab.Options.drop()
	lab.Running = nil
	lab.Stopping = false
	lab.Err = nil
}

// Experiments lists those of the form on show, newest first.
func (lab *Lab) Experiments() (list []*api.Experiment) {
	if lab.Running != nil && lab.Running.Search == lab.Search {
		list = append(list, lab.Running)
	}
	if lab.Stored.Value == nil {
		return list
	}
	for i := range lab.Stored.Value.Experiments {
		stored := &lab.Stored.Value.Experiments[i]
		if stored.Search == lab.Search && (lab.Running == nil || lab.Running.ID != stored.ID) {
			list = append(list, stored)
		}
	}
	return list
}
