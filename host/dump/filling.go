package dump

import (
	"errors"
	"slices"
)

// A dump's filling holds the calls that were rebuilt for a session that already had captured ones. It is a second
// dump of format 1 in the same folder, whole in itself, so the captured files stay as they are and in their order.
// This file reads the two as one.

const fillingPrefix = "rebuilt-"

// fillingSeqs is added to the seqs in a filling's files, so that captured calls can go on counting below them.
const fillingSeqs = 100_000

// filling is what an index knows of it. Any change to its files starts the index anew, so it is read only once.
type filling struct {
	revision string  // of its files; "" until they are read, and without any
	count    int     // of its calls
	merged   []*Call // they and the captured ones, by time
}

func (x *Index) fillingIndex() *Index {
	index := NewIndex(x.dir)
	index.prefix = fillingPrefix
	return index
}

func (s *sessionFiles) hasFilling() bool { return s.has(fillingPrefix + RequestsFile) }

// fileName is that of the file which the span is a piece of, given the name of its kind.
func (s span) fileName(kind string) string {
	if s.inFilling {
		return fillingPrefix + kind
	}
	return kind
}

func (d *Dump) openFilling() error {
	if !d.files.hasFilling() {
		return nil
	}
	d.filling = &Dump{index: d.index.fillingIndex(), files: d.files}
	err := d.filling.openFiles()
	d.objects.filling = d.filling.objects.ReaderAt
	d.requests.filling = d.filling.requests.ReaderAt
	d.responses.filling = d.filling.responses.ReaderAt
	return err
}

// listCalls gives d its calls, once the state has read the captured files to their end.
func (s *indexState) listCalls(d *Dump) error {
	if d.filling == nil {
		d.Calls = slices.Clip(s.calls)
		return nil
	}
	f := &s.filling
	var filled []*Call
	if f.revision == "" {
		var err error
		if filled, err = s.readFilling(d); err != nil {
			return err
		}
		f.revision = d.filling.filesRevision()
	}
	for _, captured := range s.calls[len(f.merged)-f.count:] {
		for len(filled) > 0 && filled[0].At.Before(captured.At) {
			f.add(filled[0])
			filled = filled[1:]
		}
		f.add(captured)
	}
	for _, call := range filled {
		f.add(call)
	}
	d.Calls = slices.Clip(f.merged)
	d.Filled = f.count
	return nil
}

// add appends a call. Its line counts the messages that it keeps from the line before, which may be another call.
func (f *filling) add(call *Call) {
	if call.at.inFilling {
		f.count++
	}
	if len(f.merged) == 0 {
		call.Kept = 0
	} else {
		before := f.merged[len(f.merged)-1]
		if before.at.inFilling != call.at.inFilling || before.Seq+1 != call.Seq {
			call.Kept = sharedMessages(before, call)
		}
	}
	f.merged = append(f.merged, call)
}

func sharedMessages(a, b *Call) (count int) {
	these, those := a.Messages(0), b.Messages(0)
	for count < min(a.Count, b.Count) && these[count] != nil && these[count] == those[count] {
		count++
	}
	return count
}

// readFilling returns the filling's calls by time. A value that the captured files also hold is one object.
func (s *indexState) readFilling(d *Dump) ([]*Call, error) {
	own := newIndexState(false)
	objects, objectsErr := scanObjects(&own.objectsRead, d.filling.objects, false, own.damage)
	requests, requestsErr := scanRequests(&own.requestsRead, d.filling.requests, own.damage)
	responses, responsesErr := scanResponses(&own.responsesRead, d.filling.responses, own.damage)
	if err := errors.Join(objectsErr, requestsErr, responsesErr); err != nil {
		return nil, err
	}
	if s.objects == nil { // the captured files are empty
		s.objects = map[Hash]*Object{}
		s.byKey = map[callKey]*Call{}
	}
	if s.inline == nil {
		s.inline = map[Hash]*Object{}
	}
	own.objects = s.objects
	own.inline = s.inline
	own.byKey = map[callKey]*Call{}

	for _, row := range objects {
		row.at.inFilling = true
		object := s.named(row.name, row.hash)
		if at := object.place.Load(); at == nil || at.inFilling { // a later copy mends a damaged one
			object.place.Store(&place{span: row.at, class: row.class})
		}
		own.stored = append(own.stored, object)
	}
	markDisowned(requests, responses)
	for _, row := range requests {
		if row.call != nil {
			row.call.at.inFilling = true
		}
		own.addRequest(d, row)
	}
	for i := range responses {
		responses[i].at.inFilling = true
		if call := own.byKey[responses[i].key]; call != nil {
			call.response.Store(&responses[i])
		}
	}
	own.listMissing()
	for _, damage := range slices.Concat(own.damage.listed, own.passingDamage(d.filling)) {
		damage.File = fillingPrefix + damage.File
		s.damage.addPlace(damage)
	}

	offset := fillingSeqs
	for offset < s.highestSeq {
		offset *= 10
	}
	for _, call := range own.calls {
		call.Seq += offset
	}
	slices.SortStableFunc(own.calls, func(a, b *Call) int { return a.At.Compare(b.At) })
	return own.calls, nil
}
