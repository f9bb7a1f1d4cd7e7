// Package rebuildtest stands in for DSH's logs. The browser tests hold the real ones against capture.
package rebuildtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/rebuild"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

var start = time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC)

// Call is a logged call. Each begins a second after the one before, and takes half of one.
type Call struct {
	Turn   int
	Failed bool // its turn's next call tries again
}

// Log is a session in which turn n has the prompt "prompt n" and the reply "answer n".
type Log struct {
	ID    string
	Meta  api.Meta
	Calls []Call
	Err   error // of reading it
	// Reading, if set, runs while DSH reads the log.
	Reading func()
	// Before runs ahead of the report of each call.
	Before func(n int)
}

// Logs is the DSH of a host.
type Logs struct{ List []*Log }

// Attach makes a host rebuild from logs that a test adds.
func Attach(host *servertest.Host) *Logs {
	logs := new(Logs)
	host.Rebuilder = rebuild.New(logs, host.Library)
	return logs
}

// Add makes a session of some turns, titled by its id.
func (l *Logs) Add(id string, turns int) *Log {
	log := &Log{ID: id, Meta: api.Meta{Title: "About " + id}, Before: func(int) {}}
	for turn := 1; turn <= turns; turn++ {
		log.Calls = append(log.Calls, Call{Turn: turn})
	}
	l.List = append(l.List, log)
	return log
}

func history(turn int) (messages []string) {
	for n := 1; n <= turn; n++ {
		messages = append(messages, dumptest.User(fmt.Sprint("prompt ", n)))
		messages = append(messages, dumptest.Assistant(fmt.Sprint("answer ", n)))
	}
	return messages[:len(messages)-1]
}

// Capture stores call n as capture would have. Without facts it is as dsh-llm-dump stores it.
func (l *Log) Capture(into *dumptest.Session, n int, facts bool) {
	logged := l.logged(n)
	call := dumptest.Call{Messages: history(logged.Turn), Reply: fmt.Sprint("answer ", logged.Turn)}
	if facts {
		call.Facts = dump.Facts{Turn: logged.Turn, Step: logged.Step}
		call.ReplyID = logged.ReplyID
	}
	into.Clock = time.UnixMilli(logged.At + 5).Add(-time.Second) // Add moves it on by one
	into.Add(call)
}

func (l *Log) logged(n int) *dsh.LoggedCall {
	at := start.Add(time.Duration(n) * time.Second).UnixMilli()
	turn := l.Calls[n].Turn
	call := &dsh.LoggedCall{Seq: n, Turn: turn, Step: 1, At: at, Ended: at + 500}
	call.Chunks = []byte(`[{"type":"finish","reason":{"kind":"error"}}]`)
	if !l.Calls[n].Failed {
		call.ReplyID = fmt.Sprint(l.ID, "-reply-", n)
		const answer = `[{"type":"block-end","index":0,"block":%s},{"type":"finish","reason":{"kind":"stop"}}]`
		call.Chunks = fmt.Appendf(nil, answer, dumptest.Text(fmt.Sprint("answer ", turn)))
	}
	return call
}

// LoggedSessions implements rebuild.Logs.
func (l *Logs) LoggedSessions(context.Context) (ids []string, err error) {
	for _, log := range l.List {
		ids = append(ids, log.ID)
	}
	return ids, nil
}

// ReadCalls implements rebuild.Logs.
func (l *Logs) ReadCalls(ctx context.Context, query dsh.CallQuery, reader dsh.CallReader) error {
	i := slices.IndexFunc(l.List, func(log *Log) bool { return log.ID == query.ID })
	if i < 0 {
		return dsh.ErrNoSession
	}
	log := l.List[i]
	if log.Err != nil {
		return log.Err
	}
	if log.Reading != nil {
		log.Reading()
	}
	err := errors.Join(reader.Session(&dsh.LoggedSession{Meta: log.Meta, Calls: len(log.Calls)}),
		reader.Value(`"test"`), reader.Value(`"test-model"`))
	const options = 2
	told := 0 // messages
	for n := 0; n < len(log.Calls) && err == nil; n++ {
		log.Before(n)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		call := log.logged(n)
		call.Fields = []dsh.LoggedField{{Key: "provider", Value: 1}, {Key: "model", Value: 2}}
		call.Kept = told
		for _, message := range history(call.Turn)[told:] {
			told++
			call.Added = append(call.Added, options+told)
			err = errors.Join(err, reader.Value(message))
		}
		err = errors.Join(err, reader.Call(call))
	}
	return err
}
