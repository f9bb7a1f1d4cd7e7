package state

import "github.com/dsh-retake/dsh-retake/shared/api"

// pollsPerSum is how many of the panel's polls pass before the costs of dumps that have grown are summed again.
const pollsPerSum = 8

// panelCosts is the cost of each dump. Summing it visits every one, so it is not done at each poll.
type panelCosts struct {
	Scanned[api.Spend]
	bytes int64 // of all dumps, when it was asked for
	polls int   // since then
}

// followCosts takes each overview that the panel gets.
func (p *Panel) followCosts(overview *api.Overview) {
	c := &p.Costs
	c.polls++
	isFirst := c.Restart == nil
	isDue := c.bytes != overview.Total && c.polls >= pollsPerSum && !c.Running() && !c.Stopped
	if !isFirst && !isDue {
		return
	}
	c.bytes = overview.Total
	c.polls = 0
	scan(p.scope, &c.Scanned, Route("spend", "by", api.BySession), func() { p.Table.setCosts(c.Value) })
}

// Recount is Refresh that also sums the costs anew, as after dumps have been added.
func (p *Panel) Recount() {
	p.Costs.polls = pollsPerSum
	p.Refresh()
}

func (p *Panel) forgetCosts() {
	p.Costs.drop()
	p.Costs = panelCosts{}
}

// Namesakes gives, by id, the dumps among groups whose title alone does not tell them apart.
func (p *Panel) Namesakes(groups []api.SpendGroup) map[string]*DumpRow {
	titles := map[string]int{}
	for _, group := range groups {
		titles[group.Title]++
	}
	ambiguous := map[string]bool{}
	for _, group := range groups {
		ambiguous[group.Key] = group.Title != "" && titles[group.Title] > 1
	}
	rows := map[string]*DumpRow{}
	for _, session := range p.Table.sessions {
		if ambiguous[session.ID] {
			rows[session.ID] = &DumpRow{Session: session, LastCall: LastCallOf(session)}
		}
	}
	return rows
}
