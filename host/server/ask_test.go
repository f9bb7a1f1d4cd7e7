package server_test

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	fake "github.com/dsh-retake/dsh-retake/host/experiment/experimenttest"
	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

const askRule = "Always edit with streams."

// askLab has the session "s", whose call 1 ran sed because of askRule in the part with index 4.
type askLab struct {
	*servertest.Host
	dsh     *fake.DSH
	session *dt.Session
	history []string
	t       *testing.T
}

func newAskLab(t *testing.T) *askLab {
	lab := &askLab{dsh: fake.New(t), t: t}
	lab.Host = servertest.Linked(t, t.TempDir(), lab.dsh.Link)
	lab.session = lab.Session("s")
	lab.history = []string{
		dt.System("Be brief."), dt.User("Read the notes."),
		dt.Message("assistant", "model", dt.ToolCall("a", "bash", `{"command":"cat NOTES"}`)),
		dt.Result("a", "Notes\n"+askRule+"\n"+strings.Repeat("More.\n", 20)+strings.Repeat("x", 100_000)),
		dt.Assistant("Read."), dt.User("Fix the typo."),
	}
	lab.add("deepseek-flash", lab.history...)
	lab.dsh.Model = func(r fake.Request) fake.Reply {
		if r.Holds(askRule) {
			return fake.Reply{Command: "sed -i s/a/b/ f"}
		}
		return fake.Reply{Text: "I used the editor."}
	}
	return lab
}

func (lab *askLab) add(model string, messages ...string) {
	lab.session.Add(dt.Call{
		Messages: messages, Provider: fake.Provider, Model: model,
		Options: []string{
			"reasoningEffort", `"low"`, "maxTokens", "9", "sessionId", `"s"`, "signal", "{}", "tools", dt.Tools("bash", "edit"),
		},
		Response: dt.Ended("tool-calls", `{"inputTokens":100,"cacheReadTokens":29900,"outputTokens":50}`,
			dt.ToolCall("b", "bash", `{"command":"sed -i s/a/b/ f"}`)),
	})
}

func (lab *askLab) run(route, fields string) api.Asked {
	lab.t.Helper()
	return servertest.Call[api.Asked](lab.Host, http.StatusOK, route, `{"id":"s","seq":1,`+fields+"}")
}

func (lab *askLab) stored(query string) []api.Experiment {
	lab.t.Helper()
	return servertest.Get[api.Experiments](lab.Host, "experiments?id=s&seq=1"+query).Experiments
}

// awaitText waits until a job's newest answer has begun.
func (lab *askLab) awaitText(job string) api.Experiment {
	for {
		so := servertest.Get[api.Progress[api.Experiment]](lab.Host, "progress?job="+job).Result
		if so != nil && so.Runs[len(so.Runs)-1].Text != "" {
			return *so
		}
		time.Sleep(time.Millisecond)
	}
}

func TestAskingAgainSendsTheEditAndKeepsTheAnswers(t *testing.T) {
	lab := newAskLab(t)
	before := lab.Do("stream?id=s", "").Body.String()
	asked := lab.run("ask", `"remove":[4],"times":2,"control":true,"match":"sed"`)
	if asked.Calls != 4 || asked.Stopped != "" || asked.Cost == nil || *asked.Cost <= 0 {
		t.Fatalf("%+v", asked)
	}
	for i, run := range asked.Runs {
		isControl := i%2 == 1
		if run.Control != isControl || *run.Recurred != isControl || (len(run.ToolCalls) == 1) != isControl {
			t.Errorf("run %d: %+v", i, run)
		}
	}
	edited, control := lab.dsh.Requests()[0], lab.dsh.Requests()[1]
	if !slices.Equal(control.Messages, lab.history) || !strings.Contains(edited.Messages[3], "[left out]") {
		t.Errorf("%.2000v", edited)
	}
	if o := control.Options; o["sessionId"] != "" || o["signal"] != "" ||
		o["reasoningEffort"] != `"low"` || o["maxTokens"] != "9" {
		t.Errorf("%v", o)
	}
	if bytes, open := lab.dsh.Traffic(); bytes > 110_000 || open > 0 {
		t.Errorf("%d bytes were sent to DSH, and %d series are open", bytes, open)
	}

	lab.Host = servertest.Linked(t, lab.Home, nil) // a restart
	kept := lab.stored("&match=editor")
	if len(kept) != 1 || *kept[0].Cost != *asked.Cost ||
		kept[0].Runs[0].Text != "I used the editor." || !*kept[0].Runs[0].Recurred {
		t.Errorf("%+v", kept)
	}
	totals := servertest.Get[api.Calls](lab.Host, "calls?id=s").Totals
	want := api.ExperimentTotals{Calls: 4, Cost: *asked.Cost}
	if totals.Experiments != want || totals.Calls != 1 || totals.Cost <= *asked.Cost {
		t.Errorf("%+v", totals)
	}
	if family := servertest.Get[api.Family](lab.Host, "family?id=s").Totals; family != totals {
		t.Errorf("%+v", family)
	}
	if after := lab.Do("stream?id=s", "").Body.String(); after != before {
		t.Error("the transcript changed")
	}
}

func TestThePriceAssumesNoCacheHitAndSpendsNothing(t *testing.T) {
	lab := newAskLab(t)
	price := func(route, fields string) api.Estimate {
		return servertest.Call[api.Estimate](lab.Host, http.StatusOK, route, `{"id":"s","seq":1,"estimate":true,`+fields+"}")
	}
	whole := price("ask", `"times":5`)
	const offPeak = 5 * (30_000*0.15 + 50*0.6) / 1e6
	if ratio := *whole.Cost / offPeak; whole.PromptTokens != 30_000 ||
		math.Abs(ratio-1) > 1e-9 && math.Abs(ratio-2) > 1e-9 {
		t.Errorf("%+v costs %v", whole, *whole.Cost)
	}
	if less := price("ask", `"remove":[4]`); less.PromptTokens > 500 {
		t.Errorf("%+v", less)
	}
	if search := price("bisect", `"match":"sed"`); search.Calls != 64 || *search.MaxCost != 1 || !search.InReply {
		t.Errorf("%+v", search)
	}
	if unpriced := price("bisect", `"match":"awk","model":"`+fake.Local+`"`); unpriced.Cost != nil || unpriced.InReply {
		t.Errorf("%+v", unpriced)
	}
	if len(lab.dsh.Requests()) > 0 || len(lab.stored("")) > 0 {
		t.Error("something was asked")
	}
}

func TestWordsFromAnEarlierStepLeadToItsCall(t *testing.T) {
	lab := newAskLab(t)
	sed := dt.Message("assistant", "model", dt.ToolCall("b", "bash", `{"command":"sed -i s/a/b/ f"}`))
	last := dt.Billed(append(lab.history, sed, dt.Result("b", "Done.")), 0, 30_000)
	lab.session.Add(last.On(fake.Provider, "deepseek-flash"))
	for match, want := range map[string]int{"sed -i": 1, "awk": 0} {
		body := `{"id":"s","seq":2,"estimate":true,"match":"` + match + `"}`
		if got := servertest.Call[api.Estimate](lab.Host, http.StatusOK, "bisect", body); got.InReply || got.Earlier != want {
			t.Errorf("%s: %+v", match, got)
		}
	}
}

func TestAnotherModelGetsOnlyWhatItTakes(t *testing.T) {
	lab := newAskLab(t)
	lab.run("ask", `"model":"deepseek-v4-pro"`)
	if o := lab.dsh.Requests()[0].Options; o["model"] != `"deepseek-v4-pro"` || o["reasoningEffort"]+o["maxTokens"] != "" {
		t.Errorf("%v", o)
	}
}

func TestWhatCompactionDroppedCanBeSentAgain(t *testing.T) {
	lab := newAskLab(t)
	lab.add("deepseek-flash", lab.history[0], dt.Checkpoint("Notes were read."), lab.history[5])
	body := `{"id":"s","seq":2,"restore":[{"seq":1,"i":4}]}`
	if asked := servertest.Call[api.Asked](lab.Host, http.StatusOK, "ask", body); len(asked.Runs[0].ToolCalls) != 1 {
		t.Errorf("%+v", asked)
	}
}

func TestMessagesOfSeveralAncestorsComeBackOldestFirst(t *testing.T) {
	lab := newAskLab(t)
	for i, id := range []string{"root", "middle"} { // by their ids, they would stand the other way round
		ancestor := lab.Session(id)
		ancestor.Clock = ancestor.Clock.Add(time.Duration(i-2) * time.Hour)
		ancestor.Add(dt.Call{Messages: []string{dt.User("Said in " + id)}})
	}
	lab.add("deepseek-flash", dt.Checkpoint("Summary."), dt.User("Go on."))

	body := `{"id":"s","seq":2,"restore":[{"id":"middle","seq":1,"i":0},{"id":"root","seq":1,"i":0}]}`
	servertest.Call[api.Asked](lab.Host, http.StatusOK, "ask", body)

	sent := strings.Join(lab.dsh.Requests()[0].Messages, "\n")
	_, afterRoot, _ := strings.Cut(sent, "Said in root")
	if !strings.Contains(afterRoot, "Said in middle") {
		t.Errorf("the fork's message is not after its parent's:\n%s", sent)
	}
}

func TestTheCauseIsFoundWithItsLineAndEvidence(t *testing.T) {
	lab := newAskLab(t)
	found := lab.run("bisect", `"match":"sed"`)
	if found.Verdict != api.SearchFound || !slices.Equal(found.Pieces, []int{4}) || found.Excerpt != askRule ||
		found.Calls != len(lab.dsh.Requests()) || found.Causes[0].Lines[0] != 2 || found.Causes[0].Piece.Position != 5 {
		t.Fatalf("%+v", found.ExperimentOutcome)
	}
	for _, request := range lab.dsh.Requests() {
		if !request.Holds("Fix the typo.") || !request.Holds("The bash tool.") {
			t.Errorf("the prompt or the tool was left out: %.500v", request)
		}
	}
	kept := lab.stored("")[0]
	without := kept.Evidence[len(kept.Evidence)-1]
	if without.Sent != api.SentWithout || without.Hits != 0 || kept.Runs[without.Runs[0]].Text != "I used the editor." {
		t.Errorf("%+v", kept.Evidence)
	}
}

func TestCapsHold(t *testing.T) {
	lab := newAskLab(t)
	if got := lab.run("bisect", `"match":"sed","maxCalls":3`); got.Verdict != api.SearchBudget || got.Calls != 3 ||
		got.Stopped != api.StopCalls || len(got.Pieces) > 0 {
		t.Errorf("calls: %+v", got.ExperimentOutcome)
	}
	if got := lab.run("bisect", `"match":"sed","maxCost":0.001`); got.Calls != 0 || got.Stopped != api.StopCost {
		t.Errorf("less than one call: %+v", got)
	}
	// A provider that counts far more than was estimated.
	lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: "No.", PromptTokens: 2_500_000} }
	if got := lab.run("bisect", `"match":"sed"`); got.Stopped != api.StopCost || *got.Cost > 1 {
		t.Errorf("the default cap: %+v costs %v", got.ExperimentOutcome, *got.Cost)
	}
	lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: strings.Repeat("on ", 100_000), Hang: true} }
	if got := lab.run("ask", `"maxCost":0.02`); got.Stopped != api.StopCost || got.Runs[0].Status != api.StatusAborted {
		t.Errorf("an answer without end: %+v", got.ExperimentOutcome)
	}
}

func TestAnAnswerIsCutOffOnlyPastTheCap(t *testing.T) {
	lab := newAskLab(t)
	long := strings.Repeat("on ", 100_000) // 90,000 tokens
	estimate := servertest.Call[api.Estimate](lab.Host, http.StatusOK, "ask", `{"id":"s","seq":1,"estimate":true}`)
	// A token of output costs 4 of the prompt's 30,000, so a call with such an answer costs 13 times the estimate.
	within := fmt.Sprintf(`"maxCost":%v`, 15**estimate.CallCost)

	lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: long} }
	for range 5 {
		if got := lab.run("ask", within); got.Stopped != "" {
			t.Fatalf("an answer within the cap: %+v", got.ExperimentOutcome)
		}
	}
	lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Command: long + long, Hang: true} }
	if got := lab.run("ask", within); got.Stopped != api.StopCost {
		t.Errorf("a tool call without end: %+v", got.ExperimentOutcome)
	}
}

func TestASearchBlamesNothingForAnAnswerThatWasCutOff(t *testing.T) {
	lab := newAskLab(t)
	// The model always means to run sed. Without the rule, it only takes too many words to get there.
	lab.dsh.Model = func(r fake.Request) fake.Reply {
		if r.Holds(askRule) {
			return fake.Reply{Command: "sed -i s/a/b/ f"}
		}
		return fake.Reply{Text: "Let me first weigh the", CutOff: true}
	}
	got := lab.run("bisect", `"match":"sed"`)
	if got.Verdict != api.SearchBudget || len(got.Causes) > 0 || got.Stopped != api.StopFailed ||
		!strings.Contains(string(got.Failure), "limit on output") {
		t.Errorf("%+v", got.ExperimentOutcome)
	}
}

func TestAnAnswerThatWasCutOffCountsOnlyIfItGotFarEnough(t *testing.T) {
	lab := newAskLab(t)
	lab.session.Add(dt.Call{
		Messages: []string{dt.User("Which colour?")}, Provider: fake.Provider, Model: "deepseek-flash",
		Reply: "I would pick blue, as it is calm.",
	})
	for said, want := range map[string]string{
		"": "unknown", "I would": "unknown", "Blue, as": "true", "I would pick red, as": "false",
	} {
		lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: said, CutOff: true} }
		asked := servertest.Call[api.Asked](lab.Host, http.StatusOK, "ask", `{"id":"s","seq":2,"match":"blue","times":2}`)
		stored := servertest.Get[api.Experiments](lab.Host, "experiments?id=s&seq=2").Experiments[0]
		if asked.Calls != 2 || asked.Stopped != "" {
			t.Errorf("%q: %+v", said, asked.Experiment)
		}
		for _, run := range slices.Concat(asked.Runs, stored.Runs) {
			got := "unknown"
			if run.Recurred != nil {
				got = fmt.Sprint(*run.Recurred)
			}
			if got != want {
				t.Errorf("%q recurred: %s, want %s", said, got, want)
			}
		}
	}
}

func TestASearchIsCappedAtSevenYuanHoweverThatIsSpelled(t *testing.T) {
	lab := newAskLab(t)
	for _, currency := range []string{"¥", "CNY", "RMB", "元"} {
		table := prices.Presets()[1]
		table.Currency = currency
		if err := jsonfile.Write(prices.Path(lab.Library.Settings), table); err != nil {
			t.Fatal(err)
		}
		const request = `{"id":"s","seq":1,"match":"sed","estimate":true}`
		if got := servertest.Call[api.Estimate](lab.Host, http.StatusOK, "bisect", request); *got.MaxCost != 7 {
			t.Errorf("%s: the cap is %v", currency, *got.MaxCost)
		}
	}
}

func TestARequestOfJustAPromptHasNoCause(t *testing.T) {
	lab := newAskLab(t)
	lab.session.Add(dt.Call{Messages: []string{dt.User("Hello")}, Provider: fake.Provider, Model: "deepseek-flash"})
	got := servertest.Call[api.Asked](lab.Host, http.StatusOK, "bisect", `{"id":"s","seq":2,"match":"editor"}`)
	if got.Verdict != api.SearchNone || got.Calls > 6 {
		t.Errorf("%+v after %d calls", got.ExperimentOutcome, got.Calls)
	}
}

func TestAFailureEndsTheRunWithWhatItHas(t *testing.T) {
	lab := newAskLab(t)
	lab.dsh.Model = func(fake.Request) fake.Reply {
		if len(lab.dsh.Requests()) == 2 {
			return fake.Reply{Failure: "429 slow down"}
		}
		return fake.Reply{Text: "Fine."}
	}
	got := lab.run("ask", `"times":5,"job":"j"`)
	if got.Stopped != api.StopFailed || got.Failure != "429 slow down" ||
		got.Runs[0].Text != "Fine." || got.Uncounted != 1 {
		t.Errorf("%+v", got)
	}
	servertest.Call[api.Reply](lab.Host, http.StatusBadRequest, "ask", `{"id":"s","seq":1,"times":5,"job":"j"}`)
	if calls := len(lab.dsh.Requests()); calls != 2 {
		t.Errorf("%d calls", calls)
	}
}

func TestAnExperimentEndsWithItsJobItsPageOrDSH(t *testing.T) {
	for name, want := range map[string]api.Stop{
		"job": api.StopCancelled, "page": api.StopCancelled, "DSH": api.StopFailed,
	} {
		lab := newAskLab(t)
		lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: "So far", Hang: true} }
		page, closePage := context.WithCancel(t.Context())
		body := strings.NewReader(`{"id":"s","seq":1,"times":5,"job":"j"}`)
		request := httptest.NewRequestWithContext(page, http.MethodPost, "/"+api.Prefix+"ask", body)
		request.Header = http.Header{"Authorization": {"Bearer " + lab.Token}, "Content-Type": {"application/json"}}
		ended := make(chan bool)
		go func() {
			lab.ServeHTTP(httptest.NewRecorder(), request)
			close(ended)
		}()
		if so := lab.awaitText("j"); so.Runs[0].Status != api.StatusPending || lab.stored("")[0].Stopped != api.StopUnended {
			t.Errorf("%s, while it runs: %+v", name, so)
		}
		map[string]func(){"job": func() { lab.Do("cancel", `{"job":"j"}`) }, "page": closePage, "DSH": lab.dsh.Exit}[name]()
		<-ended
		closePage()
		if got := lab.stored("")[0]; got.Stopped != want || got.Calls != 1 || got.Runs[0].Text != "So far" {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAThirdExperimentOfASessionWaitsAndAPriceDoesNot(t *testing.T) {
	lab := newAskLab(t)
	lab.dsh.Model = func(fake.Request) fake.Reply { return fake.Reply{Text: "So far", Hang: true} }
	var running sync.WaitGroup
	start := func(job string) {
		running.Go(func() { lab.Do("ask", `{"id":"s","seq":1,"times":1,"job":"`+job+`"}`) })
	}
	for _, job := range []string{"a", "b"} {
		start(job)
		lab.awaitText(job)
	}
	start("c")
	for !servertest.Get[api.Progress[api.Experiment]](lab.Host, "progress?job=c").Waiting {
		time.Sleep(time.Millisecond)
	}
	lab.run("ask", `"times":1,"estimate":true`)
	if calls := len(lab.dsh.Requests()); calls != 2 {
		t.Errorf("the model was called %d times", calls)
	}
	lab.Do("cancel", `{"job":"a"}`)
	lab.awaitText("c")
	lab.Do("cancel", `{"job":"b"}`)
	lab.Do("cancel", `{"job":"c"}`)
	running.Wait()
}

func TestExperimentsGoWithTheirSession(t *testing.T) {
	lab := newAskLab(t)
	lab.dsh.Model = func(fake.Request) fake.Reply {
		lab.Do("delete", `{"id":"s"}`)
		return fake.Reply{Text: "Too late."}
	}
	if got := lab.run("ask", `"times":3`); got.Calls != 1 || got.Stopped != api.StopFailed {
		t.Errorf("%+v", got)
	}
	if _, err := os.Stat(filepath.Join(lab.Root, "s")); err == nil {
		t.Error("the dump came back")
	}
}

func TestADamagedLineCostsOnlyItsOwnAnswer(t *testing.T) {
	lab := newAskLab(t)
	lab.run("ask", `"times":2,"remove":[4]`)
	lab.session.Edit("experiments.jsonl", func(lines []string) []string {
		lines[2] = lines[2][:40] + "\n"
		return lines
	})
	runs := lab.stored("")[0].Runs
	if len(runs) != 2 || runs[0].Status != api.StatusUnfinished || runs[1].Text == "" {
		t.Errorf("%+v", runs)
	}
}

func TestBadExperimentsAreRefusedBeforeAnythingIsSpent(t *testing.T) {
	lab := newAskLab(t)
	const image = `{"type":"image","attachment":{"attachmentId":"sha256:00","name":"shot.png"}}`
	lab.add("deepseek-flash", dt.Message("user", "user", image))
	lab.add("retired", dt.User("Hello"))
	lab.add("deepseek-flash", dt.User("Soon altered"))
	lab.session.Edit(dump.ObjectsFile, func(lines []string) []string {
		for i := range lines {
			lines[i] = strings.Replace(lines[i], "Soon altered", "Now  altered", 1)
		}
		return lines
	})
	lab.dsh.LostImage = true
	for _, c := range []struct {
		route, fields string
		status        int
		code          string
	}{
		{"ask", `"seq":9`, 404, "NOT_FOUND"},
		{"ask", `"seq":1,"remove":[7]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"remove":[null]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"remove":[{"i":1,"name":"grep"}]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"replace":[{"i":4,"text":5}]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"replace":[{"text":"x"}]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"restore":[{"seq":3,"i":40}]`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"times":0`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"times":21`, 400, "BAD_REQUEST"},
		{"ask", `"seq":1,"remove":[6]`, 400, api.AskNoPrompt},
		{"ask", `"seq":1,"replace":[{"i":6,"text":" "}]`, 400, api.AskNoPrompt},
		{"ask", `"seq":1,"effort":"max"`, 400, api.ForkBadModel},
		{"ask", `"seq":2`, 409, api.AskLostImage},
		{"ask", `"seq":2,"model":"deepseek-v4-pro"`, 400, api.ForkNoImages},
		{"ask", `"seq":3`, 400, api.ForkBadModel},
		{"ask", `"seq":4`, 409, api.AskDamaged},
		{"bisect", `"seq":1,"match":" "`, 400, "BAD_REQUEST"},
		{"bisect", `"seq":1,"match":"sed","remove":[4]`, 400, "BAD_REQUEST"},
		{"bisect", `"seq":1,"match":"sed","maxCost":-1`, 400, "BAD_REQUEST"},
		{"bisect", `"seq":1,"match":"sed","maxCalls":501`, 400, "BAD_REQUEST"},
		{"bisect", `"seq":1,"match":"sed","model":"` + fake.Local + `"`, 400, api.AskNoPrice},
	} {
		if got := servertest.Call[api.Reply](lab.Host, c.status, c.route, `{"id":"s",`+c.fields+"}"); got.Code != c.code {
			t.Errorf("%s %s: %+v", c.route, c.fields, got)
		}
	}
	if len(lab.dsh.Requests()) > 0 || len(lab.stored("")) > 0 {
		t.Error("something was asked")
	}

	alone := servertest.Linked(t, lab.Home, nil)
	for _, route := range []string{"ask", "bisect"} {
		got := servertest.Call[api.Reply](alone, http.StatusServiceUnavailable, route, `{"id":"s","seq":1,"match":"sed"}`)
		if got.Code != "NO_DSH" {
			t.Errorf("%s: %+v", route, got)
		}
	}
}
