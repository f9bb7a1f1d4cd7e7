package cli

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/findings"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type spendCommand struct {
	periodFlags
	By string `default:"day" enum:"day,session,workspace,model,cause" help:"What to group by: ${enum}." zh:"分组方式：day、session、workspace、model 或 cause。"`
}

func (*spendCommand) usage() usage {
	return usage{examples: []string{"spend --since 7d", "spend --since 30d --by session", "spend --by cause --json"}}
}

func (c *spendCommand) Run(a *app) error {
	period, err := c.period()
	if err != nil {
		return err
	}
	a.warnOfConfig()
	ctx, stop := interruptible()
	defer stop()
	progress := a.progress(text.WorkReading)
	spend, err := findings.New(a.library).Spend(ctx, period, c.By, progress.set)
	progress.clear()
	if err != nil {
		return err
	}
	defer a.warnOfGaps(&spend.Coverage)
	if a.json {
		return a.out.json(spend)
	}
	c.print(a.out, spend)
	return nil
}

func (c *spendCommand) print(p *printer, spend *api.Spend) {
	currency := spend.Pricing.Currency
	rows := newTable(p.words(text.SpendHeadings, strings.ToUpper(p.term(c.By))))
	for i := range spend.Groups {
		group := &spend.Groups[i]
		name := wording.Dotted(cmp.Or(group.Key, wording.Unknown), group.Title)
		if c.By == api.ByCause {
			name = wording.SpendCause(p.lang, group.Key)
		}
		cost := wording.TotalCost(&group.CallTotals, currency)
		lost := wording.TotalLoss(p.lang, &group.CallTotals, currency)
		rows.add(cost, lost, text.Number(group.Calls),
			text.Number(group.Cached), text.Number(group.Uncached), text.Number(group.Output), name)
	}
	if len(spend.Groups) > 0 {
		rows.print(p)
		p.line(plain, "")
	}
	printTotals(p, &spend.Total, spend.Pricing)
	if spend.Previous != nil && spend.Previous.Calls > 0 {
		p.say(text.PeriodBefore, wording.TotalCost(spend.Previous, currency))
	}
}
