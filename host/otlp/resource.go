package otlp

import (
	"cmp"
	"maps"
	"slices"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	resource "go.opentelemetry.io/proto/slim/otlp/resource/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// Resource is the attributes that say where spans come from.
type Resource map[string]string

const (
	serviceName = "service.name"
	scopeName   = "dsh-retake"
)

func (r Resource) attributes() []*common.KeyValue {
	var list attributes
	list.fixed(serviceName, cmp.Or(r[serviceName], "dsh"))
	for _, key := range slices.Sorted(maps.Keys(r)) {
		if key != serviceName {
			list.fixed(validText(key), r[key])
		}
	}
	return list.all
}

// AppendProtobuf appends the body of an export request. Several of them in a row are one such body too.
func (r Resource) AppendProtobuf(dst []byte, spans []*trace.Span) []byte {
	traces := &trace.TracesData{ResourceSpans: []*trace.ResourceSpans{{
		Resource:   &resource.Resource{Attributes: r.attributes()},
		ScopeSpans: []*trace.ScopeSpans{{Scope: &common.InstrumentationScope{Name: scopeName}, Spans: spans}},
	}}}
	dst, _ = proto.MarshalOptions{}.MarshalAppend(dst, traces) // only text that is not UTF-8 fails
	return dst
}
