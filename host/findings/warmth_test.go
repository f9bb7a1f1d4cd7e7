package findings_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

var tracker = []string{"mcp__tracker__open", "mcp__tracker__close", "mcp__tracker__find"}

func TestUnusedToolsArePricedByHowFarTheFirstHitReached(t *testing.T) {
	longPrompt := func(step int, r *progress) {
		if step == 0 {
			r.history[1] = dt.User(prose("pasted log", 40_000))
		}
	}
	for name, test := range map[string]struct {
		before func(int, *progress)
		warmUp func(tools []string) job // the session just before
	}{
		"all but the prompt is cached": {warmUp: func(tools []string) job { return job{steps: 1, tools: tools} }},
		"the prompt is longer than what is cached": {
			before: longPrompt, warmUp: func(tools []string) job { return job{steps: 1, tools: tools} },
		},
		"the system prompt is cached, and the tools were others": {
			warmUp: func([]string) job { return job{steps: 1, stock: []string{"bash"}} },
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := func(tools []string) (*servertest.Host, float64) {
				h, shared := servertest.New(t), &provider{exact: true}
				test.warmUp(tools).run(t, h, shared, "warm-up", 0)
				return h, job{steps: 6, tools: tools, before: test.before}.run(t, h, shared, "s", time.Minute)
			}
			h, with := run(tracker)
			_, without := run(nil)
			wantNear(t, costOfTracker(h), with-without)
		})
	}
}

// The counts are those of one job in real DSH with the scripted model, just after a session with the same tools.
// Both first hits end a little before the tool definitions do.
func TestUnusedToolsBearTheirShareOfWhatTheFirstHitLeft(t *testing.T) {
	sized := func(tokens int) string { return strings.Repeat("word", tokens) }
	tool := func(name string, tokens int) string {
		return fmt.Sprintf(`{"name":%q,"description":%q}`, name, sized(tokens))
	}
	run := func(tools string, cached, uncached []int) (*servertest.Host, float64) {
		h := servertest.New(t)
		s := h.Session("s")
		history := []string{dt.System(sized(1800)), dt.User(sized(280))}
		for n := range cached {
			s.Add(dt.Billed(history, cached[n], uncached[n], "tools", "["+tools+"]"))
			history = append(history, dt.Assistant(fmt.Sprint("Step ", n)), dt.User(sized(140)))
		}
		return h, servertest.Get[api.Calls](h, "calls?id=s").Totals.Cost
	}
	stock := tool("bash", 6560)
	_, without := run(stock, []int{8192, 8704, 8896, 9024, 9152, 9280}, []int{450, 135, 140, 72, 141, 69})
	h, with := run(stock+","+tool("mcp__tracker__find", 3170),
		[]int{11264, 11840, 12032, 12224, 12288, 12480}, []int{549, 170, 175, 43, 176, 40})
	wantNear(t, servertest.Get[api.Findings](h, "findings?id=s").Findings[0].Cost, with-without)
}

func TestAColdStartAndUnusedToolsDoNotClaimTheSameTokens(t *testing.T) {
	lastOfFour := func(section func(session int) string, tools []string) (*servertest.Host, float64) {
		h, shared := servertest.New(t), new(provider)
		cost := 0.0
		for n := range 4 {
			j := job{steps: 2, tools: tools, section: func(int) string { return section(n) }}
			cost = j.run(t, h, shared, fmt.Sprint("s", n), time.Duration(n)*time.Minute)
		}
		return h, cost
	}
	h, with := lastOfFour(clock, tracker)
	_, without := lastOfFour(func(int) string { return clock(0) }, nil)
	found := servertest.Get[api.Findings](h, "findings?id=s3")
	want(t, names(found), "[changing-prompt/my-plugin:now/cold unused-tools/tracker/server]")
	wantNear(t, new(*found.Findings[0].Cost+*found.Findings[1].Cost), with-without)
}

// costOfTracker goes by upkeep, which prices tools as a finding does, however small their share of the session.
func costOfTracker(h *servertest.Host) *float64 {
	cost := 0.0
	for _, tool := range servertest.Get[api.Upkeep](h, "upkeep?id=s&seq=6").Tools {
		if !tool.Stock {
			cost += *tool.Cost
		}
	}
	return &cost
}
