package export_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

var everyKind = []string{api.ExportTranscript, api.ExportReport, api.ExportMessages, api.ExportPayload, api.ExportTraces}

// The term stands in every field of a dump that a format could write.
func TestNoFieldOfASessionGetsRoundTheMasker(t *testing.T) {
	const term = "zanzibar"
	f := newFixture(t)
	f.prefs(`{"export":{"includeInjected":true},"sharing":{"reasoning":true,"terms":["` + term + `"]}}`)
	spell := func(json string) string { return strings.ReplaceAll(json, "@", term) }
	history := []string{
		dumptest.System(term), dumptest.User(term), dumptest.Context(term, term),
		dumptest.Message("assistant", "model", reasoning(term), spell(`{"type":"tool-call","id":"@","name":"@","arguments":"{\"@\":\"@\"}"}`),
			spell(`{"type":"image","attachment":{"name":"@.png"}}`), spell(`{"type":"@","name":"@"}`)),
		dumptest.Tool(spell("src/@.js")),
	}
	failure := &dump.Response{Reason: spell(`{"kind":"error","failure":{"message":"@","code":"@"}}`), Blocks: "[]"}
	odd := &dump.Response{Reason: spell(`{"kind":"@"}`), Blocks: "[" + dumptest.Text(term) + "]"}
	options := func(tool string) []string {
		return []string{"tools", dumptest.Tools(tool), "reasoningEffort", dumptest.Quote(tool), "stop", spell(`["@"]`)}
	}
	f.Add(
		dumptest.Call{Messages: history, Model: term, Options: options(term), Response: failure},
		dumptest.Call{Messages: history, Model: term + "2", Options: options(term + "2"), Response: odd},
		dumptest.Call{Messages: history, Options: []string{"purpose", dumptest.Quote(term)}},
		dumptest.Call{Messages: []string{dumptest.System(term + "2"), dumptest.Context("compact-checkpoint", term)}, Response: failure},
	)
	f.title(term)
	for _, kind := range everyKind {
		for _, turn := range []bool{false, true} {
			request := api.ExportRequest{ID: "s", All: true, Kind: kind, Content: true}
			got, result := f.stream(f.Plan(&export.Request{ExportRequest: request, Turn: turn}))
			got += strings.Join(result.Files, " ")
			if at := strings.Index(got, term); at >= 0 {
				t.Errorf("%s, turn %t: …%s", kind, turn, got[max(at-100, 0):at+len(term)])
			}
			if !strings.Contains(got, "[MASKED:") {
				t.Errorf("%s, turn %t: %s", kind, turn, got)
			}
		}
	}
}

func TestJSONOfASelectionHoldsJustThatSelection(t *testing.T) {
	f := newFixture(t)
	f.Chat(3)
	chosen := &api.ExportRequest{ID: "s", Kind: api.ExportMessages, Ranges: [][2]int{{3, 3}}, Reply: 3}
	got, result := f.stream(f.Entries(chosen))
	var file struct {
		Entries  []int
		Messages []struct{ Content []struct{ Text string } }
	}
	must(0, json.Unmarshal([]byte(got), &file))
	if !slices.Equal(file.Entries, []int{3, 6}) || fmt.Sprint(file.Messages) != "[{[{prompt 2}]} {[{answer 3}]}]" {
		t.Error(got)
	}
	if !strings.HasPrefix(result.Files[0], "s_messages_") || result.Warning.Exists() {
		t.Errorf("%+v", result)
	}

	chosen.Kind = api.ExportPayload
	if _, result := f.stream(f.Entries(chosen)); !strings.Contains(result.Warning.String(), "not limited to what you chose") {
		t.Errorf("the payload of a selection has the warning %q", result.Warning)
	}
}

func TestAThoughtThatIsLeftOutLeavesNoResultAndNoHeading(t *testing.T) {
	f := newFixture(t)
	think := func(id string) string {
		return `{"type":"tool-call","id":"` + id + `","name":"think","arguments":"{\"thoughts\":\"so\"}"}`
	}
	result := func(id, text string) string { return `{"toolCallId":"` + id + `",` + dumptest.Tool(text)[1:] }
	f.Add(dumptest.Call{Reply: "done", Messages: []string{
		dumptest.User("go"),
		dumptest.Message("assistant", "model", reasoning("hm"), think("t1")), result("t1", "Noted."),
		dumptest.Message("assistant", "model", toolCall("ls", "{}"), think("t2")), result("c", "a.txt"), result("t2", "Noted."),
	}})
	want := []string{"### User", "|go", "### Assistant", "|→ ls({})", "### Tool result", "|a.txt", "### Assistant", "|done"}
	turn, _ := f.stream(f.Latest(all("s", "")))
	wantStructure(t, turn, want...)
	traces, _ := f.stream(f.Entries(&api.ExportRequest{ID: "s", All: true, Kind: api.ExportTraces, Content: true}))
	if strings.Contains(traces, "Noted") || !strings.Contains(traces, "a.txt") {
		t.Error(traces)
	}
	request := all("s", api.ExportReport)
	f.report(request).want(t, []string{"go#1", "a.txt#5", "messages 1–7"}, []string{"Noted", "#2", "#0"})

	request.Reasoning = new(true)
	f.report(request).want(t, []string{"Noted.#3", "Noted.#6"}, nil)
}

func TestATurnWithoutItsEndIsMarkedInEveryFormat(t *testing.T) {
	asksForTool := &dump.Response{Reason: `{"kind":"tool-calls"}`, Blocks: "[" + toolCall("ls", "{}") + "]"}
	marks := map[string]string{
		api.ExportTranscript: "> The end of this turn is missing",
		api.ExportReport:     "The end of this turn is missing",
		api.ExportMessages:   `"unfinished": true`,
	}
	for name, call := range map[string]dumptest.Call{
		"streaming": {Unanswered: true}, "capture went off": {Response: asksForTool}, "ended": {Reply: "done"},
	} {
		f := newFixture(t)
		call.Messages = []string{dumptest.User("go")}
		f.Add(call)
		for kind, mark := range marks {
			got, result := f.stream(f.Latest(all("s", kind)))
			if want := name != "ended"; strings.Contains(got, mark) != want || result.Unfinished != want {
				t.Errorf("%s, %s: %.2000s", name, kind, got)
			}
		}
	}
}

func TestAnHTTPBodyIsExportedOnlyIfAskedForAndThenMasked(t *testing.T) {
	f, key := newFixture(t), masktest.New(1).Key()
	body := `{"only_on_the_wire":"` + key + `","input":"go"}`
	f.Add(dumptest.Call{Messages: []string{dumptest.User("go")}, Exchange: dumptest.Sent(body)})
	for _, kind := range everyKind {
		got, _ := f.stream(f.Entries(&api.ExportRequest{ID: "s", All: true, Kind: kind, Content: true}))
		if strings.Contains(got, "only_on_the_wire") {
			t.Errorf("%s: %s", kind, got)
		}
	}
	request := &api.ExportRequest{ID: "s", All: true, Kind: api.ExportPayload, Wire: true}
	got, result := f.stream(f.Entries(request))
	if got != strings.Replace(body, key, "[MASKED:api-key-1]", 1) || !strings.Contains(result.Files[0], "_seq1_sent_") {
		t.Errorf("%s: %s", result.Files, got)
	}

	f.Add(dumptest.Call{Messages: []string{dumptest.User("rewritten")}})
	x := must(f.Entries(request))
	defer x.Close()
	if _, err := x.Save(t.Context(), f.exports); !errors.Is(err, wire.ErrNotKept) || len(must(os.ReadDir(f.exports))) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestAReportNamesTheOptionThatChanged(t *testing.T) {
	f := newFixture(t)
	history := []string{dumptest.User("go")}
	for _, effort := range []string{`"low"`, `"high"`} {
		usage := `{"inputTokens":9000,"outputTokens":5,"cacheReadTokens":0}`
		f.Add(dumptest.Call{
			Messages: history, Model: "deepseek-flash", Options: []string{"reasoningEffort", effort},
			Response: ended("stop", usage, dumptest.Text("Fine.")),
		})
		history = append(history, dumptest.Assistant("Fine."), dumptest.User("on"))
	}
	f.report(all("s", api.ExportReport)).want(t, []string{`reasoningEffort: "low" → reasoningEffort: "high"`}, nil)
}
