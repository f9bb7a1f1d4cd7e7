package wire

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Observed is a POST that an adapter made while it answered a call, as it was sent. It holds credentials.
type Observed struct {
	URL             string
	Headers         []Header
	Status          int
	ResponseHeaders []Header
	Error           string
	Packed          bool
	Cut             bool
	Dropped         bool   // DSH's process could not hold on to the body
	Unreported      bool   // the body was sent by a Node whose fetch does not report bodies
	Body            string `json:"-"`
}

func headerValue(headers []Header, name string) string {
	for _, header := range headers {
		if header.Name == name {
			return header.Value
		}
	}
	return ""
}

// Choose picks the model's request from all that an adapter sent, such as a token refresh, an upload or a count of
// tokens. Of several tries it is the last. Without one, it says why.
func Choose(all []*Observed, model string) (*Observed, Absence) {
	for _, o := range slices.Backward(all) {
		if o.Body != "" && o.streams() {
			return o, ""
		}
	}
	for _, o := range slices.Backward(all) {
		if o.asks(model) {
			return o, ""
		}
	}
	switch {
	case slices.ContainsFunc(all, func(o *Observed) bool { return o.Dropped }):
		return nil, Dropped
	case len(all) > 0 && all[len(all)-1].neverLeft():
		return nil, Unsent
	default:
		return nil, Unseen
	}
}

func (o *Observed) neverLeft() bool { return o.Status == 0 && !o.Unreported }

var streamTypes = []string{"event-stream", "eventstream", "ndjson", "grpc", "connect+"}

func (o *Observed) streams() bool {
	contentType := headerValue(o.ResponseHeaders, "content-type")
	return slices.ContainsFunc(streamTypes, func(t string) bool { return strings.Contains(contentType, t) })
}

// asks tells a request for a model's answer by its body, which is all that there is to go by when it fails.
func (o *Observed) asks(model string) bool {
	if o.Packed {
		return true // nothing else that an adapter sends is large enough to compress
	}
	r := rawjson.NewReader(o.Body)
	if r.Peek() != '{' {
		return model != "" && strings.Contains(o.Body, model) && !strings.Contains(o.Body, "grant_type=")
	}
	for key := range r.Members() {
		if isConversation(key) {
			return true
		}
	}
	return false
}
