package capture

import (
	"errors"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// lane holds a session's last conversation request, which Node's next call is told against.
// It has every value, so a folder that was deleted or moved can start again in full.
type lane struct {
	last       snapshot
	sections   sectionFinder
	bodyLength int   // of the last HTTP body, once the session's queue has got to it
	newest     *call // to begin, while it is open

	// Only the session's queue uses these.
	writer       dump.Writer
	body         lastBody
	scrubber     wire.Scrubber
	savedMeta    api.Meta
	hasWritten   bool
	sourceSought bool
}

// delta tells a request by what it shares with the lane's last. New values are
// the record's parts: those of the fields first, then those of the messages.
type delta struct {
	Fields []struct {
		Key  string
		Same bool
	}
	// Messages are runs of {position in the last request, count}, with position -1 for new ones.
	Messages [][2]int
	// Sections are those of the system prompt, unless they are the SameSections as in the last request.
	Sections     []section
	SameSections bool
	// Base says that this request becomes the lane's last. A one-shot call does not.
	Base bool
}

type snapshot struct {
	keys     []string
	fields   map[string]value
	messages history
	sections []section
}

var errOutOfStep = errors.New("it refers to values that were not sent")

// apply makes the request that a delta tells of.
func (l *lane) apply(d *delta, parts []string, newValue func(raw string) value) (*snapshot, error) {
	next := snapshot{fields: make(map[string]value, len(d.Fields))}
	for _, field := range d.Fields {
		known, isKnown := l.last.fields[field.Key]
		switch {
		case field.Same && isKnown:
			next.fields[field.Key] = known
		case !field.Same && len(parts) > 0:
			next.fields[field.Key] = newValue(parts[0])
			parts = parts[1:]
		default:
			return nil, errOutOfStep
		}
		next.keys = append(next.keys, field.Key)
	}
	last, runs := &l.last.messages, d.Messages
	// Most requests only add to the last, and can share its arrays: earlier calls read no further than their own end.
	if d.Base && len(runs) > 0 && runs[0] == [2]int{0, last.len()} {
		next.messages, runs = *last, runs[1:]
	}
	for _, run := range runs {
		switch from, count := run[0], run[1]; {
		case count < 0:
			return nil, errOutOfStep
		case from >= 0 && count <= last.len()-from:
			next.messages.addRun(last, from, from+count)
		case from < 0 && count <= len(parts):
			for _, part := range parts[:count] {
				next.messages.add(newValue(part))
			}
			parts = parts[count:]
		default:
			return nil, errOutOfStep
		}
	}
	next.sections = d.Sections
	if d.SameSections {
		next.sections = l.last.sections
	}
	if d.Base {
		l.last = next
	}
	return &next, nil
}

func (s *snapshot) request() (*dump.Request, error) {
	request := &dump.Request{Messages: slices.Clip(s.messages.values)}
	for _, key := range s.keys {
		field := s.fields[key]
		if field.err != nil {
			return nil, worded.New(text.InOption, key, field.err)
		}
		request.Fields = append(request.Fields, dump.Field{Key: key, Value: field.Value})
	}
	for i, m := range s.messages.traits {
		if m.err != nil {
			return nil, worded.New(text.InMessage, i+1, m.err)
		}
	}
	return request, nil
}
