package findings_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func want(t *testing.T, got any, wanted string) {
	t.Helper()
	if printed := fmt.Sprint(got); printed != wanted {
		t.Errorf("got  %s\nwant %s", printed, wanted)
	}
}

func names(found api.Findings) (list []string) {
	for _, c := range found.Findings {
		list = append(list, strings.TrimSuffix(fmt.Sprintf("%s/%s/%s", c.Kind, c.Subject, c.Form), "/"))
	}
	return list
}

func wantNear(t *testing.T, estimate *float64, saved float64) {
	t.Helper()
	if estimate == nil {
		t.Fatal("there is no estimate")
	}
	if math.Abs(*estimate-saved) > 0.2*saved {
		t.Fatalf("the estimate %g is not within 20%% of the %g that were saved", *estimate, saved)
	}
	t.Logf("the estimate is %.0f%% of what was saved", 100**estimate/saved)
}

func clock(step int) string { return fmt.Sprintf("It is 12:%02d now.", step) }

func snapshot(own, stock string) string {
	rules := prose("policy", 1500) + stock
	return fmt.Sprintf(`{"role":"user","content":[%s],"source":{"kind":"runtime-context","sections":[
		{"name":"sandbox:policy","text":%s},{"name":"my-plugin:stats","text":%s}]}}`,
		dt.Text(rules+"\n\n"+own), dt.Quote(rules), dt.Quote(own))
}

func oneLine(json string) string { return strings.NewReplacer("\n", "", "\t", "").Replace(json) }

func at(steps []int, file, text string) func(int) (string, string) {
	return func(step int) (string, string) {
		if slices.Contains(steps, step) {
			return file, text
		}
		return "", ""
	}
}

func TestEachEstimateIsNearWhatTheJobSavesWithoutItsCulprit(t *testing.T) {
	notes := prose("notes", 9000)
	mcp := []string{"mcp__github__issue", "mcp__github__pull", "mcp__github__fork"}
	for finding, test := range map[string]struct{ with, without job }{
		"changing-prompt/my-plugin:now/replaced": {with: job{section: clock}},
		"changing-prompt/my-plugin:now/appended": {with: job{section: clock, appends: true}},
		"changing-prompt/my-plugin:stats/injected": {
			with: job{injected: func(step int) string { return oneLine(snapshot(clock(step), "")) }},
		},
		"changing-prompt/memory/injected": {
			with: job{injected: func(step int) string { return dt.Context("memory", clock(step)+prose("memory", 2000)) }},
		},
		"changing-prompt/status/replaced": {
			with: job{before: func(step int, r *progress) {
				r.history = slices.Replace(r.history, 2, min(3, len(r.history)), dt.Context("status", clock(step)))
			}},
		},
		"unused-tools/github/server": {with: job{tools: mcp}},
		"unused-tools/jira_*":        {with: job{tools: []string{"jira_get", "jira_put", "jira_find"}}},
		"unused-tools/weather":       {with: job{tools: []string{"weather", "maps"}, calls: "maps"}, without: job{tools: []string{"maps"}, calls: "maps"}},
		"repeated-result/NOTES.md": {
			with: job{result: at([]int{0, 3, 6}, "NOTES.md", notes)},
			without: job{result: func(step int) (string, string) {
				return at([]int{0, 3, 6}, "NOTES.md", notes[:9000*(1-min(step, 1))])(step)
			}},
		},
		"large-result/app.log": {
			with:    job{result: at([]int{1}, "app.log", prose("log", 50_000))},
			without: job{result: at([]int{1}, "app.log", "ok")},
		},
		"cache-miss/effort": {with: job{before: func(step int, r *progress) {
			if step == 6 {
				r.effort = "max"
			}
		}}},
		"cache-miss/idle": {with: job{before: func(step int, r *progress) {
			if step == 6 {
				r.Clock = r.Clock.Add(24 * time.Hour)
				r.provider.prompts = nil
			}
		}}},
		"cache-miss/pruned": {with: job{before: func(step int, r *progress) {
			if step == 8 {
				r.history[3] = dt.Result("call_0", "[pruned]")
			}
		}}},
	} {
		t.Run(finding, func(t *testing.T) {
			h, other := servertest.New(t), servertest.New(t)
			test.with.steps, test.without.steps = 10, 10
			saved := test.with.run(t, h, new(provider), "s", 0) - test.without.run(t, other, new(provider), "s", 0)
			found := servertest.Get[api.Findings](h, "findings?id=s")
			want(t, names(found), "["+finding+"]")
			want(t, names(servertest.Get[api.Findings](other, "findings?id=s")), "[]")
			if !t.Failed() {
				wantNear(t, found.Findings[0].Cost, saved)
			}
		})
	}
}

func TestWhatIsNoCulprit(t *testing.T) {
	for name, healthy := range map[string]job{
		"DSH's clock":                      {injected: func(step int) string { return dt.Context("time-context", clock(step)+prose("zone", 900)) }},
		"DSH's own section of its context": {injected: func(step int) string { return oneLine(snapshot("steady", clock(step))) }},
		"a short clock at the end":         {injected: func(step int) string { return dt.Context("my-plugin", clock(step)) }},
		"reports that say different things": {injected: func(step int) string {
			return dt.Context("reports", strings.Repeat(fmt.Sprintf("finding%d ", step), 200))
		}},
		"a large result at the very end": {result: at([]int{8}, "app.log", prose("log", 50_000))},
	} {
		t.Run(name, func(t *testing.T) {
			h := servertest.New(t)
			healthy.steps = 10
			healthy.run(t, h, new(provider), "s", 0)
			want(t, names(servertest.Get[api.Findings](h, "findings?id=s")), "[]")
		})
	}
}

func TestAFileThatIsReadAgainAfterACompactionIsNoRepeat(t *testing.T) {
	h := servertest.New(t)
	job{steps: 6, result: at([]int{0, 3}, "NOTES.md", prose("notes", 9000)), before: func(step int, r *progress) {
		if step == 3 {
			r.history = []string{r.history[0], dt.Checkpoint("so far")}
		}
	}}.run(t, h, new(provider), "s", 0)
	want(t, names(servertest.Get[api.Findings](h, "findings?id=s")), "[]")
}

func TestASwitchThatGoesOnAndOffIsAMissAndNoChangingPrompt(t *testing.T) {
	h := servertest.New(t)
	job{steps: 10, section: func(step int) string { return fmt.Sprint("Mode ", step/3%2) }}.run(t, h, new(provider), "s", 0)
	want(t, names(servertest.Get[api.Findings](h, "findings?id=s")), "[cache-miss/system]")
}

func TestSeveralCulpritsNeverClaimMoreThanWasSaved(t *testing.T) {
	h := servertest.New(t)
	all := job{steps: 10, section: clock, tools: []string{"mcp__a__x", "mcp__a__y"}, result: at([]int{1}, "app.log", prose("log", 50_000))}
	saved := all.run(t, h, new(provider), "s", 0) -
		job{steps: 10, result: at([]int{1}, "app.log", "ok")}.run(t, servertest.New(t), new(provider), "s", 0)
	claimed := 0.0
	for _, c := range servertest.Get[api.Findings](h, "findings?id=s").Findings {
		claimed += *c.Cost
	}
	wantNear(t, &claimed, saved)
	if claimed > 1.02*saved {
		t.Errorf("%g claimed of %g", claimed, saved)
	}
}

func TestAFindingNamesItsWordsAndItsEvidence(t *testing.T) {
	h := servertest.New(t)
	job{steps: 10, section: clock}.run(t, h, new(provider), "s", 0)
	found := servertest.Get[api.Findings](h, "findings?id=s")
	c := found.Findings[0]
	var words []string
	for _, span := range c.Words {
		words = append(words, fmt.Sprintf("%s:%s", span.Op, span.Text))
	}
	want(t, strings.Join(words, "|"), "same:It is 12:|removed:00|added:01|same: now.")
	want(t, []any{c.Count, c.Evidence}, "[9 {s 10}]")
	want(t, strings.HasPrefix(string(c.Advice), "“my-plugin:now” changed 9 times at the start of the prompt and broke the cache, which cost about $0.00"), "true")
	want(t, servertest.Get[api.Findings](h, "findings?id=s&revision="+found.Revision).Unchanged, "true")
}

func TestOnlyATurnThatLostRealMoneyIsMarked(t *testing.T) {
	for steps, marks := range map[int]string{4: "[]", 20: "[reply 19 changing-prompt 20]"} {
		h := servertest.New(t)
		job{steps: steps, section: clock}.run(t, h, new(provider), "s", 0)
		var got []any
		for _, mark := range servertest.Get[api.Findings](h, "findings?id=s").Marks {
			got = append(got, mark.Reply, mark.Kind, mark.Seq)
		}
		want(t, got, marks)
	}
}

func TestASectionThatDiffersInEachSessionIsChargedWithTheirColdStarts(t *testing.T) {
	run := func(section func(session int) string) (*servertest.Host, []float64) {
		h, shared := servertest.New(t), new(provider)
		var costs []float64
		for n := range 4 {
			j := job{steps: 2, section: func(int) string { return section(n) }}
			costs = append(costs, j.run(t, h, shared, fmt.Sprint("s", n), time.Duration(n)*time.Minute))
		}
		return h, costs
	}
	h, with := run(clock)
	steady, without := run(func(int) string { return clock(0) })
	want(t, names(servertest.Get[api.Findings](steady, "findings")), "[]")

	found := servertest.Get[api.Findings](h, "findings?id=s3")
	want(t, []any{names(found), *found.Findings[0].Against}, "[[changing-prompt/my-plugin:now/cold] {s2 1}]")
	wantNear(t, found.Findings[0].Cost, with[3]-without[3])
	want(t, servertest.Get[api.Findings](h, "findings").Findings[0].Sessions, "2") // the first change may have been an edit
}

func TestFindingsAcrossSessionsAddUpDearestFirst(t *testing.T) {
	h := servertest.New(t)
	job{steps: 10, tools: []string{"mcp__a__x", "mcp__a__y"}}.run(t, h, new(provider), "one", 0)
	job{steps: 10, tools: []string{"mcp__a__x", "mcp__a__y"}}.run(t, h, new(provider), "two", 24*time.Hour)
	job{steps: 10, section: clock}.run(t, h, new(provider), "three", 48*time.Hour)
	all := servertest.Get[api.Findings](h, "findings?since=2026-01-01")
	want(t, []any{names(all), all.Findings[1].Sessions, all.Sessions}, "[[changing-prompt/my-plugin:now/replaced unused-tools/a/server] 2 3]")
	one := servertest.Get[api.Findings](h, "findings?id=one").Findings[0]
	want(t, all.Findings[1].Tokens/one.Tokens, "2")
	want(t, names(servertest.Get[api.Findings](h, "findings?until=2026-01-06&tz=UTC")), "[unused-tools/a/server]")
}

func TestWithoutAPriceAFindingIsInTokens(t *testing.T) {
	h := servertest.New(t)
	history := []string{dt.User("go")}
	h.Session("s").Add(dt.Billed(history, 0, 9000).On("local", "a"), dt.Billed(history, 0, 9000).On("local", "b"))
	c := servertest.Get[api.Findings](h, "findings?id=s").Findings[0]
	want(t, []any{c.Cost, c.Advice}, "[<nil> Switching the model made the cache miss 1 time, which cost about 9,000 tokens: "+
		"choose it before the first message, or just after a compaction.]")
}
