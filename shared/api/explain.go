package api

import "github.com/dsh-retake/dsh-retake/shared/jsonstr"

// Piece is one part of a request: its system prompt, its tools or a message. GET part gives its content.
type Piece struct {
	Entry            // Index counts the parts of request Seq
	Kind     Kind    `json:"kind"`
	Tokens   int     `json:"tokens"`             // an estimate
	Share    float64 `json:"share,omitempty"`    // of the request, from 0 to 1; an estimate
	New      bool    `json:"new,omitempty"`      // the conversation call before did not hold it
	Position int     `json:"position"`           // in the request as it is shown, from 1
	Ancestor string  `json:"ancestor,omitempty"` // the dump of request Seq, if it is not the one asked about
}

// Option is one setting of a request, as JSON.
type Option struct {
	Name  string         `json:"name"`
	Value jsonstr.String `json:"value"`
}

// KindShare is the estimated size of all of a request's parts of one kind.
type KindShare struct {
	Kind   Kind    `json:"kind"`
	Count  int     `json:"count"`
	Tokens int     `json:"tokens"`
	Share  float64 `json:"share"`
}

// Seen is the reply of GET seen: one request, part by part.
type Seen struct {
	Reply
	Options []Option    `json:"options"`
	Kinds   []KindShare `json:"kinds"`
	Pieces  []Piece     `json:"pieces"`
	Total   int         `json:"total"`
	Tokens  int         `json:"tokens"`
	Counted bool        `json:"counted"` // Tokens is the provider's count, which the estimates are scaled to
	// Reported is the provider's count, if there is one.
	// If Counted is false all the same, the estimates are too far from it to be scaled.
	Reported int     `json:"reported,omitempty"`
	Answer   *Piece  `json:"answer,omitempty"`
	Damage   Problem `json:"damage,omitzero"`
}

// CallInfo is the reply of GET call: one call, and the calls and rewrites that can be opened from it.
type CallInfo struct {
	Reply
	ID       string  `json:"id"` // the session that made it, which for an inherited reply is an ancestor
	Title    string  `json:"title"`
	Call     Call    `json:"call"`
	Pricing  Pricing `json:"pricing"`
	Previous int     `json:"previous,omitempty"` // seqs of its neighbours
	Next     int     `json:"next,omitempty"`
	Rewrites []int   `json:"rewrites"` // seqs for GET compaction, oldest first
	// Rewritten is how many of the Rewrites came no later than the call.
	// Comparing seqs would not tell, because a rebuilt call gets a higher seq than calls made after it.
	Rewritten int      `json:"rewritten,omitempty"`
	Versions  int      `json:"versions,omitempty"` // of its turn, if that was run more than once
	Refusal   *Refusal `json:"refusal,omitempty"`
}

// Refusal is what DSH recorded of a failed call besides its message. Each field may be missing.
type Refusal struct {
	Status    int            `json:"status,omitempty"` // of HTTP
	Code      jsonstr.String `json:"code,omitempty"`
	RequestID jsonstr.String `json:"requestId,omitempty"` // the provider's
}

// Explanation says why one call missed the cache.
type Explanation struct {
	Call Call `json:"call"`
	// First is the first part that differs from the request compared with; nil if none does.
	First *Change      `json:"first,omitempty"`
	Tools []ToolChange `json:"tools,omitempty"`
	// Options are the settings that differ, for a miss that no message or tool explains.
	// A provider may key its cache on one of them.
	Options []OptionChange `json:"options,omitempty"`
	// Sent is set for a prefix that DSH left as it was, if both HTTP bodies were kept.
	Sent *PrefixCheck `json:"sent,omitempty"`
}

// Explanations is the reply of GET cache: the call asked for, then the misses of its turn.
type Explanations struct {
	Reply
	Explanations []Explanation `json:"explanations"`
	Pricing      Pricing       `json:"pricing"`
}

// Term is a path, identifier or number.
type Term struct {
	Text  jsonstr.String `json:"text"`
	Count int            `json:"count"`
	Minor bool           `json:"minor,omitempty"` // a number that only a tool or injected context gave
}

// The kinds of term.
const (
	TermPath       = "path"
	TermIdentifier = "identifier"
	TermNumber     = "number"
)

// FirstTerms is how many terms of a kind are listed unless more are asked for.
const FirstTerms = 30

// TermGroup is the first terms of one kind.
type TermGroup struct {
	Kind  string `json:"kind"`
	Terms []Term `json:"terms"`
	Total int    `json:"total"`
}

// Pieces is the start of a list of parts.
type Pieces struct {
	Pieces []Piece `json:"pieces"`
	Total  int     `json:"total"`
	Tokens int     `json:"tokens"` // of all of them; an estimate
}

// Pruning is a tool result that was shortened.
type Pruning struct {
	Before   Piece  `json:"before"`
	CutChars int    `json:"cutChars"`
	Spans    []Span `json:"spans"`
}

// Compaction is the reply of GET compaction: what a rewrite of the history took away.
type Compaction struct {
	Reply
	Seq          int            `json:"seq"`  // the first call after it
	Turn         int            `json:"turn"` // of that call
	Before       int            `json:"before"`
	BeforeID     string         `json:"beforeId,omitempty"` // the ancestor that made call Before
	Unknown      bool           `json:"unknown,omitempty"`  // no dump has call Before, so the lists say nothing
	Cause        Cause          `json:"cause"`
	Pending      bool           `json:"pending,omitempty"` // no call has followed yet, so Seq is the summarizer's
	Summarizer   int            `json:"summarizer,omitempty"`
	SummarizerID string         `json:"summarizerId,omitempty"` // the ancestor that made that call
	Summary      jsonstr.String `json:"summary,omitempty"`
	Dropped      Pieces         `json:"dropped"`
	Kept         Pieces         `json:"kept"`
	Pruned       []Pruning      `json:"pruned"`
	PrunedTotal  int            `json:"prunedTotal"`
	Instructions []Instruction  `json:"instructions,omitempty"`
	Lost         []TermGroup    `json:"lost"` // in what was taken away, and nowhere in the request after it
}
