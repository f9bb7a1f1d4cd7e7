package otlp

import (
	"strings"
	"unicode/utf8"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"

	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// attributes collects those of a span. One that is empty or nil is left out, since missing is not zero.
type attributes struct {
	all    []*common.KeyValue
	labels *mask.Labeller
}

// validText is needed because protobuf refuses a whole message for one string that is not UTF-8.
func validText(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(jsonstr.EscapeHalves(s), "\uFFFD")
}

func textValue(s string) *common.AnyValue {
	return &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: validText(s)}}
}

func (a *attributes) add(key string, value *common.AnyValue) {
	a.all = append(a.all, &common.KeyValue{Key: key, Value: value})
}

// fixed adds text that is ours, or is masked already.
func (a *attributes) fixed(key, value string) {
	if value != "" {
		a.add(key, textValue(value))
	}
}

func (a *attributes) text(key, value string) { a.fixed(key, a.labels.Mask(value).String()) }

func (a *attributes) texts(key string, values ...string) {
	if len(values) == 0 {
		return
	}
	list := new(common.ArrayValue)
	for _, value := range values {
		list.Values = append(list.Values, textValue(a.labels.Mask(value).String()))
	}
	a.add(key, &common.AnyValue{Value: &common.AnyValue_ArrayValue{ArrayValue: list}})
}

func (a *attributes) flag(key string, value bool) {
	a.add(key, &common.AnyValue{Value: &common.AnyValue_BoolValue{BoolValue: value}})
}

func (a *attributes) count(key string, value *int) {
	if value != nil {
		a.add(key, &common.AnyValue{Value: &common.AnyValue_IntValue{IntValue: int64(*value)}})
	}
}

func (a *attributes) number(key string, value *float64) {
	if value != nil {
		a.add(key, &common.AnyValue{Value: &common.AnyValue_DoubleValue{DoubleValue: *value}})
	}
}
