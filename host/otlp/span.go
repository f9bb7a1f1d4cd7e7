// Package otlp turns model calls into OpenTelemetry spans with the GenAI names, and sends them over OTLP/HTTP.
package otlp

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Tracer makes the spans of one session. It is safe for concurrent use.
type Tracer struct {
	Session *explain.Session
	Content Content
	Masker  *mask.Masker
	Title   string // of the session, masked

	labels *mask.Labeller
}

// NewTracer makes a tracer whose spans hold no message until its Content is set.
func NewTracer(s *explain.Session, masker *mask.Masker) *Tracer {
	return &Tracer{Session: s, Masker: masker, labels: masker.Labeller()}
}

func (t *Tracer) newAttributes() attributes {
	const usualCount = 32
	return attributes{all: make([]*common.KeyValue, 0, usualCount), labels: t.labels}
}

// id depends only on what is stored of a call, so it is the same on every machine and as the session grows.
func (t *Tracer) id(use string, at, size int) []byte {
	call := t.Session.Calls[at]
	name := fmt.Appendf(nil, "dsh-retake %s %s %d %d %s", use, t.Session.ID, call.Seq, call.At.UnixMilli(), call.SHA1)
	sum := sha256.Sum256(name)
	return sum[:size]
}

func (t *Tracer) traceID(turn Turn) []byte { return t.id("trace", turn.From, 16) }

func (t *Tracer) rootID(turn Turn) []byte { return t.id("turn", turn.From, 8) }

func nanos(at time.Time) uint64 { return uint64(max(at.UnixMicro(), 0)) * 1000 }

func endOf(call *api.Call) uint64 { return nanos(call.At) + uint64(*cmp.Or(call.Ms, new(0.0))*1e6) }

// Root is the span of a turn. It has no usage, or a store would count that twice.
func (t *Tracer) Root(turn Turn) *trace.Span {
	s := t.Session
	last := &s.Accounts[turn.last]
	list := t.newAttributes()
	list.fixed("gen_ai.operation.name", "invoke_agent")
	list.fixed("gen_ai.agent.name", "dsh")
	t.identify(&list, last)
	list.text("dsh_retake.parent_session.id", s.Meta.Parent)
	if s.Meta.Subagent {
		list.flag("dsh_retake.subagent", true)
	}
	if t.Content.Messages {
		list.fixed("dsh_retake.session.title", t.Title)
	}
	status := t.outcome(&list, turn.last)
	start := nanos(s.Accounts[turn.From].At)
	return &trace.Span{
		TraceId: t.traceID(turn), SpanId: t.rootID(turn), Name: "invoke_agent dsh", Kind: trace.Span_SPAN_KIND_INTERNAL,
		StartTimeUnixNano: start, EndTimeUnixNano: max(endOf(last), start),
		Attributes: list.all, Status: status,
	}
}

// Call is the span of the call at a position in turn. damage is why some of what it tells cannot be read or verified.
func (t *Tracer) Call(turn Turn, at int) (span *trace.Span, damage error) {
	s := t.Session
	call := &s.Accounts[at]
	list := t.newAttributes()
	list.fixed("gen_ai.operation.name", "chat")
	t.identify(&list, call)
	model := validText(t.labels.Mask(call.Model).String())
	list.fixed("gen_ai.request.model", model)
	list.flag("gen_ai.request.stream", true)
	fields, damage := s.Options(s.Calls[at])
	options(&list, &dump.Request{Fields: fields})
	usage(&list, call, s.Pricing.Currency)
	cache(&list, call)
	list.count("dsh_retake.seq", &call.Seq)
	list.text("dsh_retake.purpose", call.Purpose)
	list.text("dsh_retake.status", call.Status)
	if call.RetryOf > 0 {
		list.count("dsh_retake.retry_of", &call.RetryOf)
	}
	if call.ForwardedTo > 0 {
		list.count("dsh_retake.forwarded_to", &call.ForwardedTo)
	}
	if call.FirstTokenMs != nil {
		list.number("gen_ai.response.time_to_first_chunk", new(*call.FirstTokenMs/1000))
	}
	if reason := finishReason(call.Status); reason != "" {
		list.texts("gen_ai.response.finish_reasons", reason)
	}
	status := t.outcome(&list, at)
	if t.Content.Messages {
		damage = cmp.Or(damage, t.content(&list, at))
	}
	if damage != nil {
		list.text("dsh_retake.damage", damage.Error())
	}
	return &trace.Span{
		TraceId: t.traceID(turn), SpanId: t.id("call", at, 8), ParentSpanId: t.rootID(turn),
		Name: strings.TrimSpace("chat " + model), Kind: trace.Span_SPAN_KIND_CLIENT,
		StartTimeUnixNano: nanos(call.At), EndTimeUnixNano: endOf(call), Attributes: list.all, Status: status,
	}, damage
}

func (t *Tracer) identify(list *attributes, call *api.Call) {
	list.text("gen_ai.provider.name", cmp.Or(string(vendors.Operator(call.Provider)), call.Provider, "unknown"))
	list.text("gen_ai.conversation.id", t.Session.ID)
	list.text("session.id", t.Session.ID)
	list.count("dsh_retake.turn", &call.Turn)
}

func options(list *attributes, request *dump.Request) {
	option := func(key string) gjson.Result { return gjson.Parse(request.Field(key)) }
	if limit := option("maxTokens"); limit.Type == gjson.Number {
		list.count("gen_ai.request.max_tokens", new(int(limit.Int())))
	}
	for _, names := range [][2]string{{"temperature", "temperature"}, {"topP", "top_p"}} {
		if value := option(names[0]); value.Type == gjson.Number {
			list.number("gen_ai.request."+names[1], &value.Num)
		}
	}
	var stops []string
	for _, stop := range option("stop").Array() {
		stops = append(stops, stop.String())
	}
	list.texts("gen_ai.request.stop_sequences", stops...)
	list.text("dsh_retake.reasoning_effort", option("reasoningEffort").Str)
}

// usage counts cached tokens as input too, as the convention does and DSH does not.
func usage(list *attributes, call *api.Call, currency string) {
	if call.Tokens == nil {
		return
	}
	list.count("gen_ai.usage.input_tokens", new(call.Tokens.Prompt()))
	list.count("gen_ai.usage.output_tokens", &call.Tokens.Output)
	list.count("gen_ai.usage.cache_read.input_tokens", call.Tokens.Cached)
	list.count("gen_ai.usage.cache_write.input_tokens", call.Tokens.Written)
	list.count("gen_ai.usage.reasoning.output_tokens", call.Tokens.Reasoning)
	list.number("dsh_retake.estimated_cost", call.Cost)
	if call.Cost != nil {
		list.fixed("dsh_retake.currency", currency)
	}
}

func cache(list *attributes, call *api.Call) {
	if call.Cache == nil {
		return
	}
	list.fixed("dsh_retake.cache.verdict", string(call.Cache.Verdict))
	causes := make([]string, len(call.Cache.Causes))
	for i, cause := range call.Cache.Causes {
		causes[i] = string(cause)
	}
	list.texts("dsh_retake.cache.causes", causes...)
	list.count("dsh_retake.cache.estimated_lost_tokens", call.Cache.LostTokens)
	list.number("dsh_retake.cache.estimated_lost_cost", call.Cache.LostCost)
}

var finishReasons = map[string]string{
	api.StatusToolCalls: "tool_call", api.StatusMaxTokens: "length", api.StatusPending: "", api.StatusUnfinished: "",
}

func finishReason(status string) string {
	if reason, differs := finishReasons[status]; differs {
		return reason
	}
	return status
}

// outcome marks a call that failed. The provider's message may quote the request, so it counts as content.
func (t *Tracer) outcome(list *attributes, at int) *trace.Status {
	call := &t.Session.Accounts[at]
	if call.Status != api.StatusError && call.Status != api.StatusUnfinished {
		return nil
	}
	response, _ := t.Session.Response(t.Session.Calls[at]) // the status came from it
	list.text("error.type", cmp.Or(gjson.Get(response.Reason, "failure.code").String(), call.Status))
	status := &trace.Status{Code: trace.Status_STATUS_CODE_ERROR}
	if t.Content.Messages && t.Content.Only == nil {
		status.Message = validText(t.Masker.Mask(response.Failure()).String())
	}
	return status
}
