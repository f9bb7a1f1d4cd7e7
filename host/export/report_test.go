package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

// parsed is a report as a browser reads it.
type parsed struct {
	words    string
	elements []string
	dangling []string // links that lead to no element
}

func (f *fixture) report(request *api.ExportRequest) (page parsed) {
	source, _ := f.stream(f.Entries(request))
	ids := map[string]bool{}
	for node := range must(html.Parse(strings.NewReader(source))).Descendants() {
		if node.Type == html.ElementNode {
			page.elements = append(page.elements, node.Data)
		} else if node.Parent.Data != "style" {
			page.words += node.Data
		}
		for _, attribute := range node.Attr {
			page.elements = append(page.elements, attribute.Key)
			switch attribute.Key {
			case "id":
				ids["#"+attribute.Val] = true
			case "href":
				page.dangling = append(page.dangling, attribute.Val)
			}
		}
	}
	page.dangling = slices.DeleteFunc(page.dangling, func(link string) bool { return ids[link] })
	return page
}

func (p parsed) want(t *testing.T, present, absent []string) {
	t.Helper()
	for _, text := range slices.Concat(present, absent) {
		if strings.Contains(p.words, text) != slices.Contains(present, text) {
			t.Errorf("%q should be there: %v\n%.2000s", text, slices.Contains(present, text), p.words)
		}
	}
	if len(p.dangling) > 0 {
		t.Error("links to nothing:", p.dangling)
	}
}

// eventful stores a change of the system prompt, one of the tools, and a compaction that drops a tool result.
func (f *fixture) eventful(firstSystem, secondSystem, output string) {
	call := func(cached int, tools string, messages ...string) {
		usage := fmt.Sprintf(`{"inputTokens":%d,"outputTokens":5,"cacheReadTokens":%d}`, 9000-cached, cached)
		f.Add(dumptest.Call{Messages: messages, Model: "deepseek-flash", Options: []string{"tools", tools}, Response: ended("stop", usage, dumptest.Text("Fine."))})
	}
	one, two := dumptest.Tools("bash"), dumptest.Tools("bash", "grep")
	history := []string{dumptest.User("First"), dumptest.Message("assistant", "model", reasoning("Try secret_plan.md"), toolCall("bash", "{}")), dumptest.Tool(output)}
	call(0, one, dumptest.System(firstSystem), history[0])
	call(0, one, append([]string{dumptest.System(secondSystem)}, history...)...)
	call(0, two, append([]string{dumptest.System(secondSystem)}, append(history, dumptest.User("Second"))...)...)
	call(64, two, dumptest.System(secondSystem), dumptest.Context("compact-checkpoint", "We looked around."), dumptest.User("Third"))
}

func TestAReportExplainsASession(t *testing.T) {
	f := newFixture(t)
	f.eventful("Be brief.", "Be thorough.", "src/cart.js has MAX_RETRIES")
	f.title("The cart")
	request := all("s", api.ExportReport)
	f.report(request).want(t, []string{
		"The cart", "Calls 1–4", "Prompt size, up to 9,000 tokens", "The system prompt changed, and", "Be briefthorough.", "Added grep",
		"Dropped: 5 messages", "Pathssrc/cart.js", "The summary that replaced themWe looked around.", "Call 4 · history rewritten by a compaction", "Reasoning is left out",
	}, []string{"secret_plan", "%!", "Masking is off"})

	request.Reasoning, request.Lang, request.Mask = new(true), "zh", new(false)
	f.report(request).want(t, []string{"Try secret_plan.md", "系统提示词变了", "遮盖已关闭"}, []string{"%!"})

	f.report(&api.ExportRequest{ID: "s", Kind: api.ExportReport, Ranges: [][2]int{{12, 12}}}).
		want(t, []string{"holds 1 of", "Compacted", "Third"}, []string{"cart.js", "thorough", "We looked", "First change"})
}

func TestAReportListsALostTermThatOnlyALaterMessageShows(t *testing.T) {
	f := newFixture(t)
	f.eventful("Be brief.", "Be thorough.", "no secret_plan.md here") // the reasoning before it names the file first
	f.report(all("s", api.ExportReport)).want(t, []string{"Pathssecret_plan.md"}, []string{"Try secret_plan.md"})
}

func TestAReportListsTheLostTermsOfEveryPrunedResult(t *testing.T) {
	f := newFixture(t)
	var whole, pruned []string
	for n := range 60 {
		id := fmt.Sprint("call", n)
		output := strings.Repeat("words ", 200)
		if n == 59 {
			output += "src/last.go"
		}
		whole = append(whole, dumptest.Result(id, output))
		pruned = append(pruned, dumptest.Result(id, "[cut]"))
	}
	f.Add(dumptest.Call{Messages: whole, Unanswered: true}, dumptest.Call{Messages: pruned, Unanswered: true})
	f.report(all("s", api.ExportReport)).want(t, []string{"Pathssrc/last.go"}, nil)
}

func TestAReportShowsALongHistoryOnceThoughItsEndIsReplaced(t *testing.T) {
	f := newFixture(t)
	var history []string
	for n := range 30 {
		history = append(history, dumptest.Tool(fmt.Sprintf("result %d.", n)))
	}
	for call := range 53 {
		f.Add(dumptest.Call{Messages: append(slices.Clip(history), dumptest.Context("clock", fmt.Sprint("noon + ", call))), Unanswered: true})
	}
	page := f.report(all("s", api.ExportReport))
	page.want(t, []string{"30 messages. The first is #1 above, and the last #30.", "noon + 52", "2 earlier prunings"}, nil)
	if count := strings.Count(page.words, "result 7."); count != 2 { // its line and its body
		t.Errorf("it is there %d times", count)
	}
	f.report(&api.ExportRequest{ID: "s", Kind: api.ExportReport, Ranges: [][2]int{{31, 61}}}).want(t, []string{"result 7."}, []string{"Carried"})
}

func TestAReportQuotesNoFragmentOfASecret(t *testing.T) {
	f, maker := newFixture(t), masktest.New(3)
	old, current := maker.Key(), maker.Key()
	pem, lines := maker.PEM()
	f.eventful("Your key is "+old, "Your key is "+current, pem+"\nDB_PASSWORD=tiger_lily.4711x\nsee src/cart.js")
	fragments := []string{old[3:12], current[3:12], "tiger_lily", "4711x"}
	for _, line := range lines[:3] {
		for start := 0; start+8 <= len(line); start += 4 {
			fragments = append(fragments, line[start:start+8])
		}
	}
	f.report(all("s", api.ExportReport)).want(t, []string{"First change", "[MASKED:", "src/cart.js"}, fragments)
}

func TestNoTextBecomesMarkupInAReport(t *testing.T) {
	elements := func(text string) []string {
		f := newFixture(t)
		failure := &dump.Response{Reason: `{"kind":"error","failure":{"message":` + dumptest.Quote(text) + "}}", Blocks: "[]"}
		messages := []string{dumptest.User(text), dumptest.Context(text, text), dumptest.Message("assistant", "model", dumptest.Text(text))}
		f.Add(dumptest.Call{Messages: messages, Model: text, Options: []string{"tools", `[{"name":` + dumptest.Quote(text) + "}]"}, Response: failure})
		f.Add(dumptest.Call{Messages: messages, Options: []string{"purpose", dumptest.Quote(text)}})
		f.title(text)
		page := f.report(all("s", api.ExportReport))
		page.want(t, []string{text}, nil)
		return page.elements
	}
	harmless := elements("text")
	pieces := rapid.SampledFrom([]string{"</pre>", "</title>", "<script>", "<!--", `"`, "'", "&lt;", "<img src=x onerror=y>", "%s", "\n", "</td>", "中"})
	proptest.Check(t, func(t *rapid.T) {
		if got := elements(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "") + "."); !slices.Equal(got, harmless) {
			t.Fatal(got)
		}
	})
}

func TestEveryStoredCaseHasAReportAndTraces(t *testing.T) {
	f := newFixture(t)
	for _, name := range dumptest.CaseNames() {
		present, absent := []string{"Conversation", "messages 1–"}, []string{"%!"}
		if strings.HasPrefix(name, "torn") {
			present = append(present, "cannot be read or verified")
		}
		f.report(all(name, api.ExportReport)).want(t, present, absent)
		request := all(name, api.ExportTraces)
		request.Content = true
		if spans, _ := f.spans(request); len(spans) < 2 {
			t.Errorf("%s has %d spans", name, len(spans))
		}
	}
}

func TestAReportOfAForkDoesNotDenyItsParentsCompaction(t *testing.T) {
	f := newFixture(t)
	f.Add(dumptest.Call{Messages: []string{dumptest.Context("compact-checkpoint", "We looked around."), dumptest.User("Again")}})
	f.report(all("s", api.ExportReport)).want(t, []string{"shortened before the first call"}, []string{"Nothing has been dropped"})
}
