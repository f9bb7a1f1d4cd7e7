// Package jsonform writes the exports that are JSON: messages as they are stored, and whole requests.
package jsonform

import (
	"fmt"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// damageKey is added to JSON that holds something which cannot be read or verified.
const damageKey = "$dshDamage"

// Payloads is the last request of each segment that has a chosen entry. verify checks one against its own hash.
func Payloads(s *document.Source, verify func(*dump.Call) error) (documents []document.Document) {
	for _, call := range lastRequests(s) {
		size := document.RequestSize(call)
		appendRequest := func(dst []byte) []byte {
			request, err := s.Session.Request(call)
			if err == nil {
				err = verify(call)
			}
			dst = request.AppendJSON(slices.Grow(dst, size))
			if err != nil {
				s.Damaged.Store(true)
				dst = markDamaged(dst, err.Error())
			}
			return dst
		}
		documents = append(documents, document.Document{
			Name: fmt.Sprintf("seq%d_%s", call.Seq, document.Stamp(call.At)), Ext: ".json", Pieces: 1,
			Size: func(int) int { return size }, Reads: func(int) int { return size },
			Render: func(out *document.Out, _ int) { out.MaskJSON(s, appendRequest) },
		})
	}
	return documents
}

// ErrBodyNotWhole reports an HTTP body that is not the JSON which was sent, and so may not be searched for secrets.
var ErrBodyNotWhole = worded.New(text.BodyNotWhole)

// Bodies is Payloads as the provider got them over HTTP.
func Bodies(s *document.Source) (documents []document.Document) {
	for _, call := range lastRequests(s) {
		render := func(out *document.Out, _ int) {
			exchange, err := s.Session.Exchange(call)
			if err == nil && (exchange.Cut || exchange.Packed) {
				err = worded.New(text.InCall, call.Seq, ErrBodyNotWhole)
			}
			if err != nil {
				out.Fail(err)
				return
			}
			masked := secrets.MaskBody(s.Masker, exchange.Body)
			out.Text(masked, func(dst []byte, body string) []byte { return append(dst, body...) })
		}
		size := document.RequestSize(call)
		documents = append(documents, document.Document{
			Name: fmt.Sprintf("seq%d_sent_%s", call.Seq, document.Stamp(call.At)), Ext: ".json", Pieces: 1,
			Size: func(int) int { return size }, Reads: func(int) int { return size }, Render: render,
		})
	}
	return documents
}

func lastRequests(s *document.Source) (calls []*dump.Call) {
	last := document.LastCalls(s.Session)
	for segment := range s.BySegment() {
		call := last[segment]
		if len(calls) == 0 || call != calls[len(calls)-1] {
			calls = append(calls, call)
		}
	}
	return calls
}

// markDamaged adds the cause to the JSON object that dst ends with.
func markDamaged(dst []byte, cause string) []byte {
	dst = dst[:len(dst)-1]
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	dst = append(dst, `"`+damageKey+`":`...)
	return append(jsonstr.AppendQuote(dst, cause), '}')
}
