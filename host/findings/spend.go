package findings

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// slot is how finely a summary records the time of spend. In every time zone, a day begins at the start of a slot.
const slot = 15 * time.Minute

// spendKey is what spend can tell apart within a session.
type spendKey struct {
	Slot  int64 // its start, in Unix seconds
	Model string
	Cause string // the cause of a miss, for what that cost extra; else the call's purpose
}

type spendRow struct {
	spendKey
	Totals api.CallTotals
}

// spendRows sums a session's own calls, so a fork never pays for its parent.
func spendRows(accounts *ledger.Ledger) (rows []spendRow) {
	positions := map[spendKey]int{}
	totalsOf := func(call *api.Call, cause string) *api.CallTotals {
		key := spendKey{call.At.Truncate(slot).Unix(), call.Model, cause}
		if _, known := positions[key]; !known {
			positions[key] = len(rows)
			rows = append(rows, spendRow{spendKey: key})
		}
		return &rows[positions[key]].Totals
	}
	for i := range accounts.Accounts {
		call := &accounts.Accounts[i]
		if call.ForwardedTo > 0 {
			continue
		}
		var rest api.CallTotals
		rest.Add(call)
		if cause := ledger.MissCause(call); cause != "" {
			miss := api.CallTotals{Cost: rest.LostCost, Misses: 1, LostTokens: rest.LostTokens, LostCost: rest.LostCost}
			totalsOf(call, api.MissPrefix+cause).Merge(miss)
			rest.Cost -= miss.Cost
			rest.Misses, rest.LostTokens, rest.LostCost = 0, 0, 0
		}
		totalsOf(call, call.Purpose).Merge(rest)
	}
	for i := range accounts.Experiments {
		call := &accounts.Experiments[i]
		totalsOf(call, call.Purpose).AddExperiment(call)
	}
	return rows
}

// ErrBadGrouping reports a grouping that spend does not know.
var ErrBadGrouping = worded.New(text.BadGrouping)

var groupings = map[string]func(s *summary, row *spendRow, day string) string{
	api.ByDay:       func(_ *summary, _ *spendRow, day string) string { return day },
	api.BySession:   func(s *summary, _ *spendRow, _ string) string { return s.ID },
	api.ByWorkspace: func(s *summary, _ *spendRow, _ string) string { return s.Workspace },
	api.ByModel:     func(_ *summary, row *spendRow, _ string) string { return row.Model },
	api.ByCause:     func(_ *summary, row *spendRow, _ string) string { return row.Cause },
}

// tally sums calls by a key.
type tally map[string]*api.CallTotals

func (t tally) add(key string, totals api.CallTotals) {
	if t[key] == nil {
		t[key] = new(api.CallTotals)
	}
	t[key].Merge(totals)
}

// inOrder lists the groups by their keys, with the sum of all.
func (t tally) inOrder() (groups []api.SpendGroup, sum api.CallTotals) {
	groups = make([]api.SpendGroup, 0, len(t))
	for _, key := range slices.Sorted(maps.Keys(t)) {
		groups = append(groups, api.SpendGroup{Key: key, CallTotals: *t[key]})
		sum.Merge(*t[key])
	}
	return groups, sum
}

// Spend sums the calls of a period, by day and by one more thing.
func (f *Finder) Spend(ctx context.Context, period Period, by string, progress Progress) (*api.Spend, error) {
	by = cmp.Or(by, api.ByDay)
	keyOf := groupings[by]
	if keyOf == nil {
		return nil, ErrBadGrouping
	}
	previous := period.previous(time.Now())
	spend := &api.Spend{Reply: api.Success}
	groups, days, previousDays := tally{}, tally{}, tally{}
	err := f.newSummaryLoader().each(ctx, &spend.Coverage, progress, func(s *summary) {
		counted := false
		for i := range s.Rows {
			row := &s.Rows[i]
			at := time.Unix(row.Slot, 0).In(period.Zone)
			if period.holds(at) {
				day := at.Format(time.DateOnly)
				groups.add(keyOf(s, row, day), row.Totals)
				days.add(day, row.Totals)
				counted = true
			} else if previous.holds(at) {
				previousDays.add(at.Format(time.DateOnly), row.Totals)
			}
		}
		if counted || len(s.Rows) == 0 && s.Damaged {
			countIn(&spend.Coverage, s)
		}
	})
	if err != nil {
		return nil, err
	}
	spend.Days, spend.Total = days.inOrder()
	spend.Groups, _ = groups.inOrder()
	if !period.Since.IsZero() {
		spend.Previous = new(api.CallTotals)
		spend.PreviousDays, *spend.Previous = previousDays.inOrder()
	}
	if by != api.ByDay {
		slices.SortStableFunc(spend.Groups, func(a, b api.SpendGroup) int {
			return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(b.Uncached, a.Uncached))
		})
	}
	if by == api.BySession {
		parallel.For(len(spend.Groups), func(i int) {
			spend.Groups[i].Title = f.library.Meta(spend.Groups[i].Key).Title
		})
	}
	return spend, nil
}
