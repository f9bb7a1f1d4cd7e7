package capture

import (
	"weak"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// value is an option or a message of a request.
type value struct {
	dump.Value
	traits
}

type traits struct {
	err      error // kept with the value, so that only the calls that hold a bad one are lost
	isSystem bool
}

func newValue(raw string) value {
	if raw == "" {
		return value{traits: traits{err: dump.ErrLineTooLong}}
	}
	checked, err := dump.NewValue(raw)
	return value{checked, traits{err, message.Classify(raw) == message.System}}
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

// history is a request's messages. They stand apart from their traits so that the store can take them without a copy.
type history struct {
	values []dump.Value
	traits []traits
}

func (h *history) len() int { return len(h.values) }

func (h *history) add(v value) {
	h.values = append(h.values, v.Value)
	h.traits = append(h.traits, v.traits)
}

func (h *history) addRun(source *history, from, to int) {
	h.values = append(h.values, source.values[from:to]...)
	h.traits = append(h.traits, source.traits[from:to]...)
}
