package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// Spend across sessions, in the panel. static/css/views/spend.css styles it.

func (p *dumpPanel) spendButton(l text.Lang) *ui.Node {
	show := func() {
		p.showsSpend = true
		if p.Costs.Running() { // or both would read every session
			p.Costs.Stop()
		}
		p.spend.Show()
		p.scope.Focus(p.scope.ID("spend-back"))
	}
	return button(l.T(text.Spend), show, icon(iconSpend), ui.Set("id", p.scope.ID("spend")))
}

func (p *dumpPanel) shutSpend() {
	if p.showsSpend {
		p.showsSpend = false
		p.spend.Hide()
		if p.Costs.Stopped {
			p.Costs.Restart()
		}
		p.scope.Focus(p.scope.ID("spend"))
	}
}

func coverageNotices(l text.Lang, coverage *api.Coverage) *ui.Node {
	problem := coverage.Pricing.Problem
	notices := ui.Fragment(problemNotice(toneWarn, l.T(text.PricesUnusable), problem))
	for _, gap := range wording.Gaps(l, coverage) {
		notices.With(notice(toneWarn, gap, ""))
	}
	return notices
}

func (p *dumpPanel) spendView(l text.Lang) *ui.Node {
	s := p.spend
	var periods []string
	for _, days := range state.SpendPeriods {
		periods = append(periods, l.T(text.SpendDays, days))
	}
	setPeriod := func(i int) { s.SetPeriod(state.SpendPeriods[i]) }
	root := ui.Div("rt-panel-content rt-spend", ui.Div("rt-panel-bar",
		button(l.T(text.PanelBack), p.shutSpend, icon(iconBack), ui.Set("id", p.scope.ID("spend-back"))),
		ui.Span("rt-spacer"),
		choice(l.T(text.SpendPeriod), periods, slices.Index(state.SpendPeriods, s.Days), setPeriod)))
	spend := s.Period.Value
	if spend == nil {
		return root.With(scanOrSpinner(l, &s.Period.Scan))
	}
	root.With(coverageNotices(l, &spend.Coverage))
	if len(spend.Days)+len(spend.PreviousDays) == 0 {
		return root.With(placeholder(l.T(text.SpendNone), l.T(text.SpendNoneHint)))
	}
	return root.With(spendFigures(l, s), spendChart(l, s),
		ui.Div("rt-spend-lists", p.spendGroups(l), p.spendFindings(l)), explainDialog(l, s.Dialog))
}

// spentText words a cost. Unlike wording.TotalCost, it shows a sum without calls as a figure and not as unknown.
func spentText(totals *api.CallTotals, currency string) string {
	if totals.Calls+totals.Experiments.Calls == 0 || totals.Calls == 0 && totals.Cost > 0 {
		return wording.Money(&totals.Cost, currency)
	}
	return wording.TotalCost(totals, currency)
}

func spendFigures(l text.Lang, s *state.Spend) *ui.Node {
	spend := s.Period.Value
	now, before, currency := &spend.Total, spend.Previous, spend.Pricing.Currency
	change := wording.Unknown
	if before.Cost > 0 && now.Unpriced+before.Unpriced == 0 { // two lower bounds do not tell a change
		change = fmt.Sprintf("%+.0f%%", 100*(now.Cost/before.Cost-1))
	}
	figures := ui.El("dl", "rt-x-figures",
		figure(l.T(text.CallsCost), spentText(now, currency), l.T(text.PricesOf, spend.Pricing.Date)),
		figure(l.T(text.SpendBefore, s.Days), spentText(before, currency), wording.LeftOut(l, before)),
		figure(l.T(text.SpendChange), change, ""),
		figure(l.T(text.TabCalls), text.Number(now.Calls), l.T(text.PanelSessions, spend.Sessions)),
		ui.If(now.Experiments.Calls > 0, figure(l.T(text.AskInCost), wording.Experiments(l, now, currency), "")),
		figure(l.T(text.CallsHitRate), wording.HitRate(now), ""),
		figure(l.T(text.CallsLost), wording.TotalLoss(l, now, currency), ""))
	return ui.Div("rt-calls-totals", figures, ui.Span("rt-calls-gaps", ui.Text(wording.LeftOut(l, now))))
}

func (p *dumpPanel) spendGroups(l text.Lang) *ui.Node {
	s := p.spend
	names := []string{l.T(text.PanelSession), l.T(text.SpendFolder), l.T(text.CallsModel), l.T(text.SpendCause)}
	regroup := func(i int) { s.Regroup(state.SpendGroupings[i], s.Day) }
	days := []option{{"", l.T(text.SpendAllDays)}}
	for _, day := range slices.Backward(s.Period.Value.Days) {
		days = append(days, option{day.Key, day.Key})
	}
	column := ui.Div("rt-spend-column", ui.Div("rt-panel-bar",
		choice(l.T(text.SpendGroupBy), names, slices.Index(state.SpendGroupings, s.By), regroup), ui.Span("rt-spacer"),
		dropdown(l.T(text.SpendDay), days, s.Day, func(day string) { s.Regroup(s.By, day) })))
	spend := s.Groups.Value
	if spend == nil {
		return column.With(scanOrSpinner(l, &s.Groups.Scan))
	}
	shown := spend.Groups[:min(len(spend.Groups), s.Listed)]
	list := ui.Div("rt-spend-box", ui.If(len(shown) == 0, placeholder(l.T(text.SpendNone), "")))
	namesakes := p.Namesakes(shown)
	for i := range shown {
		list.With(spendGroup(l, s, &shown[i], namesakes[shown[i].Key]))
	}
	return column.With(list.With(moreButton(l, len(spend.Groups)-len(shown), s.ListMore)))
}

func groupName(l text.Lang, by string, group *api.SpendGroup) string {
	if by == api.ByCause {
		return wording.SpendCause(l, group.Key)
	}
	return cmp.Or(group.Title, group.Key, l.T(text.SpendUnnamed))
}

func spendGroup(l text.Lang, s *state.Spend, group *api.SpendGroup, namesake *state.DumpRow) *ui.Node {
	spend, name, isChosen := s.Groups.Value, groupName(l, s.By, group), s.Chosen == group
	toggle := func() { s.Choose(group) }
	if isChosen || group.Key == "" { // findings cannot be narrowed to what has no name
		toggle = func() { s.Choose(nil) }
	}
	count := l.T(text.FindCalls, group.Calls+group.Experiments.Calls)
	if group.Calls == 0 && group.Misses > 0 { // a cause of misses, whose calls count under their purpose
		count = l.T(text.FindTimes, group.Misses)
	}
	var meter, where *ui.Node
	if namesake != nil {
		folder := folderName(namesake.Workspace)
		at := dateAndTime(namesake.LastCall)
		where = ui.Span("rt-hint rt-spend-where", ui.Set("title", wording.Dotted(namesake.Workspace, at)),
			ui.Text(wording.Dotted(folder, at)))
	}
	if spend.Total.Cost > 0 {
		meter = ui.Span("rt-x-meter rt-info", ui.Span("", percentWidth(group.Cost/spend.Total.Cost)))
	}
	return bareButton("rt-x-line", ui.Set("key", group.Key),
		ui.Set("aria-pressed", isChosen), ui.Set("title", name), ui.OnClick(toggle),
		ui.Span("rt-summary", verbatim(name), where), ui.Span("rt-size", ui.Text(count)), meter,
		ui.Span("rt-spend-cost", ui.Set("title", wording.LeftOut(l, &group.CallTotals)),
			ui.Text(spentText(&group.CallTotals, spend.Pricing.Currency))))
}

func (p *dumpPanel) spendFindings(l text.Lang) *ui.Node {
	const shownFolded = 10
	s, title := p.spend, l.T(text.WasteTitle)
	if s.Chosen != nil {
		title = wording.Dotted(title, groupName(l, s.By, s.Chosen))
	}
	var view *ui.Node
	if s.Chosen != nil && s.By == api.BySession {
		open := func() { p.openViewer(s.Chosen.Key) }
		view = button(l.T(text.PanelView), open, ui.Set("id", p.scope.ID("spend-view")))
	}
	column := ui.El("section", "rt-spend-column", ui.Set("aria-label", l.T(text.WasteTitle)),
		ui.Div("rt-panel-bar", ui.El("h3", "rt-spacer", verbatim(title)), view,
			secretsButton(l, p.scope, s.CheckSecrets)),
		secretCheck(l, &s.Secrets, s.Dialog.OpenEvidence))
	switch found := s.Findings.Value; {
	case s.Groups.Value == nil:
		return column
	case found == nil:
		return column.With(scanOrSpinner(l, &s.Findings.Scan))
	case len(found.Findings) == 0:
		none := ui.Div("rt-placeholder", ui.Set("role", "status"), ui.Text(l.T(text.FindNone)))
		return column.With(ui.Div("rt-spend-box", none))
	default:
		list := findingsList(l, found, shownFolded, &s.Unfolded, s.Dialog.OpenEvidence)
		return column.With(ui.Div("rt-spend-box", list))
	}
}
