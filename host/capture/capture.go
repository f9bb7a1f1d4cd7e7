// Package capture stores the model calls that the Node half reports.
package capture

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Capture reads records on the link's goroutine, and writes in a queue for each session.
// So a session whose folder is locked or slow holds up only itself.
type Capture struct {
	library *library.Library
	link    *link.Link
	output  *OutputFolder
	lanes   map[string]*lane // by session id; Node says when to forget one
	open    map[string]*call // by call id
	first   firstValues
}

// call is one that is not stored to its end yet.
type call struct {
	session    string
	lane       *lane
	meta       *sessionMeta
	skipped    bool // capture was off when it began
	keepsBody  bool
	badRequest error             // why it can never be stored
	values     *map[string]value // see firstValues

	// The link's goroutine writes these until the stream ends.
	reply    assembler
	badReply error

	// endIsQueued says that nothing of another call comes before its end, which can then store all of it at once.
	endIsQueued atomic.Bool

	// Only the session's queue uses these.
	record   dump.Record
	index    *dump.Index // where its request was written; nil until then
	source   chan string // gives the session that this call's was branched from; nil unless that is being sought
	requests []*wire.Observed
	finished bool
}

// Attach makes a Capture handle the link's call records.
func Attach(l *link.Link, lib *library.Library) *Capture {
	c := &Capture{
		library: lib,
		link:    l,
		output:  NewOutputFolder(lib.Settings),
		lanes:   map[string]*lane{},
		open:    map[string]*call{},
	}
	l.Handle("call", c.begin)
	l.Handle("chunks", c.addChunks)
	l.Handle("post", c.addRequest)
	l.Handle("end", c.end)
	l.Handle("forget", c.forget)
	l.Handle("meta", c.updateMeta)
	return c
}

// inOrder puts a task in a session's queue.
func (c *Capture) inOrder(session string, task func()) { c.link.Aside("session "+session, task) }

func (c *Capture) begin(record *link.Record) error {
	var head struct {
		delta
		dump.Facts
		ID, Session string
		At          int64
		Resent      bool
		Meta        *sessionMeta
	}
	if err := record.Decode(&head); err != nil {
		return err
	}
	current := c.lane(head.Session)
	started := &call{session: head.Session, lane: current, meta: head.Meta}
	makeValue := newValue
	if current.last.messages.len() == 0 && head.Base {
		makeValue, started.values = c.first.next()
	}
	next, err := current.apply(&head.delta, record.Parts, makeValue)
	if err != nil {
		return err
	}
	started.skipped = !c.library.Settings.CaptureOn()
	started.keepsBody = !started.skipped && c.library.Settings.BodiesOn()
	started.record = dump.Record{ID: head.ID, At: time.UnixMilli(head.At), Repeated: head.Resent, Facts: head.Facts}
	started.record.Sections = current.sections.find(next)
	started.record.Request, started.badRequest = next.request()
	c.open[head.ID] = started
	current.newest = started
	c.inOrder(head.Session, func() { c.storeRequest(started) })
	return nil
}

func (c *Capture) lane(session string) *lane {
	if c.lanes[session] == nil {
		c.lanes[session] = new(lane)
	}
	return c.lanes[session]
}

func (c *Capture) openCall(record *link.Record) (*call, error) {
	if call := c.open[record.ID]; call != nil {
		return call, nil
	}
	return nil, fmt.Errorf("call %q was not begun", record.ID)
}

func (c *Capture) addChunks(record *link.Record) error {
	call, err := c.openCall(record)
	if err != nil {
		return err
	}
	for _, batch := range record.Parts {
		if batch == "" {
			call.badReply = cmp.Or(call.badReply, dump.ErrLineTooLong)
		}
		call.badReply = cmp.Or(call.badReply, call.reply.addBatch(batch))
	}
	return nil
}

// ending is how a stream ended.
type ending struct {
	Ms           float64
	FirstTokenMs *float64
	Thrown       *thrown
	ReplyID      string
}

// ack tells Node that a call is stored, or why it is not.
type ack struct {
	Type    string `json:"type"`
	ID      string `json:"id"`
	Error   string `json:"error,omitempty"`
	Chinese string `json:"chinese,omitempty"` // Error, for a page in that language
}

func (c *Capture) end(record *link.Record) error {
	call, err := c.openCall(record)
	if err != nil {
		return err
	}
	var head ending
	if err := record.Decode(&head); err != nil {
		return err
	}
	c.finish(call, head, func(err error) {
		done := ack{Type: "ack", ID: record.ID}
		if err != nil {
			done.Error = err.Error()
			done.Chinese = worded.In(text.Chinese, err)
		}
		c.link.Send(done)
	})
	return nil
}

// finish queues the storing of a call's reply, and then calls done.
func (c *Capture) finish(call *call, end ending, done func(error)) {
	delete(c.open, call.record.ID)
	if c.lanes[call.session] == call.lane && call.lane.newest == call {
		call.endIsQueued.Store(true)
		call.lane.newest = nil
	}
	giveUpAt := time.Now().Add(outputPatience)
	c.inOrder(call.session, func() { done(c.storeResponse(call, end, giveUpAt)) })
}

// Close stores what has come of each stream that DSH did not live to end.
func (c *Capture) Close() error {
	errs := make([]error, len(c.open))
	for i, id := range slices.Sorted(maps.Keys(c.open)) {
		call := c.open[id]
		end := ending{Ms: float64(time.Since(call.record.At).Milliseconds())}
		c.finish(call, end, func(err error) { errs[i] = err })
	}
	c.link.Wait()
	return errors.Join(errs...)
}

func (c *Capture) forget(record *link.Record) error {
	var head struct{ Session string }
	err := record.Decode(&head)
	delete(c.lanes, head.Session)
	return err
}

// updateMeta follows a new title, for a session that has a dump.
func (c *Capture) updateMeta(record *link.Record) error {
	var head struct {
		Session string
		Meta    api.Meta
	}
	if err := record.Decode(&head); err != nil {
		return err
	}
	if lane := c.lanes[head.Session]; lane != nil {
		lane.newest = nil // its request makes the dump, and so must come first
	}
	c.inOrder(head.Session, func() {
		index, err := c.library.Store().Index(api.DumpID(head.Session))
		if err == nil && index.Exists() {
			_ = index.SaveMeta(head.Meta) // the dump reads the same without a title
		}
	})
	return nil
}
