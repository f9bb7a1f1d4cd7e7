package document

import (
	"fmt"
	"html/template"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// constant is text of the program's own. Other packages cannot name the type, so only a literal becomes one.
type constant string

// Out collects a part of a document.
type Out struct {
	bytes []byte
	err   error
}

// Reset empties o, keeps its memory, and makes room for so many bytes.
func (o *Out) Reset(room int) { *o = Out{bytes: slices.Grow(o.bytes[:0], room)} }

// Result is what has been written, or the first failure.
func (o *Out) Result() ([]byte, error) { return o.bytes, o.err }

// Fail ends the export.
func (o *Out) Fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// Constant writes a literal.
func (o *Out) Constant(text constant) { o.bytes = append(o.bytes, text...) }

// Number writes decimal digits.
func (o *Out) Number(n int) { o.bytes = strconv.AppendInt(o.bytes, int64(n), 10) }

// Time writes a time as dumps have it.
func (o *Out) Time(t time.Time) { o.bytes = t.UTC().AppendFormat(o.bytes, dump.TimeLayout) }

// Text writes masked text, as the format's escape appends it.
func (o *Out) Text(text mask.Text, escape func(dst []byte, masked string) []byte) {
	o.bytes = escape(o.bytes, text.String())
}

// MaskJSON masks the JSON that appendJSON appends. A request may be megabytes long, so this spares it a copy.
func (o *Out) MaskJSON(s *Source, appendJSON func(dst []byte) []byte) {
	start := len(o.bytes)
	o.bytes = appendJSON(o.bytes)
	masked := s.Masker.MaskJSON(rawjson.View(o.bytes[start:]))
	o.bytes = append(o.bytes[:start], masked.String()...)
}

// Spans writes spans, which their tracer has masked.
func (o *Out) Spans(spans []*trace.Span, encode func([]byte, []*trace.Span) []byte) {
	o.bytes = encode(o.bytes, spans)
}

// Template fills in a template. The view may hold masked text, numbers and times, but no plain string.
func (o *Out) Template(page *template.Template, name constant, view any) {
	if !isMasked(reflect.TypeOf(view)) {
		o.Fail(fmt.Errorf("a %T can hold text that is not masked", view))
		return
	}
	o.Fail(page.ExecuteTemplate((*appender)(&o.bytes), string(name), view))
}

type appender []byte

func (a *appender) Write(data []byte) (int, error) {
	*a = append(*a, data...)
	return len(data), nil
}

var maskedTypes sync.Map // of reflect.Type, so that each is looked through once

func isMasked(t reflect.Type) bool {
	if _, known := maskedTypes.Load(t); known {
		return true
	}
	switch t {
	case nil, reflect.TypeFor[mask.Text](), reflect.TypeFor[constant](), reflect.TypeFor[time.Time]():
		return true
	}
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Float64:
		return true
	case reflect.Pointer, reflect.Slice:
		return isMasked(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isMasked(field.Type) {
				return false
			}
		}
		maskedTypes.Store(t, true)
		return true
	default:
		return false
	}
}
