package api

import (
	"encoding/json"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Purposes of a call that have a fixed meaning. The set of others is open.
const (
	PurposeChat       = "chat"
	PurposeTitle      = "session-title"
	PurposeCompaction = "compaction"
	PurposeExperiment = "experiment" // one of ours, which is not among a dump's calls
	PurposeOneOff     = "one-off"    // it named neither a session nor a purpose
)

// The statuses of a call: DSH's finish reasons, and two for a call that has none.
const (
	StatusStop       = "stop"
	StatusToolCalls  = "tool-calls"
	StatusMaxTokens  = "max-tokens"
	StatusAborted    = "aborted"
	StatusError      = "error"
	StatusUnfinished = "unfinished" // the stream ended without a reason
	StatusPending    = "pending"    // no end is recorded
)

// Break is a thing that broke the prefix which a call shares with the one before.
type Break string

// The breaks.
const (
	BreakModel      Break = "model"
	BreakEffort     Break = "effort"
	BreakSystem     Break = "system"
	BreakTools      Break = "tools"
	BreakRewritten  Break = "rewritten"
	BreakCompaction Break = "compaction"
)

// Breaks is the order that they are listed in.
var Breaks = []Break{BreakModel, BreakEffort, BreakSystem, BreakTools, BreakRewritten, BreakCompaction}

// Tokens is a provider's count. A nil figure was not reported.
type Tokens struct {
	Cached    *int `json:"cached"`
	Uncached  int  `json:"uncached"`          // cache writes included
	Written   *int `json:"written,omitempty"` // the part of Uncached that was written to the cache
	Output    int  `json:"output"`
	Reasoning *int `json:"reasoning"` // a part of Output
}

// Hit is the cached tokens that are known of.
func (t *Tokens) Hit() int {
	if t.Cached == nil {
		return 0
	}
	return *t.Cached
}

// ReportsCache reports whether the provider gave any count of its cache, be it zero.
func (t *Tokens) ReportsCache() bool { return t != nil && (t.Cached != nil || t.Written != nil) }

// InCache reports whether the counts show that the provider has cached any of the request.
func (t *Tokens) InCache() bool {
	return t != nil && (t.Hit() > 0 || t.Written != nil && *t.Written > 0)
}

// Prompt is the size of the whole request.
func (t *Tokens) Prompt() int { return t.Hit() + t.Uncached }

// Call is one model call, with what it cost and how the cache served it.
type Call struct {
	Index    int       `json:"index"` // among the session's calls, from 0
	Seq      int       `json:"seq"`
	Turn     int       `json:"turn"`           // from 1; a side call has that of the conversation call before it
	Step     int       `json:"step,omitempty"` // in its turn, from 1; a side call has none
	At       time.Time `json:"at,omitzero"`
	Purpose  string    `json:"purpose"`
	Provider string    `json:"provider"`
	Model    string    `json:"model"`
	Effort   string    `json:"effort,omitempty"`
	Rebuilt  bool      `json:"rebuilt,omitempty"` // from DSH's log; it was not captured
	// ForwardedTo is the call that a plugin's route answered this one with. That one has the tokens and the cost.
	ForwardedTo int `json:"forwardedTo,omitempty"`

	Tools []ToolBrief `json:"tools,omitempty"` // that its reply calls; only in a page of calls

	Status       string         `json:"status"`
	Failure      jsonstr.String `json:"failure,omitempty"`
	RetryOf      int            `json:"retryOf,omitempty"` // the failed call that it repeats
	Ms           *float64       `json:"ms"`
	FirstTokenMs *float64       `json:"firstTokenMs"`

	Usage    json.RawMessage `json:"usage"`              // as DSH gave it; null if none was reported
	OddUsage bool            `json:"oddUsage,omitempty"` // it cannot be true, so it is not counted
	Tokens   *Tokens         `json:"tokens"`
	Cost     *float64        `json:"cost"` // an estimate; nil without tokens or a price
	Peak     bool            `json:"peak,omitempty"`
	Searches int             `json:"searches,omitempty"` // that its reply asked for; their model calls cannot be seen

	Causes []Break `json:"causes"`          // against the conversation call before it
	Cache  *Cache  `json:"cache,omitempty"` // nil for a call that has no prefix to reuse
}

// End is when the call ended, or when it began if that is all that is known.
func (c *Call) End() time.Time {
	if c.Ms == nil {
		return c.At
	}
	return c.At.Add(time.Duration(*c.Ms * float64(time.Millisecond)))
}

// Verdict is how the cache served a call.
type Verdict string

// The verdicts.
const (
	VerdictFirst    Verdict = "first"    // there is nothing to compare it with
	VerdictIntact   Verdict = "intact"   // the prefix was kept, and no miss is known of
	VerdictBroken   Verdict = "broken"   // the request changed
	VerdictProvider Verdict = "provider" // the prefix was kept, and the provider still missed
	VerdictUnknown  Verdict = "unknown"  // one of the two requests cannot be read
)

// Cache compares a call with the last conversation call that did not fail, since a failed one caches nothing.
type Cache struct {
	Verdict   Verdict `json:"verdict"`
	Against   int     `json:"against,omitempty"`   // that call's seq
	AgainstID string  `json:"againstId,omitempty"` // its session, for a fork's first call
	Causes    []Break `json:"causes,omitempty"`
	Pruned    bool    `json:"pruned,omitempty"` // the rewrite only shortened tool results
	OldModel  string  `json:"oldModel,omitempty"`
	OldEffort string  `json:"oldEffort,omitempty"` // where the effort is a cause; "" if none was named
	IdleMs    *int64  `json:"idleMs,omitempty"`
	Expired   bool    `json:"expired,omitempty"` // it missed after longer than its route is known to keep a prefix
	// Estimates of the input that was billed uncached although it had been sent before, and of the extra cost.
	LostTokens *int     `json:"lostTokens,omitempty"`
	LostCost   *float64 `json:"lostCost,omitempty"`
}

// Missed reports whether the call is known to have lost tokens.
func (c *Cache) Missed() bool { return c != nil && c.LostTokens != nil && *c.LostTokens > 0 }

// CallTotals sums calls. A figure that is unknown adds nothing and is counted instead.
type CallTotals struct {
	Calls        int     `json:"calls"`
	Failed       int     `json:"failed"`
	Cached       int     `json:"cached"`
	Uncached     int     `json:"uncached"`
	Output       int     `json:"output"`
	Reasoning    int     `json:"reasoning"`
	Cost         float64 `json:"cost"`
	Uncounted    int     `json:"uncounted"`          // calls with missing or odd usage
	Unpriced     int     `json:"unpriced"`           // calls with usage, of a model that has no price
	Searches     int     `json:"searches,omitempty"` // web searches, whose model calls are in no figure
	CacheCounted int     `json:"cacheCounted"`       // calls that say how many tokens were cached
	Misses       int     `json:"misses"`
	LostTokens   int     `json:"lostTokens"`
	LostCost     float64 `json:"lostCost"`

	// Experiments are in Cost and in no other figure, since they say nothing of how the conversation went.
	Experiments ExperimentTotals `json:"experiments,omitzero"`
}

// ExperimentTotals sums the model calls of experiments.
type ExperimentTotals struct {
	Calls     int     `json:"calls"`
	Cost      float64 `json:"cost"`
	Uncounted int     `json:"uncounted"` // calls without usage or a price
}

// AddExperiment counts one more call of an experiment.
func (t *CallTotals) AddExperiment(call *Call) {
	t.Experiments.Calls++
	if call.Cost == nil {
		t.Experiments.Uncounted++
		return
	}
	t.Experiments.Cost += *call.Cost
	t.Cost += *call.Cost
}

// Add counts one more call.
func (t *CallTotals) Add(call *Call) {
	if call.ForwardedTo > 0 {
		return
	}
	t.Calls++
	t.Searches += call.Searches
	if call.Status == StatusError {
		t.Failed++
	}
	if call.Tokens == nil {
		t.Uncounted++
		return
	}
	t.Cached += call.Tokens.Hit()
	if call.Tokens.ReportsCache() || call.Cache.Missed() {
		t.CacheCounted++
	}
	t.Uncached += call.Tokens.Uncached
	t.Output += call.Tokens.Output
	if call.Tokens.Reasoning != nil {
		t.Reasoning += *call.Tokens.Reasoning
	}
	if call.Cost == nil {
		t.Unpriced++
	} else {
		t.Cost += *call.Cost
	}
	if call.Cache.Missed() {
		t.Misses++
		t.LostTokens += *call.Cache.LostTokens
		if call.Cache.LostCost != nil {
			t.LostCost += *call.Cache.LostCost
		}
	}
}

// Pricing names the price table behind a reply's costs.
type Pricing struct {
	Currency string  `json:"currency"`
	Date     string  `json:"date"`
	Problem  Problem `json:"problem,omitzero"` // why the user's table cannot be used, which leaves all costs unknown
}

// Column is one bar of the plot: a call, or the largest of several neighbours.
type Column struct {
	Cached   int  `json:"c"`
	Uncached int  `json:"u"`
	Index    int  `json:"i"` // of the call that a click goes to
	Seq      int  `json:"s"`
	Missed   bool `json:"m,omitempty"`
	Compact  bool `json:"k,omitempty"`
}

// Calls is the reply of GET calls.
type Calls struct {
	Reply
	Unchanged bool       `json:"unchanged,omitempty"` // since the revision asked for; nothing else is filled in
	Revision  string     `json:"revision"`
	Calls     []Call     `json:"calls"`
	Total     int        `json:"total"`
	Totals    CallTotals `json:"totals"`
	Pricing   Pricing    `json:"pricing"`
	Misses    []Call     `json:"misses"` // the dearest, dearest first
	Plot      []Column   `json:"plot,omitempty"`
}

// Relative is one session of a family, with its own calls only.
type Relative struct {
	ID string `json:"id"`
	Meta
	Totals CallTotals `json:"totals"`
}

// Family is the reply of GET family: a session's first ancestor and all that descends from it.
type Family struct {
	Reply
	Sessions []Relative `json:"sessions"`
	Totals   CallTotals `json:"totals"`
	Pricing  Pricing    `json:"pricing"`
}

// Merge adds other totals to t.
func (t *CallTotals) Merge(other CallTotals) {
	t.Calls += other.Calls
	t.Failed += other.Failed
	t.Cached += other.Cached
	t.Uncached += other.Uncached
	t.Output += other.Output
	t.Reasoning += other.Reasoning
	t.Cost += other.Cost
	t.Uncounted += other.Uncounted
	t.Unpriced += other.Unpriced
	t.Searches += other.Searches
	t.CacheCounted += other.CacheCounted
	t.Misses += other.Misses
	t.LostTokens += other.LostTokens
	t.LostCost += other.LostCost
	t.Experiments.Calls += other.Experiments.Calls
	t.Experiments.Uncounted += other.Experiments.Uncounted
	t.Experiments.Cost += other.Experiments.Cost
}
