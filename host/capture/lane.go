package capture

import (
	"errors"
	"weak"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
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
	messages []value
	sections []section
}

// value keeps its error, so that only the calls that hold a bad value are lost.
type value struct {
	dump.Value
	err      error
	isSystem bool
}

func newValue(raw string) value {
	if raw == "" {
		return value{err: dump.ErrLineTooLong}
	}
	checked, err := dump.NewValue(raw)
	return value{checked, err, message.Classify(raw) == message.System}
}

// firstValues holds those of the last request that was sent whole, by their JSON. Subagents that inherit a history
// each send it, and would otherwise each have it checked, hashed and held.
type firstValues struct {
	known weak.Pointer[map[string]value]
}

// next returns the newValue for one more such request. Whoever wants its values shared keeps the map.
func (f *firstValues) next() (func(raw string) value, *map[string]value) {
	var last map[string]value
	if known := f.known.Value(); known != nil {
		last = *known
	}
	values := map[string]value{}
	f.known = weak.Make(&values)
	return func(raw string) value {
		v, ok := last[raw]
		if !ok {
			v = newValue(raw)
		}
		if v.err == nil {
			values[v.Raw] = v
		}
		return v
	}, &values
}

var errOutOfStep = errors.New("it refers to values that were not sent")

func (l *lane) apply(d *delta, parts []string, newValue func(raw string) value) (*snapshot, error) {
	next := snapshot{
		fields:   make(map[string]value, len(d.Fields)),
		messages: make([]value, 0, len(l.last.messages)+len(parts)),
	}
	for _, field := range d.Fields {
		known, ok := l.last.fields[field.Key]
		if !field.Same {
			ok = len(parts) > 0
			if ok {
				known, parts = newValue(parts[0]), parts[1:]
			}
		}
		if !ok {
			return nil, errOutOfStep
		}
		next.keys = append(next.keys, field.Key)
		next.fields[field.Key] = known
	}
	for _, run := range d.Messages {
		switch from, count := run[0], run[1]; {
		case count < 0:
			return nil, errOutOfStep
		case from >= 0 && count <= len(l.last.messages)-from:
			next.messages = append(next.messages, l.last.messages[from:from+count]...)
		case from < 0 && count <= len(parts):
			for _, part := range parts[:count] {
				next.messages = append(next.messages, newValue(part))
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
	request := &dump.Request{Messages: make([]dump.Value, len(s.messages))}
	for _, key := range s.keys {
		field := s.fields[key]
		if field.err != nil {
			return nil, worded.New(text.InOption, key, field.err)
		}
		request.Fields = append(request.Fields, dump.Field{Key: key, Value: field.Value})
	}
	for i, m := range s.messages {
		if m.err != nil {
			return nil, worded.New(text.InMessage, i+1, m.err)
		}
		request.Messages[i] = m.Value
	}
	return request, nil
}
