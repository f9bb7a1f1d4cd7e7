package cli_test

import (
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func switchedHome(t *testing.T) *home {
	h := newHome(t)
	history := []string{dt.User("go")}
	h.session("switched", "Two \x1b[31mmodels", func(s *dt.Session) {
		s.Add(dt.Billed(history, 0, 90_000), dt.Billed(history, 0, 90_000).On("deepseek-official", "deepseek-v4-pro"))
	})
	h.session("healthy", "Fine", func(s *dt.Session) { s.Add(dt.Billed(history, 0, 1000)) })
	return h
}

func TestFindings(t *testing.T) {
	h := switchedHome(t)
	h.run(0, "findings").has("cache-miss · 90,000 tokens", "Switching the model", "$0.0574", "See call 2 of switched.")
	h.run(0, "findings healthy --fail-over 0").has("Nothing was found")
	h.run(0, "findings switched --fail-over 90000")
	h.run(1, "findings switched --fail-over 89999").has("90,000 tokens, which is over 89999")
	h.run(3, "findings --since 1d --fail-over 0").has("no session to check")
	h.run(2, "findings --since soon").has("since must be a date")
	if found := decode[api.Findings](h.run(0, "findings --json")); found.Findings[0].Subject != "model" {
		t.Errorf("%+v", found)
	}
}

func TestSpend(t *testing.T) {
	h := switchedHome(t)
	h.run(0, "spend --by session").has("$0.0729", "switched", "healthy", "3 calls").lacks("\x1b")
	h.run(0, "spend --by cause").has("$0.0574", "Switching the model", "Chat")
	h.run(2, "spend --by week")
	if spend := decode[api.Spend](h.run(0, "spend --since 7d --json")); spend.Total.Calls != 0 {
		t.Errorf("%+v", spend)
	}
}

func TestDiffCanLeaveOutTheClock(t *testing.T) {
	h := newHome(t)
	for id, messages := range map[string][]string{
		"first":  {dt.User("go"), dt.Context("time-context", "noon")},
		"second": {dt.User("go"), dt.Context("time-context", "night")},
		"other":  {dt.User("stop"), dt.Context("time-context", "dawn")},
	} {
		h.session(id, "", func(s *dt.Session) { s.Add(dt.Call{Messages: messages}) })
	}
	h.run(1, "diff second --against first --exit-code")
	h.run(0, "diff second --against first --exit-code --ignore-clock")
	h.run(1, "diff other --against first --exit-code --ignore-clock").has("stop").lacks("dawn")
}
