package jsonfile

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Object is a JSON object that keeps the order and spelling of what is not changed,
// so that a file shared with other programs loses nothing. The zero value is empty.
type Object struct{ members []member }

type member struct{ key, raw string }

// UnmarshalJSON implements json.Unmarshaler. Of equal keys the last counts, as in JavaScript.
func (o *Object) UnmarshalJSON(data []byte) error {
	r := rawjson.NewReader(string(data))
	if r.Peek() != '{' {
		return worded.New(text.NotAnObject)
	}
	for key := range r.Members() {
		o.members = append(o.members, member{key, r.Raw()})
	}
	return r.Err()
}

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) { return []byte(o.String()), nil }

// String is the object as JSON.
func (o Object) String() string {
	out := []byte{'{'}
	for i, m := range o.members {
		if i > 0 {
			out = append(out, ',')
		}
		out = jsonstr.AppendQuote(out, m.key)
		out = append(out, ':')
		out = append(out, m.raw...)
	}
	return string(append(out, '}'))
}

func (o Object) find(key string) *member {
	for i, m := range slices.Backward(o.members) {
		if m.key == key {
			return &o.members[i]
		}
	}
	return nil
}

// Get is the JSON of a member, or "".
func (o Object) Get(key string) string {
	if m := o.find(key); m != nil {
		return m.raw
	}
	return ""
}

// Child is a member that is an object. Anything else gives an empty one.
func (o Object) Child(key string) (child Object) {
	_ = child.UnmarshalJSON([]byte(o.Get(key)))
	return child
}

// Set adds or replaces a member, given as JSON.
func (o *Object) Set(key, raw string) {
	if m := o.find(key); m != nil {
		m.raw = raw
	} else {
		o.members = append(o.members, member{key, raw})
	}
}

// Delete removes a member.
func (o *Object) Delete(key string) {
	o.members = slices.DeleteFunc(o.members, func(m member) bool { return m.key == key })
}

// Keys lists the members' keys, in order.
func (o Object) Keys() []string {
	keys := make([]string, len(o.members))
	for i, m := range o.members {
		keys[i] = m.key
	}
	return keys
}
