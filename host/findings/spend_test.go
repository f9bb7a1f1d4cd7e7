package findings_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/findings"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

func groups(list []api.SpendGroup) (words []string) {
	for _, group := range list {
		words = append(words, fmt.Sprintf("%s:%d", group.Key, group.Calls))
	}
	return words
}

func TestEveryGroupingAddsUpToWhatTheSessionsCost(t *testing.T) {
	proptest.Check(t, func(r *rapid.T) {
		h := servertest.New(t)
		var cost float64
		for n := range rapid.IntRange(1, 2).Draw(r, "sessions") {
			s := h.Session(fmt.Sprint("s", n))
			for range rapid.IntRange(1, 4).Draw(r, "calls") {
				s.Clock = s.Clock.Add(time.Duration(rapid.IntRange(0, 2000).Draw(r, "minutes")) * time.Minute)
				model := rapid.SampledFrom([]string{"deepseek-flash", "deepseek-v4-pro", "unpriced"}).Draw(r, "model")
				s.Add(dt.Billed([]string{dt.User("go")}, rapid.IntRange(0, 9000).Draw(r, "cached"), 500).On("deepseek-official", model))
			}
			cost += servertest.Get[api.Calls](h, fmt.Sprint("calls?id=s", n)).Totals.Cost
		}
		for _, by := range []string{"day", "session", "workspace", "model", "cause"} {
			spend := servertest.Get[api.Spend](h, "spend?by="+by)
			sum := 0.0
			for _, group := range spend.Groups {
				sum += group.Cost
			}
			if math.Abs(sum-cost) > 1e-12 || math.Abs(spend.Total.Cost-cost) > 1e-12 {
				r.Fatalf("by %s: the groups have %g and the total %g, of %g", by, sum, spend.Total.Cost, cost)
			}
		}
	})
}

func TestDaysAreTheReaders(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	for _, moment := range []string{"2026-01-03T12:00:00Z", "2026-01-05T18:10:00Z", "2026-01-05T18:20:00Z"} {
		s.Clock, _ = time.Parse(time.RFC3339, moment)
		s.Add(dt.Billed([]string{dt.User("go")}, 0, 10))
	}
	want(t, groups(servertest.Get[api.Spend](h, "spend?tz=UTC").Groups), "[2026-01-03:1 2026-01-05:2]")
	want(t, groups(servertest.Get[api.Spend](h, "spend?tz=Asia/Kathmandu").Groups), "[2026-01-03:1 2026-01-05:1 2026-01-06:1]")
	two := servertest.Get[api.Spend](h, "spend?tz=UTC&since=2026-01-04&until=2026-01-05")
	want(t, []any{two.Total.Calls, two.Previous.Calls, groups(two.PreviousDays)}, "[2 1 [2026-01-03:1]]")
}

func TestSevenDaysEndWithToday(t *testing.T) {
	period, err := findings.ParsePeriod("7d", "", "America/New_York", time.Date(2026, 3, 10, 2, 0, 0, 0, time.UTC))
	want(t, []any{period.Since, err}, "[2026-03-03 00:00:00 -0500 EST <nil>]")
}

func TestBadQuestionsAreRefusedByName(t *testing.T) {
	h := servertest.New(t)
	for route, named := range map[string]string{
		"spend?since=yesterday": "since", "spend?until=2026-02-30": "until", "spend?since=0d": "since", "spend?by=week": "by",
		"spend?tz=Mars": "tz", "spend?since=2026-02-02&until=2026-02-01": "before", "findings?since=x": "since", "findings?id=..": "id",
	} {
		if refusal := servertest.Call[api.Reply](h, http.StatusBadRequest, route, ""); !strings.Contains(refusal.Error, named) {
			t.Errorf("%s: %s", route, refusal.Error)
		}
	}
}

func TestAForkPaysOnlyForItself(t *testing.T) {
	h := servertest.New(t)
	history := []string{dt.User("one")}
	h.Session("s").Add(dt.Billed(history, 0, 9000))
	fork := h.Session("fork")
	fork.Add(dt.Billed(append(history, dt.Assistant("ok"), dt.User("two")), 9000, 10))
	if err := fork.Index.SaveMeta(api.Meta{Parent: "s", Title: "Again"}); err != nil {
		t.Fatal(err)
	}
	second := servertest.Get[api.Spend](h, "spend?by=session").Groups[1]
	want(t, []any{second.Key, second.Title, second.Calls, second.Uncached}, "[fork Again 1 10]")
}

func TestDamageIsNamed(t *testing.T) {
	h := servertest.New(t)
	for _, id := range []string{"fine", "torn", "unreadable"} {
		h.Session(id).Chat(2)
	}
	h.Session("torn").Edit(dump.RequestsFile, func(lines []string) []string { return slices.Replace(lines, 1, 2, "{broken") })
	responses := filepath.Join(h.Root, "unreadable", dump.ResponsesFile)
	if err := errors.Join(os.Remove(responses), os.Symlink(responses, responses)); err != nil {
		t.Fatal(err)
	}
	spend := servertest.Get[api.Spend](h, "spend")
	want(t, []any{spend.Total.Calls, spend.Damaged, len(spend.Unread), strings.HasPrefix(spend.Unread[0].String(), "unreadable: ")}, "[3 [torn] 1 true]")
}

func TestTheStoredSummaryIsOnlyACache(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	s.Add(dt.Billed([]string{dt.User("go")}, 0, 1_000_000))
	before := servertest.Get[api.Overview](h, "overview").Sessions[0]
	cost := func() string { return fmt.Sprintf("%.2f", servertest.Get[api.Spend](h, "spend").Total.Cost) }
	want(t, cost(), "0.15")
	after := servertest.Get[api.Overview](h, "overview").Sessions[0]
	want(t, []any{after.Bytes, *after.LastAt}, fmt.Sprint([]any{before.Bytes, *before.LastAt}))

	digest := s.Index.Digest()
	if err := s.Index.SaveDigest(bytes.ReplaceAll(digest, []byte(`"cost":0.15`), []byte(`"cost":9.15`))); err != nil {
		t.Fatal(err)
	}
	want(t, cost(), "9.15") // so it is used
	if err := s.Index.SaveDigest(digest[:len(digest)/2]); err != nil {
		t.Fatal(err)
	}
	want(t, cost(), "0.15")

	s.Add(dt.Billed([]string{dt.User("go")}, 0, 1_000_000))
	want(t, cost(), "0.30")
	table := `{"date":"2026-01-01","currency":"$","models":[{"names":["deepseek-flash"],"offPeak":{"cached":0,"uncached":1,"output":0}}]}`
	servertest.Call[api.Prices](h, http.StatusOK, "prices", table)
	want(t, cost(), "2.00")
}
