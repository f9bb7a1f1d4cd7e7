package dsh

import (
	"context"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// ApplyInspector returns once DSH follows the inspector's settings, with what keeps any from applying.
func (c *Client) ApplyInspector(ctx context.Context) (problems []string, err error) {
	return call[[]string](ctx, c, "applyInspector", nil)
}

// Traffic tells what models have streamed, to one session and to all.
func (c *Client) Traffic(ctx context.Context, id string) (api.Traffic, error) {
	return call[api.Traffic](ctx, c, "readTraffic", fields{"id": id})
}

// EffortQuestion is a request that is about to be made, for the inspector to choose its effort.
type EffortQuestion struct {
	Session, Parent string
	Model           api.ForkModelInfo
	Proposed        string  // by DSH
	Picked          bool    // the user chose Proposed since the last request
	Retake          *Retake // if the session began as an edit or a retry
}

// Retake is the effort that the control of an edit or retry named. Node hands it back with each EffortQuestion.
type Retake struct {
	Effort string `json:"effort"` // what the user was shown, be it the model's default
	Picked bool   `json:"picked"` // by the user, not taken from the old turn
	// Node counts the session's turns from the edit or retry on.
	TurnsStarted int `json:"turnsStarted"`
	TurnsEnded   int `json:"turnsEnded"`
}

// NextEffort is the question that a session's next request would put. It is nil if DSH does not have
// the session loaded, or it is a subagent's.
func (c *Client) NextEffort(ctx context.Context, id string) (*EffortQuestion, error) {
	return call[*EffortQuestion](ctx, c, "nextEffort", fields{"id": id})
}
