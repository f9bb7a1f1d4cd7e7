package rebuild

import (
	"fmt"
	"time"

	"github.com/dsh-retake/dsh-retake/host/capture"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// pass is the dsh.CallReader that rebuilds one session.
type pass struct {
	library  *library.Library
	estimate bool
	named    bool // the user asked for this one session, and so wants it back if it was deleted
	advance  func(steps int)
	result   api.RebuiltSession

	stored *storedCalls
	writer *dump.RebuiltWriter
	sizer  dump.Sizer

	seen, total int          // calls
	values      []dump.Value // by number
	messages    []dump.Value // of the last call
}

var errOutOfStep = worded.New(text.RebuildOutOfStep)

func (p *pass) Session(session *dsh.LoggedSession) error {
	// Not the library's index: a run over all sessions would push out those that are in use.
	index, err := p.library.Store().Index(p.dumpID())
	if err != nil {
		return err
	}
	p.result.Meta = session.Meta
	p.total = session.Calls
	p.values = []dump.Value{dump.Unlogged}
	p.writer = dump.NewRebuiltWriter(index, session.Meta)
	p.stored, err = readStored(index)
	if err != nil || p.estimate || !p.named {
		return err
	}
	return p.library.ForgetDeletion(p.dumpID())
}

func (p *pass) dumpID() string { return api.DumpID(p.result.ID) }

func (p *pass) Value(raw string) error {
	value, err := dump.NewValue(raw)
	p.values = append(p.values, value)
	return err
}

func (p *pass) Call(call *dsh.LoggedCall) error {
	request, err := p.requestOf(call)
	if err != nil {
		return err
	}
	p.seen++
	p.advance(p.seen * sessionSteps / max(p.total, 1))
	if p.stored.claim(call) {
		return nil
	}
	record := &dump.Record{
		ID:      fmt.Sprintf("log-%d-%d", call.At, call.Seq),
		At:      time.UnixMilli(call.At),
		Facts:   dump.Facts{Turn: call.Turn, Step: call.Step},
		Request: request,
	}
	response, err := responseOf(call)
	if err != nil {
		return err
	}
	return p.store(record, response)
}

func (p *pass) store(record *dump.Record, response *dump.Response) error {
	if err := p.sizer.Add(record, response); err != nil {
		return err
	}
	if !p.estimate {
		write := func() error { return p.writer.Write(record, response) }
		if err := p.library.UnlessDeleted(p.dumpID(), write); err != nil {
			return err
		}
	}
	p.result.Calls++
	p.result.Bytes = p.sizer.Bytes
	p.result.LastAt = record.At.UTC()
	return nil
}

// requestOf puts a call's request together. DSH sends only how it differs from the one before, so every call must
// pass through here. The request is valid until the next one is made.
func (p *pass) requestOf(call *dsh.LoggedCall) (*dump.Request, error) {
	if call.Kept < 0 || call.Kept > len(p.messages) {
		return nil, errOutOfStep
	}
	known := func(number int) bool { return number >= 0 && number < len(p.values) }
	p.messages = p.messages[:call.Kept]
	for _, number := range call.Added {
		if !known(number) {
			return nil, errOutOfStep
		}
		p.messages = append(p.messages, p.values[number])
	}
	request := &dump.Request{Messages: p.messages}
	for _, field := range call.Fields {
		if !known(field.Value) {
			return nil, errOutOfStep
		}
		request.Fields = append(request.Fields, dump.Field{Key: field.Key, Value: p.values[field.Value]})
	}
	return request, nil
}

func responseOf(call *dsh.LoggedCall) (*dump.Response, error) {
	var reply capture.Reply
	err := reply.Add(rawjson.View(call.Chunks))
	response := reply.Response()
	response.At = time.UnixMilli(call.Ended)
	response.Ms = float64(call.Ended - call.At)
	response.ReplyID = call.ReplyID
	if call.FirstTokenAt != 0 {
		response.FirstTokenMs = new(float64(call.FirstTokenAt - call.At))
	}
	return response, err
}

func (p *pass) close() {
	if p.writer == nil {
		return
	}
	_ = p.library.UnlessDeleted(p.dumpID(), func() error { // Close sets file times; a deleted dump has none
		p.writer.Close()
		return nil
	})
}
