package dsh

import (
	"context"
	"encoding/json"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// LoggedSession is what a log tells of its session.
type LoggedSession struct {
	Meta  api.Meta
	Calls int // that will be reported
}

// LoggedCall is a model call that a session's log tells of. Times are Unix milliseconds.
type LoggedCall struct {
	Seq        int // of its first event
	Purpose    string
	Turn, Step int
	At, Ended  int64 // it began and ended between these
	ReplyID    string

	// The rest comes only with requests. A value's number counts those of CallReader.Value, from 1.
	// Number 0 stands for a message that the log does not hold.
	Fields       []LoggedField
	Kept         int   // leading messages that it shares with the call before
	Added        []int // the values of its other messages
	FirstTokenAt int64 // 0 if no text came
	Chunks       json.RawMessage
}

// LoggedField is an option of a request, by the number of its value.
type LoggedField struct {
	Key   string
	Value int
}

// CallReader takes what is read from a log: the session, then its calls by time, each after its new values.
type CallReader interface {
	Session(session *LoggedSession) error
	Value(raw string) error
	Call(call *LoggedCall) error
}

// CallQuery says what to read from a session's log.
type CallQuery struct {
	ID       string `json:"id"`
	Requests bool   `json:"requests"`
	// LoadedOnly reads nothing of a session that DSH would have to read from disk.
	LoadedOnly bool `json:"loadedOnly"`
}

// LoggedSessions gives the ids of the sessions that have a log, newest first. Unlike Sessions, it has those too
// whose log DSH cannot read.
func (c *Client) LoggedSessions(ctx context.Context) ([]string, error) {
	return call[[]string](ctx, c, "loggedSessions", nil)
}

// ReadCalls passes a session's own calls that have ended to reader, until that fails. It calls no model.
func (c *Client) ReadCalls(ctx context.Context, query CallQuery, reader CallReader) error {
	const operation = "readCalls"
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	answer, err := c.link.Stream(ctx, operation, query, func(report string) {
		if ctx.Err() != nil {
			return
		}
		if err := passReport(report, reader); err != nil {
			stop(err)
		}
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	_, err = decode[any](operation, answer, err)
	return err
}

// passReport takes an object whose one key names what it holds.
func passReport(report string, reader CallReader) error {
	r := rawjson.NewReader(report)
	for key := range r.Members() {
		raw := r.Raw()
		switch {
		case r.Err() != nil:
		case key == "value":
			return reader.Value(raw)
		case key == "session":
			return passDecoded(raw, reader.Session)
		case key == "call":
			return passDecoded(raw, reader.Call)
		}
	}
	return worded.New(text.LogPartUnstorable, r.Err())
}

func passDecoded[T any](raw string, take func(*T) error) error {
	value := new(T)
	if err := json.Unmarshal([]byte(raw), value); err != nil {
		return err
	}
	return take(value)
}
