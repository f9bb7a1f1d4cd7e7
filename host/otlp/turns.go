package otlp

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// patience is how long a call or a turn without an end is taken to be still running.
const patience = time.Hour

// Turn is the calls of one trace, by their positions.
type Turn struct {
	From, To int
	// Running holds back the turn's own span. A store keeps the first span with an id, so none may be sent half done.
	Running bool

	last int // the conversation call that ends it; else its first call
}

// Turns divides a session's calls into traces.
func Turns(calls []api.Call, now time.Time) (turns []Turn) {
	for i := range calls {
		if i == 0 || calls[i].Turn != calls[i-1].Turn {
			turns = append(turns, Turn{From: i, last: i})
		}
		turn := &turns[len(turns)-1]
		turn.To = i + 1
		if calls[i].Purpose == api.PurposeChat {
			turn.last = i
		}
	}
	if len(turns) > 0 {
		const retryWait = time.Minute
		turn := &turns[len(turns)-1]
		last := &calls[turn.last]
		idle := now.Sub(time.Unix(0, int64(endOf(last))))
		mayGoOn := last.Status == api.StatusToolCalls && idle < patience
		mayRetry := last.Status == api.StatusError && idle < retryWait
		turn.Running = Running(last, now) || mayGoOn || mayRetry
	}
	return turns
}

// Running reports whether a call may yet end, so that its span must wait.
func Running(call *api.Call, now time.Time) bool {
	return call.Status == api.StatusPending && now.Sub(call.At) < patience
}
