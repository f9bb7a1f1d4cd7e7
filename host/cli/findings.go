package cli

import (
	"time"

	"github.com/dsh-retake/dsh-retake/host/findings"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type periodFlags struct {
	Since string `placeholder:"DATE" help:"From this day on: a date such as 2027-01-31, or 7d for the last seven days." zh:"从这一天起：2027-01-31 这样的日期，或用 7d 表示最近七天。"`
	Until string `placeholder:"DATE" help:"Up to and including this day." zh:"到这一天为止（含当天）。"`
}

func (f periodFlags) period() (findings.Period, error) {
	period, err := findings.ParsePeriod(f.Since, f.Until, "", time.Now())
	if err != nil {
		return period, &exitError{exitUsage, err}
	}
	return period, nil
}

type findingsCommand struct {
	Session string `arg:"" optional:"" help:"An id, a unique start of one, or \"latest\". By default, every session." zh:"会话的 id、id 的唯一前缀，或 latest。默认为所有会话。"`
	periodFlags
	Secrets  bool  `help:"Also say which secrets went to which provider. This reads everything." zh:"同时指出哪些敏感信息发给了哪个提供方。这需要读取全部内容。"`
	FailOver *uint `placeholder:"TOKENS" help:"Exit with 1 if the findings add up to more than this many tokens." zh:"各项发现合计超过这么多 token 时退出码为 1。"`
}

func (*findingsCommand) usage() usage {
	return usage{examples: []string{"findings latest", "findings --since 7d", "findings latest --fail-over 0"}}
}

func (c *findingsCommand) Run(a *app) error {
	found, err := c.find(a)
	if err != nil {
		return err
	}
	if a.json {
		err = a.out.json(found)
	} else {
		printFindings(a.out, found)
	}
	a.warnOfGaps(&found.Coverage)
	if err != nil || c.FailOver == nil {
		return err
	}
	return c.checkLimit(found)
}

func (c *findingsCommand) find(a *app) (*api.Findings, error) {
	period, err := c.period()
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	progress := a.progress(text.WorkReading)
	defer progress.clear()
	finder := findings.New(a.library)
	scope := findings.Scope{Period: period}
	var id string
	var found *api.Findings
	if c.Session == "" {
		a.warnOfConfig()
		found, err = finder.Across(ctx, scope, progress.set)
	} else {
		id, err = a.find(c.Session)
		if err != nil {
			return nil, err
		}
		found, err = finder.InSession(id, "")
	}
	if err == nil && c.Secrets {
		err = finder.AddSecrets(ctx, found, id, scope, progress.set)
	}
	return found, err
}

// checkLimit applies --fail-over. It also fails if a session was unreadable or damaged, or if there was none.
func (c *findingsCommand) checkLimit(found *api.Findings) error {
	tokens := 0
	for _, finding := range found.Findings {
		tokens += finding.Tokens
	}
	switch {
	case uint(tokens) > *c.FailOver:
		return fail(exitFinding, text.GateOver, text.Number(tokens), *c.FailOver)
	case len(found.Unread)+len(found.Damaged) > 0:
		return fail(exitFinding, text.GateUnchecked)
	case found.Sessions == 0:
		return fail(exitNotFound, text.GateEmpty)
	default:
		return nil
	}
}

func printFindings(p *printer, found *api.Findings) {
	if len(found.Findings) == 0 {
		p.line(plain, p.lang.T(text.FindNone))
	}
	for _, finding := range found.Findings {
		heading := p.term(finding.Kind)
		if finding.Tokens > 0 {
			heading += " · " + p.lang.T(text.CallsTokenCount, finding.Tokens)
		}
		printChange(p, heading, finding.Words)
		p.indented(plain, printable.Line(wording.Finding(p.lang, &finding, found.Pricing.Currency)))
		p.indented(faint, p.words(text.SeeCall, finding.Evidence.Seq, finding.Evidence.ID))
		p.line(plain, "")
	}
}

func (a *app) warnOfGaps(coverage *api.Coverage) {
	for _, gap := range wording.Gaps(a.err.lang, coverage) {
		a.warn(gap)
	}
}
