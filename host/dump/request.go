package dump

import (
	"errors"
	"fmt"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const toolsKey = "tools"

// Placeholder is the JSON that stands in for a value that cannot be read.
func Placeholder(cause string) string {
	return string(append(jsonstr.AppendQuote([]byte(`{"$dshUnreadable":`), cause), '}'))
}

// Fields reads a call's options: its top fields with references resolved, then
// its tools. One that cannot be read is a Placeholder; the error names them all.
func (d *Dump) Fields(call *Call) ([]Field, error) {
	return d.fields(call, d.lookUp)
}

func (d *Dump) fields(call *Call, lookUp objectFinder) (fields []Field, err error) {
	line, err := d.requests.read(call.at)
	if err != nil {
		return nil, worded.New(text.CannotRead, RequestsFile, err)
	}
	add := func(key string, object *Object) {
		value, problem := d.valueOf(object)
		if problem != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", key, problem))
		}
		fields = append(fields, Field{key, value})
	}
	r := rawjson.NewReader(line)
	for key := range r.Members() {
		if key != "top" {
			continue
		}
		for name := range r.Members() {
			raw := r.Raw()
			if hash, ok := reference(raw); ok {
				add(name, lookUp(call.reordered.name(name, hash), hash))
			} else {
				value, _ := NewValue(raw) // its line was checked
				fields = append(fields, Field{name, value})
			}
		}
	}
	if call.Tools != nil {
		add(toolsKey, call.Tools)
	}
	return fields, err
}

func (d *Dump) valueOf(object *Object) (value Value, err error) {
	if value.Raw, err = d.Read(object); value.Raw == "" {
		value.Raw = Placeholder(err.Error())
	} else {
		value.Hash = object.Hash
	}
	return value, err
}

// Request rebuilds all that a call sent. A part that cannot be read is a
// Placeholder and an altered one is as stored; the error names the first of them.
func (d *Dump) Request(call *Call) (*Request, error) {
	fields, err := d.Fields(call)
	request := &Request{Fields: fields, Messages: make([]Value, call.Count)}
	for i, object := range call.Messages(0) {
		var problem error
		if request.Messages[i], problem = d.valueOf(object); problem != nil && err == nil {
			err = worded.New(text.InMessage, i+1, problem)
		}
	}
	return request, err
}

// AppendJSON appends the request as one object: its options, then messages, then tools.
func (r *Request) AppendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	for _, field := range r.Fields {
		if field.Key != toolsKey {
			dst = append(append(appendKey(dst, field.Key), field.Raw...), ',')
		}
	}
	dst = append(dst, `"messages":[`...)
	for i, message := range r.Messages {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(dst, message.Raw...)
	}
	dst = append(dst, ']')
	if tools := r.Field(toolsKey); tools != "" {
		dst = append(appendKey(append(dst, ','), toolsKey), tools...)
	}
	return append(dst, '}')
}
