// Package experiment asks a model again about a stored call: it checks and prices the request, keeps to the caps,
// and stores each answer with the call. Package ask makes the requests.
package experiment

import (
	"context"
	"errors"
	"time"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func invalid(phrase text.Phrase, args ...any) error {
	return worded.Refuse(api.CodeBadRequest, text.InvalidRequest, worded.New(phrase, args...))
}

// refusalOf gives the errors of package ask their codes.
func refusalOf(err error) error {
	switch {
	case errors.Is(err, ask.ErrNoPrompt):
		return worded.WithCode(api.AskNoPrompt, err)
	case errors.Is(err, ask.ErrBadPart):
		return worded.WithCode(api.CodeBadRequest, err)
	default:
		return err
	}
}

// Lab runs experiments. It is safe for concurrent use.
type Lab struct {
	library   *library.Library
	explainer *explain.Explainer
	dsh       *dsh.Client
}

// New returns a lab for the sessions in lib.
func New(lib *library.Library, explainer *explain.Explainer, client *dsh.Client) *Lab {
	return &Lab{lib, explainer, client}
}

// Experiment is one that has been checked, and can be priced or run once.
type Experiment struct {
	lab     *Lab
	subject *subject
	prices  *prices.Table
	plan    api.ExperimentPlan

	behaviour *ask.Behaviour // nil if none is counted
	edited    *ask.Edited
	control   *ask.Edited // nil unless it is asked without the edit too
	times     int
}

// Prepare checks all that can be checked without calling the model.
// With search, the experiment looks for a cause. Otherwise it asks again.
func (l *Lab) Prepare(ctx context.Context, request *api.AskRequest, search bool) (*Experiment, error) {
	if !l.dsh.Linked() {
		return nil, dsh.ErrAbsent
	}
	if err := check(request, search); err != nil {
		return nil, err
	}
	subject, err := l.subjectOf(request.ID, request.Seq)
	if err != nil {
		return nil, err
	}
	x := &Experiment{
		lab: l, subject: subject, prices: prices.Load(l.library.Settings),
		plan:      api.ExperimentPlan{Search: search, Edit: request.Edit, Behaviour: request.Behaviour},
		behaviour: ask.NewBehaviour(request.Behaviour, &subject.original),
	}
	if search && x.behaviour == nil {
		return nil, invalid(text.NoBehaviour)
	}
	if err := x.applyEdit(request.Control); err != nil {
		return nil, err
	}
	if err := x.chooseModel(ctx, request.ForkModel); err != nil {
		return nil, err
	}
	if err := x.checkImages(ctx); err != nil {
		return nil, err
	}
	return x, x.setCaps(request)
}

func check(request *api.AskRequest, search bool) error {
	outside := func(count *int, most int) bool { return count != nil && (*count < 1 || *count > most) }
	switch {
	case outside(request.Times, api.MaxTimes):
		return invalid(text.BadTimes, api.MaxTimes)
	case outside(request.MaxCalls, api.MostCalls):
		return invalid(text.BadMaxCalls, api.MostCalls)
	case request.MaxCost != nil && *request.MaxCost <= 0:
		return invalid(text.BadMaxCost)
	case search && (request.Changes() > 0 || request.Times != nil || request.Control):
		return invalid(text.SearchTakesNoEdits)
	default:
		return checkBehaviour(request.Behaviour)
	}
}

func checkBehaviour(b api.Behaviour) error {
	if len([]rune(b.Match)) > api.MaxQuery || len(b.Tool) > api.MaxQuery {
		return invalid(text.MatchTooLong, api.MaxQuery)
	}
	return nil
}

func (x *Experiment) applyEdit(withControl bool) error {
	restored, err := x.lab.restored(x.subject.id, x.plan.Restore)
	if err != nil {
		return err
	}
	request := x.subject.request
	x.edited, err = request.ApplyTyped(ask.Edit{Remove: x.plan.Remove, Replace: x.plan.Replace, Restore: restored})
	if err == nil && withControl && x.plan.Changes() > 0 {
		x.control, err = request.Apply(ask.Edit{})
	}
	return refusalOf(err)
}

func (x *Experiment) setCaps(request *api.AskRequest) error {
	_, priced := x.rate(x.edited.Tokens, time.Now())
	reliesOnCostCap := request.MaxCalls == nil && (x.plan.Search || request.MaxCost != nil)
	if reliesOnCostCap && !priced && !request.Estimate {
		return worded.Refuse(api.AskNoPrice, text.NoPriceToCap, x.plan.Model)
	}

	x.times = 1
	if request.Times != nil {
		x.times = *request.Times
	}
	switch {
	case x.plan.Search && request.MaxCalls != nil:
		x.plan.MaxCalls = *request.MaxCalls
	case x.plan.Search:
		x.plan.MaxCalls = api.DefaultMaxCalls
	default:
		x.plan.MaxCalls = len(x.requests())
		if request.MaxCalls != nil {
			x.plan.MaxCalls = min(x.plan.MaxCalls, *request.MaxCalls)
		}
	}

	if priced {
		x.plan.MaxCost = request.MaxCost
	}
	if priced && x.plan.Search && request.MaxCost == nil {
		x.plan.MaxCost = new(defaultMaxCost(x.prices.Currency))
	}
	return nil
}

// defaultMaxCost is about one US dollar in the currencies of the built-in tables, and 1 in any other.
func defaultMaxCost(currency string) float64 {
	if pricerule.SameCurrency(currency, "¥") {
		return 7
	}
	return 1
}

// requests lists what asking again sends. Edited and unchanged alternate, so that a run which ends early has both.
func (x *Experiment) requests() (requests []*ask.Edited) {
	for range x.times {
		requests = append(requests, x.edited)
		if x.control != nil {
			requests = append(requests, x.control)
		}
	}
	return requests
}
