package api

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// The kinds of Waste.
const (
	FindChangingPrompt = "changing-prompt"
	FindUnusedTools    = "unused-tools"
	FindRepeatedResult = "repeated-result"
	FindLargeResult    = "large-result"
	FindCacheMiss      = "cache-miss"

	// These cost no money, and come after the others.
	FindDroppedInstruction = "dropped-instruction"
	FindSecretSent         = "secret-sent" // only on request
)

// How a changing prompt reaches the model, and how unused tools are grouped.
const (
	FormReplaced = "replaced" // the system prompt is replaced, which breaks the prefix
	FormAppended = "appended" // a whole new system prompt is appended
	FormInjected = "injected" // context comes again, or is rewritten in its place
	FormCold     = "cold"     // the section differs from one session to the next
	FormServer   = "server"   // the tools of one MCP server
)

// WholePrompt is the subject where a dump does not record the sections of its system prompt.
const WholePrompt = "system prompt"

// The causes of a miss besides each Break. They are the subjects of FindCacheMiss.
const (
	MissPruned   = "pruned"
	MissIdle     = "idle"
	MissProvider = "provider"
)

// MissPrefix sets a miss's cause apart from a purpose among the keys of spend by cause.
const MissPrefix = "miss:"

// Waste is one finding: something to change, with what it has cost.
type Waste struct {
	Kind    string         `json:"kind"`
	Subject jsonstr.String `json:"subject"` // a section, server, tool, file, command, cause, rule or secret's name
	Tokens  int            `json:"tokens"`  // that were billed for it, over all calls; an estimate
	Cost    *float64       `json:"cost"`    // that would have been saved; an estimate, and nil without a price
	Advice  jsonstr.String `json:"advice"`  // all of it in one English sentence

	Form string `json:"form,omitempty"`
	// Count is of changes, unused tools, repeated reads, calls that carried the result, or misses.
	Count    int              `json:"count"`
	Names    []jsonstr.String `json:"names,omitempty"` // the first of the unused tools
	Words    []Span           `json:"words,omitempty"` // one change of a prompt, with a little around it
	Sessions int              `json:"sessions"`        // that it was found in

	// Of a secret: where it went, and when first.
	Provider string    `json:"provider,omitempty"`
	At       time.Time `json:"at,omitzero"`

	// Evidence is the call that shows it best. Against is the call to compare that with, if it is another session's.
	Evidence CallRef  `json:"evidence"`
	Against  *CallRef `json:"against,omitempty"`
}

// Mark is a turn that lost instructions, or enough money, to be pointed at in the chat.
type Mark struct {
	Reply string  `json:"reply"` // DSH's id of the turn's last reply
	Turn  int     `json:"turn"`
	Cost  float64 `json:"cost"`
	Kind  string  `json:"kind"` // of the culprit that took most of it
	Seq   int     `json:"seq"`  // the call where it did
}

// Findings is the reply of GET findings.
type Findings struct {
	Reply
	Unchanged     bool    `json:"unchanged,omitempty"` // since the revision asked for; nothing else is filled in
	Revision      string  `json:"revision,omitempty"`  // for one session
	Findings      []Waste `json:"findings"`            // dearest first
	Marks         []Mark  `json:"marks,omitempty"`     // for one session
	SecretsSought bool    `json:"secretsSought,omitempty"`
	Coverage
}

// Instruction is a rule of the user's that a compaction left out.
type Instruction struct {
	Text     jsonstr.String `json:"text"`
	Restored bool           `json:"restored,omitempty"` // the user has said it again since
}

// PutBackRequest is the body of POST put-back.
type PutBackRequest struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Coverage says what a reply about many sessions rests on.
type Coverage struct {
	Sessions int       `json:"sessions"`
	Pricing  Pricing   `json:"pricing"`
	Unread   []Problem `json:"unread,omitempty"`  // sessions that were passed over, each an id and the cause
	Damaged  []string  `json:"damaged,omitempty"` // ids of those that were counted as far as they can be read
}

// What spend can be grouped by.
const (
	ByDay       = "day"
	BySession   = "session"
	ByWorkspace = "workspace"
	ByModel     = "model"
	ByCause     = "cause"
)

// SpendGroup is the calls that share a key.
type SpendGroup struct {
	// Key is a date, an id, a folder or a model. By cause it is MissPrefix and a cause, which has what the misses cost
	// extra, or a call's purpose, which has the rest.
	Key   string `json:"key"`
	Title string `json:"title,omitempty"` // of a session
	CallTotals
}

// Spend is the reply of GET spend.
type Spend struct {
	Reply
	Total  CallTotals   `json:"total"`
	Groups []SpendGroup `json:"groups"` // days in order, others dearest first
	Days   []SpendGroup `json:"days"`   // those with a call, in order
	// With since, the period of the same length that ends where this one starts.
	Previous     *CallTotals  `json:"previous,omitempty"`
	PreviousDays []SpendGroup `json:"previousDays,omitempty"`
	Coverage
}
