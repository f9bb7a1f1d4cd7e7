// Package dsh is what the host can ask of the DSH that started it.
//
// Each method runs one of the operations that static/plugin puts in host.operations.
// When its context ends it returns at once, and the operation's AbortSignal aborts.
package dsh

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

var (
	// ErrAbsent reports that DSH is gone, or that the host runs without it.
	ErrAbsent = link.ErrClosed
	// ErrNoSession reports that DSH does not have the session that an operation names.
	ErrNoSession = worded.New(text.NoSuchSession)
)

// errorsByCode has the failures that static/plugin gives a code.
var errorsByCode = map[string]error{"NOT_FOUND": ErrNoSession, "WRONG_HISTORY": ErrWrongHistory}

// Client is safe for concurrent use. Its methods must not be called from a link.Handler.
type Client struct {
	link *link.Link
}

// New returns a client of the DSH behind a link. With a nil link, every operation fails with ErrAbsent.
func New(l *link.Link) *Client { return &Client{link: l} }

// Linked reports whether the host was started by DSH.
func (c *Client) Linked() bool { return c.link != nil }

// fields are the arguments of an operation that needs no type for them.
type fields = map[string]any

// call runs an operation and decodes its result.
func call[Result any](ctx context.Context, c *Client, operation string, arguments any) (Result, error) {
	answer, err := c.link.Ask(ctx, operation, arguments)
	return decode[Result](operation, answer, err)
}

func decode[Result any](operation, answer string, err error) (Result, error) {
	var result Result
	if remote, ok := errors.AsType[*link.RemoteError](err); ok && errorsByCode[remote.Code] != nil {
		return result, errorsByCode[remote.Code]
	}
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal([]byte(answer), &result); err != nil {
		return result, worded.New(text.InDSHAnswer, operation, err)
	}
	return result, nil
}

// Warn adds a line to DSH's output.
func (c *Client) Warn(ctx context.Context, line string) error {
	_, err := call[any](ctx, c, "warn", line)
	return err
}
