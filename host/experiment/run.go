package experiment

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/capture"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Follower is told how an experiment is going.
type Follower interface {
	Advance(done, total int64)
	Publish(result any)
}

var (
	errCallCap = worded.New(text.CallCapReached)
	errCostCap = worded.New(text.CostCapReached)
	errCutOff  = worded.New(text.AnswerCutEarly)
)

// run is an experiment under way. Calls go one at a time: each finds the cache as the last one left it,
// and none is in flight when a cap is checked.
type run struct {
	*Experiment
	log      *dump.ExperimentLog
	series   *dsh.Series
	follower Follower

	answers []api.Answer // that have ended
	spent   float64      // with an estimate for each call that reported no usage
	// undercount is how many times more tokens the provider counted in the last prompt than we did. It is at least 1.
	undercount float64
}

// Run makes the calls. An error means that none was made; after that, whatever ends it is in the result.
func (x *Experiment) Run(ctx context.Context, follower Follower) (*api.Asked, error) {
	log, err := x.begin()
	if err != nil {
		return nil, err
	}
	r := &run{Experiment: x, log: log, series: x.lab.dsh.NewSeries(), follower: follower, undercount: 1}
	defer r.close(ctx)

	outcome := api.ExperimentOutcome{Pieces: []int{}}
	if x.plan.Search {
		outcome, err = r.search(ctx)
	} else {
		err = r.askAgain(ctx)
	}
	explainStop(&outcome, err)
	err = log.End(outcome, time.Now())
	if err != nil && outcome.Failure == "" {
		log.Outcome.Failure = jsonstr.String("the outcome could not be stored: " + err.Error())
	}
	result := describe(&log.Experiment, r.answers)
	follower.Publish(result)
	return &api.Asked{Reply: api.Success, Experiment: *result, Pricing: x.prices.Pricing()}, nil
}

func (x *Experiment) begin() (*dump.ExperimentLog, error) {
	s, err := x.lab.library.Open(x.subject.id)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.BeginExperiment(x.subject.call, x.plan, time.Now())
}

func (r *run) close(ctx context.Context) {
	const patience = time.Second
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer stop()
	r.series.Close(ctx)
}

func explainStop(outcome *api.ExperimentOutcome, err error) {
	switch {
	case err == nil:
	case errors.Is(err, errCallCap):
		outcome.Stopped = api.StopCalls
	case errors.Is(err, errCostCap):
		outcome.Stopped = api.StopCost
	case errors.Is(err, context.Canceled):
		outcome.Stopped = api.StopCancelled
	default:
		outcome.Stopped = api.StopFailed
		outcome.Failure = jsonstr.String(err.Error())
	}
}

func (r *run) askAgain(ctx context.Context) error {
	for _, request := range r.requests() {
		if _, err := r.call(ctx, request); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) search(ctx context.Context) (api.ExperimentOutcome, error) {
	model := func(request *ask.Edited) (bool, error) {
		recurred, err := r.call(ctx, request)
		if err != nil {
			return false, err
		}
		if recurred == nil { // a guess could blame the wrong part, and another call as long would be dear
			return false, errCutOff
		}
		return *recurred, nil
	}
	outcome, err := r.subject.request.FindCause(r.behaviour, &r.subject.original, model)
	for i := range outcome.Causes {
		outcome.Causes[i].Piece = r.subject.pieces[outcome.Causes[i].I]
	}
	return outcome, err
}

// call makes one model call, if the caps allow it, and stores it. recurred is that of its api.Answer.
func (r *run) call(ctx context.Context, request *ask.Edited) (recurred *bool, err error) {
	promptTokens := int(float64(request.Tokens) * r.undercount)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(r.answers) == r.plan.MaxCalls:
		return nil, errCallCap
	case r.wouldExceedCap(promptTokens, r.subject.outputTokens):
		return nil, errCostCap
	}
	if err := r.log.BeginRun(time.Now(), request == r.control); err != nil {
		return nil, err
	}
	response, streamErr := r.stream(ctx, request, promptTokens)
	storeErr := r.log.EndRun(response)

	answer := r.newest(response)
	r.answers = append(r.answers, answer)
	if answer.Tokens != nil {
		r.undercount = max(float64(answer.Tokens.Prompt())/float64(max(request.Tokens, 1)), 1)
	}
	if answer.Cost != nil {
		r.spent += *answer.Cost
	} else {
		r.spent += r.coldCost(promptTokens, session.TextTokens(response.Blocks))
	}
	r.follower.Advance(int64(len(r.answers)), int64(r.plan.MaxCalls))

	if err := cmp.Or(streamErr, storeErr); err != nil {
		return nil, err
	}
	switch {
	case hasEnded(response):
		return answer.Recurred, nil
	case answer.Failure == "":
		return nil, worded.New(text.AnswerBrokeOff)
	default:
		return nil, errors.New(string(answer.Failure))
	}
}

func (r *run) wouldExceedCap(promptTokens, outputTokens int) bool {
	return r.plan.MaxCost != nil && r.spent+r.coldCost(promptTokens, outputTokens) > *r.plan.MaxCost
}

// stream follows one answer, and ends it if it grows past the cap on cost.
func (r *run) stream(ctx context.Context, request *ask.Edited, promptTokens int) (*dump.Response, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var reply capture.Reply
	r.publish(reply.Response())
	err := r.series.Call(ctx, r.requestOf(request), func(batch string) {
		if err := reply.Add(batch); err != nil {
			stop(err)
		}
		soFar := reply.Response()
		if soFar.Kind() != "" {
			return // it has ended, so stopping it would save nothing
		}
		r.publish(soFar)
		if r.wouldExceedCap(promptTokens, session.TextTokens(reply.Streamed())) {
			stop(errCostCap)
		}
	})
	response := reply.Response()
	response.At = time.Now()
	if err == nil || ctx.Err() == nil {
		return response, err
	}
	if response.Kind() == "" {
		response.Reason = `{"kind":"` + api.StatusAborted + `"}`
	}
	return response, context.Cause(ctx)
}

// newest is the answer of the run that was begun last.
func (r *run) newest(response *dump.Response) api.Answer {
	newest := r.log.Runs[len(r.log.Runs)-1]
	newest.Response = response
	return answerOfRun(&r.log.Experiment, newest, r.prices, r.behaviour)
}

func (r *run) publish(streaming *dump.Response) {
	answer := r.newest(streaming)
	answer.Status = api.StatusPending
	progress := describe(&r.log.Experiment, append(slices.Clip(r.answers), answer))
	progress.Stopped = ""
	r.follower.Publish(progress)
}
