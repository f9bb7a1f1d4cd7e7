package dump

import (
	"path/filepath"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// knownBody is a stored body that the writer has in memory, to tell the next one against.
type knownBody struct {
	callID string
	body   []byte // a copy of its own, which is changed in place into the next
	epoch  *epoch // in which it was stored or checked
}

// writeExchange stores a record's HTTP request, or why it has none, unless that is stored already.
// The caller holds the folder's lock.
func (w *Writer) writeExchange(d *Dump, record *Record) error {
	if record.Exchange == nil && record.Absence == "" {
		return nil
	}
	x := d.index.wire
	path := filepath.Join(d.index.dir, WireFile)
	err := x.use(d.files, func(f file) error {
		if x.bodies[record.ID] != nil {
			return nil
		}
		if record.Exchange == nil {
			return appendlog.Append(path, absenceLine(record.ID, record.Absence), false)
		}
		if w.base.epoch != x.epoch || x.bodies[w.base.callID] == nil {
			w.base = x.lastBody(f, d.Calls)
		}
		body := record.Exchange.Body
		parts := wire.Delta(body, rawjson.View(w.base.body))
		lines, err := bodyLines(record, w.base.callID, parts, x.blobs)
		if err != nil {
			return err
		}
		if err := appendlog.Append(path, lines, false); err != nil {
			return err
		}
		// The conversation's next call builds on its last, and not on a title or a summary in between.
		if record.Request.Field("purpose") == "" || w.base.callID == "" {
			w.base = knownBody{record.ID, overwrite(w.base.body, body, parts), x.epoch}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// Reading the new lines now lets the next use tell an edit of the file from this append.
	return x.use(d.files, func(file) error { return nil })
}

// overwrite turns base into body, without copying the start that they share.
func overwrite(base []byte, body string, parts []wire.Part) []byte {
	shared := 0
	if len(parts) > 0 && parts[0].Kind == wire.Copied && parts[0].From == 0 {
		shared = parts[0].Length
	}
	return append(base[:shared], body[shared:]...)
}

// lastBody reads that of the last conversation call that has one. It is empty if that one is damaged,
// so that damage does not spread to what is stored after it.
func (x *wireIndex) lastBody(f file, calls []*Call) knownBody {
	for _, call := range slices.Backward(calls) {
		stored := x.bodies[call.ID]
		if call.Purpose != "" || stored == nil || stored.absence != "" {
			continue
		}
		body, err := x.assemble(f, stored)
		if err != nil {
			clear(x.blobs) // the fault may be in one of them, so they are stored again
			break
		}
		return knownBody{call.ID, []byte(body), x.epoch}
	}
	return knownBody{}
}
