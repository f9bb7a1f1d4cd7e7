package state

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// The choices of the view of spend.
var (
	SpendPeriods   = []int{7, 30, 90} // in days
	SpendGroupings = []string{api.BySession, api.ByWorkspace, api.ByModel, api.ByCause}
)

const groupsPerPage = 50

// Spend is what all sessions cost in a period, and the way from there to the findings and their calls.
type Spend struct {
	Days    int // in the period, of which today is the last
	By      string
	Day     string          // the date that the groups and findings are narrowed to; "" for all
	Chosen  *api.SpendGroup // the group that the findings are narrowed to
	Listed  int             // how many groups are drawn
	Hovered int             // the bar under the pointer; -1 for none

	Period   Scanned[api.Spend]
	Bars     []SpendBar
	Groups   Scanned[api.Spend] // of Day or of the period
	Findings Scanned[api.Findings]
	Unfolded bool // all findings are listed
	Secrets  SecretCheck
	Dialog   *Explanation

	scope   *loop.Scope
	zone    string
	today   time.Time
	opening task
}

// SpendBar is a day, and the day in the same place of the period before.
type SpendBar struct{ Now, Before api.SpendGroup }

// NewSpend returns a view that loads once it is shown.
func NewSpend(scope *loop.Scope) *Spend {
	dialog := NewExplanation(scope, "")
	return &Spend{Days: SpendPeriods[0], By: SpendGroupings[0], Hovered: -1, Dialog: dialog, scope: scope}
}

// Show loads the period that ends on the reader's today.
func (s *Spend) Show() {
	s.opening.set(s.scope.Call("calendar", nil, func(result string, _ error) {
		var calendar struct {
			Zone             string
			Year, Month, Day int
		}
		_ = json.Unmarshal([]byte(result), &calendar) // it is the page's own, and cannot fail
		s.zone = calendar.Zone
		s.today = time.Date(calendar.Year, time.Month(calendar.Month), calendar.Day, 0, 0, 0, 0, time.UTC)
		s.SetPeriod(s.Days)
	}))
}

// Hide stops all work, and forgets all but the period and the grouping.
func (s *Spend) Hide() {
	s.opening.stop()
	s.Period.drop()
	s.forgetGroups()
	s.Dialog.Close()
}

func (s *Spend) forgetGroups() {
	s.Groups.drop()
	s.Findings.drop()
	s.Secrets.Close()
	s.Chosen = nil
	s.Listed = groupsPerPage
}

func (s *Spend) daysAgo(days int) string { return s.today.AddDate(0, 0, -days).Format(time.DateOnly) }

// route asks about Day, or without one about the period.
func (s *Spend) route(name string, query ...any) string {
	period := []any{"since", cmp.Or(s.Day, s.daysAgo(s.Days-1)), "until", cmp.Or(s.Day, s.daysAgo(0)), "tz", s.zone}
	return Route(name, append(period, query...)...)
}

// SetPeriod shows the last so many days.
func (s *Spend) SetPeriod(days int) {
	s.Days = days
	s.Day = ""
	s.Hovered = -1
	s.Period.drop()
	s.forgetGroups()
	scan(s.scope, &s.Period, s.route("spend", "by", s.By), func() {
		s.layOutBars()
		s.Groups.Value = s.Period.Value
		s.Choose(nil)
	})
}

func (s *Spend) layOutBars() {
	days := slices.Concat(s.Period.Value.Days, s.Period.Value.PreviousDays)
	dayOf := func(ago int) api.SpendGroup {
		date := s.daysAgo(ago)
		if at := slices.IndexFunc(days, func(day api.SpendGroup) bool { return day.Key == date }); at >= 0 {
			return days[at]
		}
		return api.SpendGroup{Key: date}
	}
	s.Bars = nil
	for ago := s.Days - 1; ago >= 0; ago-- {
		s.Bars = append(s.Bars, SpendBar{dayOf(ago), dayOf(ago + s.Days)})
	}
}

// Regroup lists the groups of a day, or with "" those of the period.
func (s *Spend) Regroup(by, day string) {
	s.By = by
	s.Day = day
	s.forgetGroups()
	scan(s.scope, &s.Groups, s.route("spend", "by", by), func() { s.Choose(nil) })
}

// ListMore draws another page of groups.
func (s *Spend) ListMore() { s.Listed += groupsPerPage }

// Choose shows the findings of a group, or with nil those of all.
func (s *Spend) Choose(group *api.SpendGroup) {
	s.Chosen = group
	s.Unfolded = false
	s.Secrets.Close()
	s.Findings.drop()
	scan(s.scope, &s.Findings, s.findingsRoute(), func() {
		if group != nil && s.By == api.ByCause {
			found := s.Findings.Value
			found.Findings = slices.DeleteFunc(found.Findings, func(w api.Waste) bool { return !partOf(&w, group.Key) })
		}
	})
}

func (s *Spend) findingsRoute() string {
	switch {
	case s.Chosen == nil || s.By == api.ByCause:
		return s.route("findings")
	case s.By == api.BySession:
		return findingsRoute(s.Chosen.Key, nil)
	default:
		return s.route("findings", s.By, s.Chosen.Key)
	}
}

// partOf reports whether a finding's cost is counted under a key of spend by cause.
func partOf(found *api.Waste, key string) bool {
	cause, isMiss := strings.CutPrefix(key, api.MissPrefix)
	switch {
	case found.Kind == api.FindCacheMiss:
		return isMiss && cause == string(found.Subject)
	case found.Form == api.FormReplaced:
		return isMiss && (cause == string(api.BreakSystem) || cause == string(api.BreakRewritten))
	default:
		return found.Tokens > 0 && key == api.PurposeChat
	}
}
