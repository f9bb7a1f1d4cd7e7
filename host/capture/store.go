package capture

// All that is in this file runs in a session's queue.

import (
	"cmp"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (c *Capture) storeRequest(call *call) {
	c.lookForSource(call)
	if call.skipped || call.badRequest != nil || call.endIsQueued.Load() {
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
	call.saveSource()
	return err
}

// store runs write on the call's dump: the one its request went to, else the session's current one.
// It waits until giveUpAt for an output folder that is away. A call whose dump was deleted since it began
// went with that dump, and is not written.
func (c *Capture) store(call *call, giveUpAt time.Time, write func(*dump.Index) error) (err error) {
	id := api.DumpID(call.session)
	index := call.index
	call.index = nil
	if c.library.DeletedSince(id, call.record.At) {
		return nil
	}
	isFirstWrite := index == nil
	if isFirstWrite {
		index, err = c.library.Index(id)
		if err != nil {
			return err
		}
	}
	if !index.Exists() {
		if err := c.output.Await(giveUpAt); err != nil {
			return err
		}
	}
	if err := write(index); err != nil {
		return err
	}

	isNewDump := !index.HasMeta()
	if isNewDump && c.library.DeletedDuring(id, call.record.At) {
		_ = c.library.Store().Delete(id, time.Time{}) // the write may have made it anew
		return nil
	}
	if isNewDump || !call.lane.hasWritten {
		c.output.NoteUse()
	}
	call.lane.hasWritten = true
	call.index = index
	// A title that came since the call began is newer than the call's own.
	if call.meta != nil && (isNewDump || isFirstWrite && call.meta.Meta != call.lane.savedMeta) {
		_ = index.SaveMeta(call.meta.Meta) // the dump reads the same without a title
		call.lane.savedMeta = call.meta.Meta
	}
	return nil
}
