package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type callsCommand struct {
	sessionArgument
	Misses bool `help:"Only the calls that missed the cache or broke its prefix, each with the reason." zh:"只列出缓存未命中或破坏了前缀的调用，并说明原因。"`
}

func (*callsCommand) usage() usage {
	return usage{examples: []string{"calls latest", "calls latest --misses", "calls 3f2a --json | jq .totals"}}
}

func (c *callsCommand) Run(a *app) error {
	t, err := a.open(c.Session)
	if err != nil {
		return err
	}
	defer t.Close()
	accounted := explain.New(a.library).Account(t)
	page := accounted.Page(0, len(accounted.Accounts), len(accounted.Misses))
	if c.Misses {
		isFine := func(call api.Call) bool { return wording.Cause(a.out.lang, &call) == "" }
		page.Calls = slices.DeleteFunc(slices.Clone(page.Calls), isFine)
	}
	defer a.warnOfDamage(t)
	switch {
	case a.json:
		return a.out.json(page)
	case c.Misses:
		printMisses(a.out, accounted, page.Calls)
	default:
		printCalls(a.out, page)
	}
	printTotals(a.out, &accounted.Totals, accounted.Pricing)
	return nil
}

func printCalls(p *printer, page *api.Calls) {
	rows := newTable(p.words(text.CallHeadings))
	for i := range page.Calls {
		call := &page.Calls[i]
		cached, uncached, output, _ := wording.TokenCounts(call)
		at := localTime(call.At, "01-02 15:04:05")
		status := wording.Status(p.lang, call.Status)
		cost := wording.Money(call.Cost, page.Pricing.Currency)
		cause := wording.Cause(p.lang, call)
		tools := wording.ToolCalls(call.Tools...)
		notes := wording.Dotted(cause, wording.Remarks(p.lang, call), string(call.Failure), tools)
		rows.add(strconv.Itoa(call.Seq), strconv.Itoa(call.Turn), at, call.Model, status, wording.Duration(call.Ms),
			cached, uncached, output, cost, notes)
	}
	rows.print(p)
	p.line(plain, "")
}

func printMisses(p *printer, s *explain.Session, calls []api.Call) {
	if len(calls) == 0 {
		p.line(plain, p.lang.T(text.CallsNoMisses)+"\n")
	}
	for i := range calls {
		call := &calls[i]
		name := p.lang.T(text.CallsInTurn, strconv.Itoa(call.Seq), call.Turn)
		p.line(bold, p.words(text.Because, name, wording.Cause(p.lang, call)))
		p.indented(plain, printable.Line(wording.Why(p.lang, call)))
		if call.Cache.Verdict == api.VerdictProvider {
			printOptions(p, s.Explain(call.Index).Options)
		}
		loss := wording.Loss(p.lang, call, s.Pricing.Currency)
		p.indented(plain, wording.Sentences(p.lang, wording.Evidence(p.lang, call), loss))
		p.line(plain, "")
	}
}

func printOptions(p *printer, options []api.OptionChange) {
	if len(options) == 0 {
		return
	}
	changes := make([]string, len(options))
	for i, option := range options {
		before := cmp.Or(option.Before, wording.Unknown)
		after := cmp.Or(option.After, wording.Unknown)
		changes[i] = fmt.Sprintf("%s %s → %s", option.Name, before, after)
	}
	p.indented(plain, printable.Line(p.words(text.Because, text.CacheOptions, strings.Join(changes, ", "))))
}

func printTotals(p *printer, totals *api.CallTotals, pricing api.Pricing) {
	cost := wording.TotalCost(totals, pricing.Currency)
	lost := wording.TotalLoss(p.lang, totals, pricing.Currency)
	p.say(text.CommandTotals, p.lang.T(text.RequestCount, totals.Calls), wording.HitRate(totals), cost, lost)
	if spent := wording.Experiments(p.lang, totals, pricing.Currency); spent != "" {
		p.line(faint, p.words(text.Because, text.AskInCost, spent))
	}
	prices := cmp.Or(pricing.Problem.In(p.lang), p.lang.T(text.PricesOf, pricing.Date))
	p.line(faint, wording.Sentences(p.lang, p.words(text.FullStop, prices), wording.LeftOut(p.lang, totals)))
}
