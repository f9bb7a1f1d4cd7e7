package api

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// The limits of an experiment.
const (
	MaxTimes        = 20
	DefaultMaxCalls = 64
	MostCalls       = 500 // in a longer search, likelihoods would no longer fit a float64
)

// Why an experiment is refused, besides BAD_REQUEST, NOT_FOUND, NO_DSH and a fork's reasons about its model.
const (
	AskNoPrompt  = "NO_PROMPT"
	AskDamaged   = "DAMAGED"
	AskLostImage = "LOST_IMAGE"
	AskNoPrice   = "NO_PRICE"
)

// PartRef names a piece of a request by its index in GET seen, or one section or tool of that piece.
type PartRef struct {
	I    int    `json:"i"`
	Name string `json:"name,omitempty"`
}

// Removal is a part to leave out. In JSON, a whole piece may be just its index.
type Removal PartRef

// UnmarshalJSON implements json.Unmarshaler.
func (r *Removal) UnmarshalJSON(data []byte) error {
	r.I = -1 // so that null, or an object without an index, names no part
	if data[0] == '{' {
		return json.Unmarshal(data, (*PartRef)(r))
	}
	return json.Unmarshal(data, &r.I)
}

// Replacement is a new text for a part. That of a tool is its description.
type Replacement struct {
	PartRef
	Text jsonstr.String `json:"text"`
}

// UnmarshalJSON refuses a replacement that lacks a field, which would otherwise blank a part.
func (r *Replacement) UnmarshalJSON(data []byte) error {
	fields := struct {
		PartRef
		Text json.RawMessage `json:"text"`
	}{PartRef: PartRef{I: -1}}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if len(fields.Text) == 0 || fields.Text[0] != '"' {
		return errors.New("a replacement needs a text, as a string")
	}
	r.PartRef = fields.PartRef
	return r.Text.UnmarshalJSON(fields.Text)
}

// Restoration names a piece of an earlier call to send again, as GET compaction lists it.
type Restoration struct {
	ID  string `json:"id,omitempty"` // the dump of that call, if it is another
	Seq int    `json:"seq"`
	I   int    `json:"i"`
}

// Edit is a change to a request.
type Edit struct {
	Remove  []Removal     `json:"remove,omitempty"`
	Replace []Replacement `json:"replace,omitempty"`
	Restore []Restoration `json:"restore,omitempty"`
}

// Changes counts the parts that it touches.
func (e *Edit) Changes() int { return len(e.Remove) + len(e.Replace) + len(e.Restore) }

// Behaviour is something that a reply does: it has some words, it calls a tool, or it calls a tool with those words.
type Behaviour struct {
	Match string `json:"match,omitempty"`
	Tool  string `json:"tool,omitempty"`
}

// AskRequest is the body of POST ask, and without an Edit, Times and Control, of POST bisect.
type AskRequest struct {
	ID  string `json:"id"`
	Seq int    `json:"seq"`
	ForkModel
	Edit
	Behaviour
	Times    *int     `json:"times,omitempty"`
	Control  bool     `json:"control,omitempty"` // ask as often without the edit
	MaxCalls *int     `json:"maxCalls,omitempty"`
	MaxCost  *float64 `json:"maxCost,omitempty"`
	Estimate bool     `json:"estimate,omitempty"`
	Job      string   `json:"job,omitempty"`
}

// Estimate is the reply to an AskRequest that wants only the price. It assumes no cache hit.
type Estimate struct {
	Reply
	Pricing      Pricing  `json:"pricing"`
	Calls        int      `json:"calls"`        // at most
	PromptTokens int      `json:"promptTokens"` // of one call
	OutputTokens int      `json:"outputTokens"` // as the original reply had
	CallCost     *float64 `json:"callCost"`     // nil without a price
	Cost         *float64 `json:"cost"`         // of all the calls, within the cap
	MaxCost      *float64 `json:"maxCost,omitempty"`
	InReply      bool     `json:"inReply"`           // the original reply has the Behaviour
	Earlier      int      `json:"earlier,omitempty"` // if not, the seq of the turn's nearest earlier call that has
}

// ToolCall is a call that a model asked for. An experiment never runs it.
type ToolCall struct {
	Name      string         `json:"name"`
	Arguments jsonstr.String `json:"arguments"`
}

// Answer is what a model said: the original reply, or one run of an experiment.
type Answer struct {
	Text      jsonstr.String `json:"text"`
	Reasoning jsonstr.String `json:"reasoning,omitempty"`
	ToolCalls []ToolCall     `json:"toolCalls"`
	Status    string         `json:"status"` // as of a Call
	Failure   jsonstr.String `json:"failure,omitempty"`
	Tokens    *Tokens        `json:"tokens"`
	Cost      *float64       `json:"cost"`
	Control   bool           `json:"control,omitempty"`  // it was asked without the edit
	Recurred  *bool          `json:"recurred,omitempty"` // nil without a Behaviour, or if it ended too early to tell
}

// Stop is why an experiment ended early.
type Stop string

// The reasons.
const (
	StopCalls     Stop = "calls"
	StopCost      Stop = "cost"
	StopCancelled Stop = "cancelled"
	StopFailed    Stop = "failed"
	StopUnended   Stop = "unended" // no end is recorded: it is running elsewhere, or its host died
)

// ExperimentPlan is what an experiment set out to do.
type ExperimentPlan struct {
	Search bool `json:"search,omitempty"` // for a cause; otherwise it asks again
	ForkModel
	Edit
	Behaviour
	MaxCalls int      `json:"maxCalls"`
	MaxCost  *float64 `json:"maxCost,omitempty"`
}

// ExperimentOutcome is how an experiment ended. The fields from Verdict on are those of a search.
type ExperimentOutcome struct {
	Stopped Stop           `json:"stopped,omitempty"`
	Failure jsonstr.String `json:"failure,omitempty"`

	Verdict  Conclusion     `json:"verdict,omitempty"`
	Relation Relation       `json:"relation,omitempty"`
	Pieces   []int          `json:"pieces"`
	Excerpt  jsonstr.String `json:"excerpt"` // of all the causes
	Causes   []Culprit      `json:"causes,omitempty"`
	Evidence []Evidence     `json:"evidence,omitempty"`
}

// Experiment is a call asked again, or a search for the cause of something in its reply.
type Experiment struct {
	ID string    `json:"experiment"`
	At time.Time `json:"at"`
	ExperimentPlan
	ExperimentOutcome
	Runs      []Answer `json:"runs"` // of a search, only the last and those in its evidence have their content
	Calls     int      `json:"calls"`
	Cost      *float64 `json:"cost"`                // nil without a price
	Uncounted int      `json:"uncounted,omitempty"` // calls that Cost lacks, since they reported no usage
}

// Asked is the reply of POST ask and POST bisect.
type Asked struct {
	Reply
	Experiment
	Pricing Pricing `json:"pricing"`
}

// Experiments is the reply of GET experiments.
type Experiments struct {
	Reply
	Original    Answer       `json:"original"`
	Behaviours  []Behaviour  `json:"behaviours"`  // that the original's tool calls suggest
	Experiments []Experiment `json:"experiments"` // newest first
	Total       int          `json:"total"`
	Pricing     Pricing      `json:"pricing"`
}

// NamedPart is a section of a system prompt, or a tool.
type NamedPart struct {
	PartRef
	Tokens int `json:"tokens"` // an estimate
}

// AskOptions is the reply of GET ask-options: what can be changed about a call.
type AskOptions struct {
	Reply
	Used   ForkModel       `json:"used"`
	Models []ForkModelInfo `json:"models"`
	Named  []NamedPart     `json:"named"`
	Prompt int             `json:"prompt"` // the piece that cannot be left out; -1 if there is none
}

// EditableText is the reply of GET ask-text: the text that a Replacement would replace.
type EditableText struct {
	Reply
	Text jsonstr.String `json:"text"`
}

// Conclusion is the verdict of a search for a cause.
type Conclusion string

// The conclusions.
const (
	SearchFound    Conclusion = "found"
	SearchNone     Conclusion = "none"     // the behaviour recurs whatever is left out
	SearchUnsteady Conclusion = "unsteady" // it recurs too seldom to tell
	SearchBudget   Conclusion = "budget"   // the search was stopped before it was sure
)

// Relation is how the causes that were found bear on the behaviour.
type Relation string

// The relations.
const (
	RelationSole   Relation = "sole"   // there is one, and it is needed
	RelationBoth   Relation = "both"   // each is needed
	RelationEither Relation = "either" // each suffices
)

// Culprit is a part that decides a behaviour.
type Culprit struct {
	PartRef
	Piece    Piece          `json:"piece"`
	Lines    []int          `json:"lines,omitempty"`    // from 1; none if the part was not narrowed
	Relation Relation       `json:"relation,omitempty"` // among those lines
	Excerpt  jsonstr.String `json:"excerpt"`            // those lines, or the start of the part
}

// Sent is what the calls behind some evidence held.
type Sent string

// What can be sent.
const (
	SentWhole   Sent = "whole"
	SentWithout Sent = "without" // all but the parts or lines named
	SentOnly    Sent = "only"    // the prompt and the parts named; or of a part, just the lines named
)

// Evidence is how often a behaviour recurred with one request.
type Evidence struct {
	Sent  Sent      `json:"sent"`
	Parts []PartRef `json:"parts,omitempty"`
	Lines []int     `json:"lines,omitempty"`
	Hits  int       `json:"hits"`
	Runs  []int     `json:"runs"` // indexes into Experiment.Runs
}
