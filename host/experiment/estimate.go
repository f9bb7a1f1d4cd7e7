package experiment

import (
	"time"

	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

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
		reply := originalOf(s.Dump, s.Calls[i])
		if x.behaviour.In(&reply) {
			return s.Calls[i].Seq
		}
	}
	return 0
}
