package export_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	collector "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// span is one of an OTLP JSON file, with its attributes by name.
type span struct{ gjson.Result }

func (s span) attribute(name string) string {
	return s.Get(fmt.Sprintf(`attributes.#(key==%q).value.*`, name)).String()
}

func (f *fixture) spans(request *api.ExportRequest) (spans []span, file string) {
	file, _ = f.stream(f.Entries(request))
	for line := range strings.Lines(file) {
		if !json.Valid([]byte(line)) {
			f.t.Fatal(line)
		}
		for _, s := range gjson.Get(line, "resourceSpans.0.scopeSpans.0.spans").Array() {
			spans = append(spans, span{s})
		}
	}
	return spans, file
}

func ended(kind, usage string, blocks ...string) *dump.Response {
	return &dump.Response{Reason: `{"kind":"` + kind + `"}`, Usage: usage, Blocks: "[" + strings.Join(blocks, ",") + "]", Ms: 500, FirstTokenMs: new(250.0)}
}

// toolTurns stores a turn with a tool call and a title call, and a turn that fails.
func (f *fixture) toolTurns(secret string) {
	use := []string{reasoning("Let me look."), toolCall("bash", `{"command":"ls"}`)}
	history := []string{dumptest.User("List it with " + secret + " \xed\xa0\xbd")}
	options := []string{"system", `"Be brief."`, "tools", dumptest.Tools("bash"), "temperature", "0.5", "maxTokens", "99"}
	usage := `{"inputTokens":10,"outputTokens":5,"cacheReadTokens":64,"cacheWriteTokens":3,"reasoningTokens":2}`
	f.Add(dumptest.Call{Messages: history, Options: options, Model: "deepseek-flash", Response: ended("tool-calls", usage, use...)})
	f.Add(dumptest.Call{Messages: []string{dumptest.User("Name it")}, Options: []string{"purpose", `"session-title"`}})
	result := `{"role":"user","source":{"kind":"tool"},"content":[{"type":"tool-result","toolCallId":"c","content":[` + dumptest.Text("a.txt") + "]}]}"
	history = append(history, dumptest.Message("assistant", "model", use...), result)
	f.Add(dumptest.Call{Messages: history, Options: options, Response: ended("stop", `{"inputTokens":0,"outputTokens":0}`, dumptest.Text("One file."))})
	failure := &dump.Response{Reason: `{"kind":"error","failure":{"code":"AUTH","message":"Refused: ` + secret + `"}}`, Blocks: "[]"}
	f.Add(dumptest.Call{Messages: append(history, dumptest.Assistant("One file."), dumptest.User("Again")), Options: options, Response: failure})
}

func TestATracePerTurnAndASpanPerCall(t *testing.T) {
	f := newFixture(t)
	f.toolTurns("a word")
	f.title("List it")
	spans, file := f.spans(all("s", api.ExportTraces))
	var tree []string
	for _, s := range spans {
		parent := slices.IndexFunc(spans, func(p span) bool {
			return p.Get("spanId").Str == s.Get("parentSpanId").Str && p.Get("traceId").Str == s.Get("traceId").Str
		})
		tree = append(tree, fmt.Sprint(s.Get("name"), " ", parent, " ", (s.Get("endTimeUnixNano").Int()-s.Get("startTimeUnixNano").Int())/1e6, " ", s.Get("status.code").Int()))
	}
	want := "invoke_agent dsh -1 2500 0|chat deepseek-flash 0 500 0|chat test-model 0 0 0|chat test-model 0 500 0|invoke_agent dsh -1 0 2|chat test-model 4 0 2"
	if got := strings.Join(tree, "|"); got != want || spans[0].Get("traceId").Str == spans[4].Get("traceId").Str {
		t.Fatal(got)
	}
	for name, want := range map[string]string{
		"operation.name": "chat", "provider.name": "test", "conversation.id": "s", "request.temperature": "0.5", "request.max_tokens": "99",
		"usage.input_tokens": "77", "usage.output_tokens": "5", "usage.cache_read.input_tokens": "64", "usage.cache_write.input_tokens": "3",
		"usage.reasoning.output_tokens": "2", "response.time_to_first_chunk": "0.25",
	} {
		if got := spans[1].attribute("gen_ai." + name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if spans[3].attribute("gen_ai.usage.input_tokens") != "" || spans[5].attribute("error.type") != "AUTH" {
		t.Error(spans[3], spans[5])
	}
	for _, content := range []string{"List it", "Be brief", "bash", "a.txt", "Refused"} {
		if strings.Contains(file, content) {
			t.Errorf("it holds %q", content)
		}
	}
	if chosen, _ := f.spans(&api.ExportRequest{ID: "s", Kind: api.ExportTraces, Ranges: [][2]int{{5, 5}}}); len(chosen) != 4 {
		t.Errorf("the first turn's last reply gave %d spans", len(chosen))
	}
}

func TestContentIsOptInAndMasked(t *testing.T) {
	f, key := newFixture(t), masktest.New(2).Key()
	f.toolTurns(key)
	f.spans(all("s", api.ExportTraces)) // what this rehearsal found must not stand in for the next
	request := all("s", api.ExportTraces)
	request.Content = true
	spans, file := f.spans(request)
	if strings.Contains(file, key) || strings.Contains(file, "Let me look") || !strings.HasPrefix(spans[5].Get("status.message").Str, "Refused: [MASKED") {
		t.Error(file)
	}
	const exchange = `{"role":"assistant","parts":[{"type":"tool_call","id":"c","name":"bash","arguments":{"command":"ls"}}]},` +
		`{"role":"tool","parts":[{"type":"tool_call_response","id":"c","response":"a.txt"}]}]`
	for name, want := range map[string]string{
		"system_instructions": `[{"type":"text","content":"Be brief."}]`,
		"tool.definitions":    `[{"type":"function","name":"bash","description":"The bash tool."}]`,
		"input.messages":      `]},` + exchange,
		"output.messages":     `[{"role":"assistant","parts":[{"type":"text","content":"One file."}],"finish_reason":"stop"}]`,
	} {
		if got := spans[3].attribute("gen_ai." + name); !strings.HasSuffix(got, want) || !json.Valid([]byte(got)) {
			t.Errorf("%s is %s", name, got)
		}
	}
	request.NewOnly, request.Reasoning = true, new(true)
	spans, _ = f.spans(request)
	if s := spans[3]; s.attribute("dsh_retake.input.omitted_messages") != "1" || s.attribute("gen_ai.tool.definitions") != "" ||
		!strings.HasPrefix(s.attribute("gen_ai.input.messages"), `[{"role":"assistant","parts":[{"type":"reasoning","content":"Let me look."}`) {
		t.Error(s)
	}
}

func TestAnyChoiceOfEntriesIsMasked(t *testing.T) {
	f, key := newFixture(t), masktest.New(4).Key()
	f.eventful("Be brief.", "Use "+key, "Done")
	for entry := range 14 {
		for _, kind := range []string{api.ExportTraces, api.ExportReport} {
			if file, _ := f.stream(f.Entries(&api.ExportRequest{ID: "s", Kind: kind, Content: true, Ranges: [][2]int{{entry, entry}}})); strings.Contains(file, key) {
				t.Errorf("entry %d as %s holds the key", entry, kind)
			}
		}
	}
}

func TestASpanIsExportedOnlyOnceItCannotChange(t *testing.T) {
	f := newFixture(t)
	f.Clock = time.Now().Add(-time.Minute)
	history := append(f.Chat(1), dumptest.User("Go"))
	f.Add(dumptest.Call{Messages: history, Response: ended("tool-calls", "")})
	history = append(history, dumptest.Tool("done"))
	f.Add(dumptest.Call{Messages: history, Unanswered: true})
	early, _ := f.spans(all("s", api.ExportTraces))
	if _, result := f.stream(f.Entries(all("s", api.ExportTraces))); len(early) != 3 || !strings.HasPrefix(result.Warning.String(), "2 spans left out") {
		t.Fatal(len(early), result.Warning)
	}
	f.Add(dumptest.Call{Messages: history, Reply: "Done"})
	later, _ := f.spans(all("s", api.ExportTraces))
	for _, s := range early {
		if !slices.ContainsFunc(later, func(again span) bool { return again.Raw == s.Raw }) {
			t.Errorf("this has changed: %s", s.Raw)
		}
	}
	if len(later) != 5 {
		t.Errorf("%d spans", len(later))
	}
}

func TestProtobufHasTheSameIDsAndIsSentInBatches(t *testing.T) {
	f := newFixture(t)
	f.Chat(300)
	request := &export.Request{ExportRequest: *all("s", api.ExportTraces), Protobuf: true}
	file, _ := f.stream(f.Plan(request))
	var body collector.ExportTraceServiceRequest
	if err := proto.Unmarshal([]byte(file), &body); err != nil {
		t.Fatal(err)
	}
	spans, _ := f.spans(&request.ExportRequest)
	ids := map[string]bool{}
	for _, resource := range body.GetResourceSpans() {
		for _, s := range resource.GetScopeSpans()[0].GetSpans() {
			id := hex.EncodeToString(s.GetSpanId())
			if twin := spans[len(ids)]; twin.Get("spanId").Str != id || twin.Get("traceId").Str != hex.EncodeToString(s.GetTraceId()) {
				t.Fatal(s, twin)
			}
			ids[id] = true
		}
	}
	store := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer store.Close()
	x, sender := must(f.Plan(request)), must(otlp.NewSender(store.URL))
	defer x.Close()
	if must(x.Send(t.Context(), sender)); len(ids) != 600 || sender.Accepted != 600 || sender.Requests != 2 {
		t.Error(len(ids), sender.Report)
	}
}

// protojson reads the hex of an id as base64, so ids are left to the test above.
func TestTheJSONSaysWhatTheProtobufDoes(t *testing.T) {
	f := newEmptyFixture(t)
	f.toolTurns(`\"\\ 文`)
	request := &export.Request{ExportRequest: *all("s", api.ExportTraces)}
	request.Content = true
	lines, _ := f.stream(f.Plan(request))
	request.Protobuf = true
	file, _ := f.stream(f.Plan(request))

	var got, want collector.ExportTraceServiceRequest
	if err := proto.Unmarshal([]byte(file), &want); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(lines) {
		var one collector.ExportTraceServiceRequest
		if err := protojson.Unmarshal([]byte(line), &one); err != nil {
			t.Fatal(err)
		}
		proto.Merge(&got, &one)
	}
	for _, resource := range slices.Concat(got.GetResourceSpans(), want.GetResourceSpans()) {
		for _, s := range resource.GetScopeSpans()[0].GetSpans() {
			s.TraceId, s.SpanId, s.ParentSpanId = nil, nil, nil
		}
	}
	if len(want.GetResourceSpans()) != 2 || !proto.Equal(&got, &want) {
		t.Errorf("got %v\nwant %v", &got, &want)
	}
}

func TestWhatFollowsAPrunedResultIsNotNew(t *testing.T) {
	f := newEmptyFixture(t)
	history := []string{dumptest.User("go"), dumptest.Result("a", "@whole"), dumptest.Assistant("@kept")}
	f.Add(dumptest.Call{Messages: history})
	history[1] = dumptest.Result("a", "@cut")
	f.Add(dumptest.Call{Messages: append(history, dumptest.User("go"))})
	spans, file := f.spans(&api.ExportRequest{ID: "s", Kind: api.ExportTraces, All: true, Content: true, NewOnly: true})
	last := spans[len(spans)-1]
	input := last.attribute("gen_ai.input.messages")
	if strings.Count(file, "@kept") != 1 || !strings.Contains(input, "@cut") || !strings.Contains(input, `"go"`) {
		t.Error(file)
	}
	if omitted := last.attribute("dsh_retake.input.omitted_messages"); omitted != "2" {
		t.Errorf("%s are counted as left out", omitted)
	}
}

func TestTracesOfAPartHoldOnlyItsEntries(t *testing.T) {
	f := newEmptyFixture(t)
	options := []string{"system", `"@system"`, "tools", dumptest.Tools("@tools")}
	use := []string{dumptest.Text("@looking"), toolCall("bash", `{"command":"@command"}`)}
	first := []string{dumptest.User("@earlier")}
	second := append(slices.Clone(first), dumptest.Assistant("@answer"), dumptest.User("@prompt"))
	third := append(slices.Clone(second), dumptest.Message("assistant", "model", use...), dumptest.Tool("@result"))
	f.Add(
		dumptest.Call{Messages: first, Options: options, Reply: "@answer"},
		dumptest.Call{Messages: second, Options: options, Response: ended("tool-calls", "{}", use...)},
		dumptest.Call{Messages: third, Options: options, Reply: "@last"},
	)
	check := func(want string, x *export.Export, err error) {
		t.Helper()
		file, _ := f.stream(x, err)
		var got []string
		for word := range strings.FieldsSeq("system tools earlier answer prompt looking command result last") {
			if strings.Contains(file, "@"+word) {
				got = append(got, word)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	request := api.ExportRequest{ID: "s", Kind: api.ExportTraces, Content: true}
	for entry, want := range strings.Split("system,tools,earlier,answer,prompt,looking command,result,last", ",") {
		request.Ranges = [][2]int{{entry, entry}}
		x, err := f.Entries(&request)
		check(want, x, err)
	}
	x, err := f.Latest(&request)
	check("prompt looking command result last", x, err)
	f.prefs(`{"export":{"includeTools":false}}`)
	x, err = f.Latest(&request)
	check("prompt looking last", x, err)
}
