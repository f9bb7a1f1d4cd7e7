package otlp

import (
	"encoding/hex"
	"math"
	"strconv"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// OTLP JSON is written here and not by protojson, which spells ids in base64 where OTLP wants hex, takes most of an
// export's time, and copies each text several times. Only the fields that a Tracer sets are written.

// AppendJSON appends a line of an OTLP JSON file.
func (r Resource) AppendJSON(dst []byte, spans []*trace.Span) []byte {
	dst = append(dst, `{"resourceSpans":[{"resource":{`...)
	dst = appendAttributes(dst, r.attributes())
	dst = append(dst, `},"scopeSpans":[{"scope":{"name":"`+scopeName+`"},"spans":[`...)
	for _, span := range spans {
		dst = appendSpan(comma(dst), span)
	}
	return append(dst, "]}]}]}\n"...)
}

func appendSpan(dst []byte, span *trace.Span) []byte {
	dst = append(dst, '{')
	dst = member(dst, "traceId", hex.EncodeToString(span.GetTraceId()))
	dst = member(dst, "spanId", hex.EncodeToString(span.GetSpanId()))
	if parent := span.GetParentSpanId(); len(parent) > 0 {
		dst = member(dst, "parentSpanId", hex.EncodeToString(parent))
	}
	dst = member(dst, "name", span.GetName())
	dst = strconv.AppendInt(append(dst, `,"kind":`...), int64(span.GetKind()), 10)
	dst = member(dst, "startTimeUnixNano", strconv.FormatUint(span.GetStartTimeUnixNano(), 10))
	dst = member(dst, "endTimeUnixNano", strconv.FormatUint(span.GetEndTimeUnixNano(), 10))
	dst = appendAttributes(comma(dst), span.GetAttributes())
	if status := span.GetStatus(); status != nil {
		dst = append(dst, `,"status":{`...)
		if status.GetMessage() != "" {
			dst = member(dst, "message", status.GetMessage())
		}
		dst = strconv.AppendInt(append(comma(dst), `"code":`...), int64(status.GetCode()), 10)
		dst = append(dst, '}')
	}
	return append(dst, '}')
}

func appendAttributes(dst []byte, list []*common.KeyValue) []byte {
	dst = append(dst, `"attributes":[`...)
	for _, attribute := range list {
		dst = jsonstr.AppendQuote(append(comma(dst), `{"key":`...), attribute.GetKey())
		dst = appendValue(append(dst, `,"value":`...), attribute.GetValue())
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

func appendValue(dst []byte, value *common.AnyValue) []byte {
	dst = append(dst, '{')
	switch value := value.GetValue().(type) {
	case *common.AnyValue_StringValue:
		dst = jsonstr.AppendQuote(append(dst, `"stringValue":`...), value.StringValue)
	case *common.AnyValue_BoolValue:
		dst = strconv.AppendBool(append(dst, `"boolValue":`...), value.BoolValue)
	case *common.AnyValue_IntValue:
		dst = strconv.AppendInt(append(dst, `"intValue":"`...), value.IntValue, 10)
		dst = append(dst, '"')
	case *common.AnyValue_DoubleValue:
		dst = appendDouble(append(dst, `"doubleValue":`...), value.DoubleValue)
	case *common.AnyValue_ArrayValue:
		dst = append(dst, `"arrayValue":{"values":[`...)
		for _, item := range value.ArrayValue.GetValues() {
			dst = appendValue(comma(dst), item)
		}
		dst = append(dst, "]}"...)
	}
	return append(dst, '}')
}

func appendDouble(dst []byte, number float64) []byte {
	switch {
	case math.IsNaN(number):
		return append(dst, `"NaN"`...)
	case math.IsInf(number, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(number, -1):
		return append(dst, `"-Infinity"`...)
	default:
		return strconv.AppendFloat(dst, number, 'f', -1, 64)
	}
}

// comma separates the next member or item from the one before, if there is one.
func comma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '[' || last == '{' {
		return dst
	}
	return append(dst, ',')
}

// member appends a string to the object that is open at the end of dst.
func member(dst []byte, key, value string) []byte {
	dst = jsonstr.AppendQuote(comma(dst), key)
	return jsonstr.AppendQuote(append(dst, ':'), value)
}
