package dsh

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrWrongHistory reports that a child does not have the history that it should. Nothing was sent to it,
// and it is not in DSH's list of sessions.
var ErrWrongHistory = worded.New(text.ForkWrongHistory)

// History identifies the user's messages and the model's in a session's log.
type History string

// HistoryOf is the History of the messages with these ids, in order. static/plugin/fork-seed.js has its twin.
func HistoryOf(ids []string) History {
	digest := sha256.New()
	for _, id := range ids {
		_, _ = io.WriteString(digest, id+"\n") // a hash takes everything
	}
	return History(fmt.Sprintf("%x", digest.Sum(nil)))
}

// Cut is what a child inherits from its parent's log.
type Cut struct {
	Before     int         `json:"before"`           // the seq of the first event that it does not inherit
	Withheld   []Insertion `json:"withheld"`         // it inherits these without their content
	InsideTurn bool        `json:"insideTurn"`       // a turn is under way at the cut, and is closed in the child
	Preset     string      `json:"preset,omitempty"` // the agent preset
	History    History     `json:"history"`
}

// Insertion is a message, and the event that put it in a session's inbox.
type Insertion struct {
	Seq int    `json:"seq"`
	ID  string `json:"id"`
}

// Fork makes a session that has another's log up to a cut, and returns its id.
func (c *Client) Fork(ctx context.Context, parent string, cut Cut) (string, error) {
	return call[string](ctx, c, "forkSession", fields{"id": parent, "cut": cut})
}

// Setting is one of DSH's own events, which is how it sets a session's permission.
type Setting struct {
	Type string            `json:"type"`
	Data map[string]string `json:"data"`
}

// Start is a child's first turn, and how the child is set up for it.
type Start struct {
	ID        string    `json:"id"`
	History   History   `json:"history"` // what the child must still have
	Title     string    `json:"title"`
	Settings  []Setting `json:"settings"`
	Selection Selection `json:"selection"`
	Retake    Retake    `json:"retake"`
	// Context is the messages that go in ahead of the prompt, each under its own source.
	Context []json.RawMessage `json:"context"`
	Prompt  json.RawMessage   `json:"prompt"`
}

// StartTurn returns once the session has taken the prompt.
func (c *Client) StartTurn(ctx context.Context, start Start) error {
	_, err := call[any](ctx, c, "startTurn", start)
	return err
}
