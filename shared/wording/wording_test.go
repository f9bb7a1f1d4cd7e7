package wording_test

import (
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

func TestFigures(t *testing.T) {
	for _, test := range [][2]string{
		{wording.Money(nil, "$"), "–"}, {wording.Money(new(0.0), "$"), "$0"}, {wording.Money(new(0.00004), "¥"), "<¥0.0001"},
		{wording.Money(new(0.01234), "$"), "$0.0123"}, {wording.Money(new(12.3), "EUR"), "EUR 12.30"},
		{wording.Duration(new(999.7)), "1.0 s"}, {wording.Duration(new(59_990.0)), "1 min 0 s"}, {wording.Duration(new(7_500_000.0)), "2 h 5 min"},
		{wording.TotalCost(&api.CallTotals{Calls: 2, Unpriced: 1, Uncounted: 1}, "$"), "–"},
		{wording.TotalCost(&api.CallTotals{Calls: 2, Unpriced: 1, Cost: 2}, "$"), "≥ $2.00"},
		{wording.HitRate(&api.CallTotals{}), "–"}, {wording.Percent(0.0002), "<0.1%"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestAProviderThatCountsNoCacheHasNoHitRateAndNoLoss(t *testing.T) {
	var totals api.CallTotals
	for _, test := range []struct {
		cached *int
		want   string
	}{{nil, "– –"}, {new(0), "0.0% $0"}} {
		totals.Add(&api.Call{Tokens: &api.Tokens{Cached: test.cached, Uncached: 10}, Cost: new(1.0)})
		if got := wording.HitRate(&totals) + " " + wording.TotalLoss(text.English, &totals, "$"); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestEveryVerdictIsWordedInBothLanguages(t *testing.T) {
	caches := []*api.Cache{
		nil, {Verdict: api.VerdictFirst}, {Verdict: api.VerdictIntact}, {Verdict: api.VerdictUnknown},
		{Verdict: api.VerdictProvider}, {Verdict: api.VerdictProvider, IdleMs: new(int64(5000)), LostTokens: new(9), LostCost: new(0.5)},
		{Verdict: api.VerdictBroken, Causes: []api.Break{api.BreakRewritten}, Pruned: true, LostTokens: new(1)},
		{Verdict: api.VerdictBroken, Causes: []api.Break{api.BreakModel}, OldModel: "old", AgainstID: "parent"},
	}
	for _, cause := range []api.Break{api.BreakModel, api.BreakSystem, api.BreakTools, api.BreakRewritten, api.BreakCompaction} {
		caches = append(caches, &api.Cache{Verdict: api.VerdictBroken, Causes: []api.Break{cause}, LostTokens: new(0)})
	}
	said := map[string]bool{}
	for _, l := range []text.Lang{text.English, text.Chinese} {
		for _, cache := range caches {
			call := &api.Call{Cache: cache, Tokens: &api.Tokens{Cached: new(1), Uncached: 2}}
			why := wording.Why(l, call)
			if all := why + wording.Cause(l, call) + wording.Loss(l, call, "$") + wording.Evidence(l, call); why == "" || said[why] || strings.Contains(all, "%!") {
				t.Errorf("%+v: %s", cache, all)
			}
			said[why] = true
		}
	}
}

func TestABoundIsNotAnApproximation(t *testing.T) {
	for cost, wanted := range map[float64]string{0.00004: "cost <$0.0001 extra", 0.02: "cost about $0.0200 extra"} {
		if got := wording.Loss(text.English, &api.Call{Cache: &api.Cache{LostTokens: new(200), LostCost: &cost}}, "$"); !strings.Contains(got, wanted) {
			t.Error(got)
		}
	}
}

func TestDamageInAPackHasNoLine(t *testing.T) {
	for want, line := range map[string]int{"f, line 7: torn": 7, "f: torn": 0} {
		got := wording.Damage(text.English, api.Damage{File: "f", Line: line, Reason: api.Verbatim("torn")})
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
