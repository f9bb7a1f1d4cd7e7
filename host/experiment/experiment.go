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

// Prepare checks all that can be checked for free. With search, it is for a cause; otherwise it asks again.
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
	if !priced && request.MaxCalls == nil && !request.Estimate && (x.plan.Search || request.MaxCost != nil) {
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
		x.plan.MaxCost = new(aDollar(x.prices.Currency))
	}
	return nil
}

// aDollar is about one US dollar in the currencies of the built-in tables, and 1 in any other.
func aDollar(currency string) float64 {
	if pricerule.SameCurrency(currency, "¥") {
		return 7
	}
	return 1
}

// requests lists what asking again sends. The two sorts take turns, so that a run which ends early has both.
func (x *Experiment) requests() (requests []*ask.Edited) {
	for range x.times {
		requests = append(requests, x.edited)
		if x.control != nil {
			requests = append(requests, x.control)
		}
	}
	return requests
}

func (x *Experiment) rate(promptTokens int, at time.Time) (prices.Rate, bool) {
	return x.prices.Rate(x.plan.Provider, x.plan.Model, at, promptTokens)
}

// coldCost is the price of a call that finds nothing in the cache; 0 for a model without a price.
func (x *Experiment) coldCost(promptTokens, outputTokens int) float64 {
	rate, _ := x.rate(promptTokens, time.Now())
	return float64(promptTokens)*max(rate.Uncached, rate.Written) + float64(outputTokens)*rate.Output
}

// Estimate prices the experiment as if no call hit the cache, and each answer were as long as the original.
func (x *Experiment) Estimate() *api.Estimate {
	estimate := &api.Estimate{
		Reply: api.Success, Pricing: x.prices.Pricing(), Calls: x.plan.MaxCalls, MaxCost: x.plan.MaxCost,
		PromptTokens: x.edited.Tokens, OutputTokens: x.subject.outputTokens,
		InReply: x.behaviour != nil && x.behaviour.In(&x.subject.original),
	}
	if x.behaviour != nil && !estimate.InReply {
		estimate.Earlier = x.earlierInTurn()
	}
	if _, priced := x.rate(x.edited.Tokens, time.Now()); !priced {
		return estimate
	}
	requests, total := x.requests(), 0.0
	for n := range x.plan.MaxCalls {
		total += x.coldCost(requests[n%len(requests)].Tokens, estimate.OutputTokens)
	}
	if x.plan.MaxCost != nil {
		total = min(total, *x.plan.MaxCost)
	}
	estimate.Cost = &total
	estimate.CallCost = new(x.coldCost(estimate.PromptTokens, estimate.OutputTokens))
	return estimate
}

// earlierInTurn is the seq of the nearest step before the subject whose reply has the behaviour, or 0.
// The chat has buttons only under a turn's last reply, so words selected there may be from any of its steps.
func (x *Experiment) earlierInTurn() int {
	s, err := x.lab.explainer.Open(x.subject.id)
	if err != nil {
		return 0 // it is only a hint
	}
	defer s.Close()
	position, err := s.Find(x.subject.call.Seq)
	if err != nil {
		return 0
	}
	turn := s.Turns.Of(position)
	for i := s.Previous(position); turn != nil && i >= turn.First; i = s.Previous(i) {
		if reply := originalOf(s.Dump, s.Calls[i]); x.behaviour.In(&reply) {
			return s.Calls[i].Seq
		}
	}
	return 0
}
