package api

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// The codes of a fork that was refused or failed. Only ForkUnsent leaves a session behind.
const (
	ForkNotFound     = CodeNotFound
	ForkEmpty        = "EMPTY_PROMPT"
	ForkInjected     = "INJECTED_TURN"
	ForkNoPrompt     = "NO_PROMPT"
	ForkSubagent     = "SUBAGENT"
	ForkBadModel     = "MODEL_UNAVAILABLE"
	ForkNoImages     = "MODEL_TAKES_NO_IMAGES"
	ForkUnconfirmed  = "NEEDS_CONFIRMATION"
	ForkUnsent       = "NOT_SENT"
	ForkOtherStep    = "OTHER_STEP"
	ForkWrongHistory = "WRONG_HISTORY"
	ForkUnsupported  = "UNSUPPORTED"
)

// ForkModel is a model and the reasoning effort that it runs at.
type ForkModel struct {
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	Effort   string `json:"effort,omitempty"`
}

// ForkRequest is the body of POST fork. What it leaves out is as in the turn that it replaces.
type ForkRequest struct {
	ID   string `json:"id"`
	Turn int    `json:"turn"` // from 1, as steps are
	// Step makes it a redo: the prompt and the steps before this one are kept, and a correction follows them.
	Step int `json:"step,omitempty"`
	// Time is when a call of that step was made, in Unix milliseconds. If it is given, DSH's log must agree.
	Time int64 `json:"time,omitempty"`

	Text   *jsonstr.String `json:"text,omitempty"`
	Remove []int           `json:"remove,omitempty"` // positions among the prompt's attachments
	ForkModel
	// Cautious refuses with ForkUnconfirmed if the user should be warned first.
	Cautious bool `json:"cautious,omitempty"`
	// Attempt is a random id of the caller's. With it, a request whose reply was lost is safe to send again.
	Attempt string `json:"attempt,omitempty"`
}

// Forked is the reply to POST fork.
type Forked struct {
	Reply
	Child   string  `json:"child"`
	Warning Problem `json:"warning,omitzero"` // why the child, which is running, is not listed as a version
}

// ForkPreview says what a fork of a turn would send, and what the user should know first.
type ForkPreview struct {
	Reply
	Text        jsonstr.String   `json:"text"`
	Shown       jsonstr.String   `json:"shown"` // the text as DSH's chat shows it, which POST fork also takes
	Attachments []ForkAttachment `json:"attachments"`
	ForkModel
	Models     []ForkModelInfo `json:"models"`
	Permission string          `json:"permission"`
	Tools      []string        `json:"tools"`    // called from this place on
	Steering   int             `json:"steering"` // messages sent during the turn, which are left out
	Running    bool            `json:"running"`  // the parent is in a turn
}

// ForkAttachment is an image or file in a prompt.
type ForkAttachment struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Image bool   `json:"image"`
}

// ForkModelInfo is a model that a fork can run on.
type ForkModelInfo struct {
	Provider      string            `json:"provider"`
	Model         string            `json:"model"`
	Name          string            `json:"name"`
	Efforts       []string          `json:"efforts"`
	EffortNames   map[string]string `json:"effortNames,omitempty"` // as DSH's picker shows them
	DefaultEffort string            `json:"defaultEffort,omitempty"`
	TextOnly      bool              `json:"textOnly,omitempty"`
}

// EffortName is what DSH's picker calls an effort.
func (m ForkModelInfo) EffortName(effort string) string { return cmp.Or(m.EffortNames[effort], effort) }

// ForkTurns is the reply to GET turns.
type ForkTurns struct {
	Reply
	Turns []ForkTurn `json:"turns"`
	Next  int        `json:"next"` // the seq of the first event that it does not cover
}

// ForkTurn ties a turn to what DSH's chat shows of it.
type ForkTurn struct {
	Turn      int      `json:"turn"`
	Seq       int      `json:"seq"`                 // of its turn/start event
	PromptSeq int      `json:"promptSeq,omitempty"` // of the user's message that opens it
	Replies   []string `json:"replies,omitempty"`   // ids of the model's messages
	ForkModel
	Label    string        `json:"label,omitempty"`    // the model and effort, as DSH's picker names them
	Versions []ForkVersion `json:"versions,omitempty"` // absent when there is only this one
}

// ForkVersion is one run of a turn.
type ForkVersion struct {
	Session string `json:"session"`
	Number  int    `json:"number"`            // of that session, as in its title; the first of a family is 1
	Prompt  string `json:"prompt"`            // id of the message that opens the turn, or of a redo's correction
	Step    int    `json:"step,omitempty"`    // that it was redone from
	Current bool   `json:"current,omitempty"` // it is the one in the session that was asked about
}

// ForkVersions is the reply to GET versions.
type ForkVersions struct {
	Reply
	Parent   string        `json:"parent,omitempty"`   // the session that this one was forked from
	ForkTurn int           `json:"forkTurn,omitempty"` // the parent's turn that it replaced
	Versions []ForkVersion `json:"versions"`
}

// Blank reports whether a prompt's text is only white space. As in JavaScript, a BOM is that too.
func Blank(text string) bool {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }) == ""
}
