package capture

// All that is in this file runs in a session's queue.

import (
	"cmp"
	"errors"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (c *Capture) storeRequest(call *call) {
	c.lookForSource(call)
	if call.skipped || call.badRequest != nil {
		return
	}
	// A new dump gets its title with the request, so that no reader finds a reply without one.
	if call.endIsQueued.Load() && call.lane.hasWritten {
		return
	}
	write := func(x *dump.Index) error { return call.lane.writer.WriteRequest(x, &call.record) }
	_ = c.store(call, time.Now(), write) // if this fails, the call's end tries again and reports it
}

func (c *Capture) storeResponse(call *call, end ending, giveUpAt time.Time) error {
	defer func() { call.finished = true }()
	if call.skipped {
		return nil
	}
	if err := cmp.Or(call.badRequest, call.badReply); err != nil {
		return err
	}
	response := call.reply.response(end.Thrown)
	response.At = call.record.At.Add(time.Duration(end.Ms * float64(time.Millisecond)))
	response.Ms, response.FirstTokenMs = end.Ms, end.FirstTokenMs
	response.ReplyID = end.ReplyID
	if call.keepsBody {
		call.chooseExchange()
	}
	write := func(x *dump.Index) error { return call.lane.writer.WriteResponse(x, &call.record, response) }
	err := c.store(call, giveUpAt, write)
	if err == nil {
		call.saveSource()
	}
	return err
}

// store runs write on the call's dump. It waits until giveUpAt for an output folder that is away.
// A call whose dump was deleted since it began went with that dump, and is not written.
func (c *Capture) store(call *call, giveUpAt time.Time, write func(*dump.Index) error) error {
	err := c.library.UnlessDeletedSince(api.DumpID(call.session), call.record.At, func() error {
		return c.writeDump(call, giveUpAt, write)
	})
	if errors.Is(err, dump.ErrDeleted) {
		call.index = nil
		return nil
	}
	return err
}

// writeDump uses the dump that the call's request went to, else the session's current one.
func (c *Capture) writeDump(call *call, giveUpAt time.Time, write func(*dump.Index) error) (err error) {
	index := call.index
	isFirstWrite := index == nil
	if isFirstWrite {
		index, err = c.library.Index(api.DumpID(call.session))
		if err != nil {
			return err
		}
	}
	lacksMeta := !index.HasMeta()
	if lacksMeta {
		if err := c.output.Await(giveUpAt); err != nil {
			return err
		}
	}
	if err := write(index); err != nil {
		return err
	}
	call.index = index

	lane := call.lane
	if lacksMeta || !lane.hasWritten {
		c.output.NoteUse()
	}
	lane.hasWritten = true
	// After the first write, a newer title than the call's own may have come.
	if call.meta != nil && (lacksMeta || isFirstWrite && call.meta.Meta != lane.savedMeta) {
		_ = index.SaveMeta(call.meta.Meta) // the dump reads the same without a title
		lane.savedMeta = call.meta.Meta
	}
	return nil
}
