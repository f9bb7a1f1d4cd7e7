package dump

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrUnlogged reports the one part of a rebuilt request that cannot be had.
var ErrUnlogged = worded.New(text.NotInLog)

// Unlogged is stored in the place of such a part. Reading it gives ErrUnlogged.
var Unlogged, _ = NewValue(Placeholder(ErrUnlogged.Error()))

// RebuiltWriter stores one session's rebuilt calls, oldest first. They go into the files of format 1 as long as
// those end in no captured call, and else into the filling. One goroutine uses it at a time.
type RebuiltWriter struct {
	index   *Index
	meta    api.Meta
	writer  Writer
	filling *Index    // nil until a call has gone there
	ended   time.Time // of the last call that was stored
}

// NewRebuiltWriter writes nothing yet. meta is saved with the first call, unless the dump has some.
func NewRebuiltWriter(index *Index, meta api.Meta) *RebuiltWriter {
	return &RebuiltWriter{index: index, meta: meta}
}

// Write stores a call, or what is not stored yet of one with its ID.
func (w *RebuiltWriter) Write(record *Record, response *Response) error {
	record.Rebuilt = true
	record.Repeated = true
	err := w.write(record, response)
	if err != nil {
		return err
	}
	if w.ended.IsZero() && !w.index.HasMeta() {
		_ = w.index.SaveMeta(w.meta) // the dump reads the same without a title
		backdate(record.At, filepath.Join(w.index.dir, metaFile))
	}
	w.ended = response.At
	return nil
}

func (w *RebuiltWriter) write(record *Record, response *Response) error {
	if w.filling == nil {
		err := w.index.whileLocked(func(d *Dump) error {
			if belongsInFilling(d, record) {
				w.filling = w.index.fillingIndex()
				return nil
			}
			return w.writer.writeResponse(d, record, response)
		})
		if w.filling == nil {
			return err
		}
	}
	return w.writer.WriteResponse(w.filling, record, response)
}

func belongsInFilling(d *Dump, record *Record) bool {
	// A host that was killed may have stored the request alone, and its response must join it.
	if i := slices.IndexFunc(d.Calls, func(call *Call) bool { return call.ID == record.ID }); i >= 0 {
		return d.Calls[i].at.inFilling
	}
	return d.filling != nil || endsCaptured(d)
}

func endsCaptured(d *Dump) bool { return len(d.Calls) > 0 && !d.Calls[len(d.Calls)-1].Rebuilt }

// Close dates the files that were written by their last call, so that an old session does not pass for the latest.
func (w *RebuiltWriter) Close() {
	if w.ended.IsZero() || !w.index.Exists() {
		return
	}
	written := w.index
	if w.filling != nil {
		written = w.filling
	}
	_ = written.whileLocked(func(d *Dump) error { // the dump reads the same with today's date
		if !endsCaptured(d) {
			backdate(w.ended, written.path(ObjectsFile), written.path(RequestsFile), written.path(ResponsesFile),
				filepath.Join(written.dir, lockFile))
		}
		return nil
	})
}

func backdate(to time.Time, paths ...string) {
	for _, path := range paths {
		_ = os.Chtimes(path, time.Time{}, to) // not every file system lets us
	}
}

// Sizer tells how many bytes a RebuiltWriter would write. The zero value is ready.
type Sizer struct {
	Bytes int64

	stored map[Hash]bool
	last   []Hash // the messages of the call before
	tools  itemCounter
}

// Add counts a call.
func (s *Sizer) Add(record *Record, response *Response) error {
	record.Rebuilt = true
	messages := record.Request.Messages
	kept := 0
	for kept < min(len(messages), len(s.last)) && messages[kept].Hash == s.last[kept] {
		kept++
	}
	s.last = s.last[:kept]
	for _, message := range messages[kept:] {
		s.last = append(s.last, message.Hash)
		s.addValue(message)
	}
	for _, field := range record.Request.Fields {
		if field.Key == toolsKey || storedApart(field.Raw) {
			s.addValue(field.Value)
		}
	}
	toolCount := s.tools.count(record.Request.Field(toolsKey))
	asked, askedErr := requestLine(callKey{}, record, kept, toolCount, nil)
	answered, answeredErr := responseLine(callKey{}, response)
	s.Bytes += int64(len(asked) + len(answered))
	return errors.Join(askedErr, answeredErr)
}

func (s *Sizer) addValue(value Value) {
	if s.stored == nil {
		s.stored = map[Hash]bool{}
	}
	if !s.stored[value.Hash] {
		s.stored[value.Hash] = true
		s.Bytes += int64(objectHead + len(value.Raw) + len("}\n"))
	}
}
