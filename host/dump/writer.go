package dump

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/wire"
)

const lockFile = ".lock"

// Record is a call to be stored.
type Record struct {
	Facts
	ID       string // unique to the call
	At       time.Time
	Request  *Request
	Sections *Value // from SectionsValue; nil if they are not known
	// Exchange is stored with the response, or else Absence, which says why there is none. Both may be zero.
	Exchange *wire.Exchange
	Absence  wire.Absence
	// Repeated says that the call may be stored already, in which case it is not stored again.
	Repeated bool
}

// Writer appends one session's calls. Any number of them, in any process, may
// share a folder: each append takes a lock and first reads what others wrote.
// One goroutine uses a Writer at a time. The zero value is ready.
type Writer struct {
	hasher requestHasher
	tools  itemCounter
	base   knownBody
}

// WriteRequest stores a call as it starts.
func (w *Writer) WriteRequest(x *Index, record *Record) error {
	return x.whileLocked(func(d *Dump) error {
		_, _, err := w.ensureRequest(x.state, d, record)
		return err
	})
}

// WriteResponse stores how a call ended, and its request first if that is not there.
func (w *Writer) WriteResponse(x *Index, record *Record, response *Response) error {
	return x.whileLocked(func(d *Dump) error { return w.writeResponse(d, record, response) })
}

// writeResponse is WriteResponse for a caller that holds the lock.
func (w *Writer) writeResponse(d *Dump, record *Record, response *Response) error {
	key, answered, err := w.ensureRequest(d.index.state, d, record)
	if err != nil || answered {
		return err
	}
	_ = w.writeExchange(d, record) // the call is worth storing without its body, which then reads as not kept
	line, err := responseLine(key, response)
	if err != nil {
		return err
	}
	return appendlog.Append(d.index.path(ResponsesFile), line, false)
}

// whileLocked runs write with the folder made, locked and read to its end.
// A delete takes no lock, so a write that loses its folder midway starts again in a new one.
func (x *Index) whileLocked(write func(*Dump) error) error {
	if err := x.tryLocked(write); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return x.tryLocked(write)
}

func (x *Index) tryLocked(write func(*Dump) error) error {
	unlock, err := appendlog.Lock(filepath.Join(x.dir, lockFile))
	if err != nil {
		return err
	}
	defer unlock()

	x.mu.Lock()
	defer x.mu.Unlock()
	d, err := x.open()
	if err != nil {
		return err
	}
	err = write(d)
	d.Close()
	if d.files.packed != nil && statFolder(x.dir).hasPlainFiles {
		// A session that goes on is plain again. Until that works, its new lines read as the rest of the packed ones.
		_, _ = unpackLocked(context.Background(), x.dir)
	}
	return err
}

func (w *Writer) ensureRequest(s *indexState, d *Dump, record *Record) (key callKey, answered bool, err error) {
	if record.Repeated {
		for _, call := range slices.Backward(d.Calls) {
			if call.ID == record.ID {
				return callKey{call.Seq, call.SHA1}, call.Answered(), nil
			}
		}
	}
	request := record.Request
	hashes := make([]Hash, len(request.Messages))
	for i, message := range request.Messages {
		hashes[i] = message.Hash
	}
	key.seq = max(s.highestSeq, d.files.callsOutOfReach()) + 1
	if key.sha1, err = w.hasher.sum(request, hashes); err != nil {
		return key, false, err
	}
	objects := &additions{state: s, dump: d, added: map[Hash]uint64{}}
	prefixLen, aliases := objects.placeValues(record)
	if objects.err != nil {
		return key, false, objects.err
	}
	line, err := requestLine(key, record, prefixLen, w.tools.count(request.Field(toolsKey)), aliases)
	if err != nil {
		return key, false, err
	}
	if err := appendlog.Append(d.index.path(ObjectsFile), objects.lines, false); err != nil {
		return key, false, err
	}
	record.Repeated = true
	return key, false, appendlog.Append(d.index.path(RequestsFile), line, false)
}

// placeValues finds or adds an object for each value of a record. It returns how many leading messages the last
// stored call also has, and the aliases of the other values.
func (a *additions) placeValues(record *Record) (prefixLen int, aliases reordered) {
	aliases = reordered{}
	placeField := func(field Field) {
		if name := a.place(field.Value); name != field.Hash {
			aliases[field.Key] = name
		}
	}
	request := record.Request
	for _, field := range request.Fields {
		if field.Key != toolsKey && storedApart(field.Raw) {
			placeField(field)
		}
	}
	last := a.state.lastMessages()
	for i, message := range request.Messages {
		mayBeKept := i == prefixLen && i < len(last) && last[i].object != nil
		if mayBeKept && a.dump.holds(last[i].object, message) { // nearly all are, which spares looking them up
			prefixLen++
			continue
		}
		name := a.place(message)
		if mayBeKept && last[i].object == a.state.objects[name] {
			prefixLen++
		} else if name != message.Hash {
			aliases[messageSlot(i)] = name
		}
	}
	for _, field := range request.Fields {
		if field.Key == toolsKey {
			placeField(field)
		}
	}
	if record.Sections != nil {
		a.place(*record.Sections)
	}
	return prefixLen, aliases
}

// lastMessages lists those of the last stored call, as far as a new line may build on them.
func (s *indexState) lastMessages() []*link {
	if s.afterBreak || s.requestsRead.unfinished {
		return nil // readers may differ on what the last call is
	}
	return s.list
}
