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
	s := explain.New(a.library).Account(t)
	page := s.Page(0, len(s.Accounts), len(s.Misses))
	if c.Misses {
		page.Calls = slices.DeleteFunc(slices.Clone(page.Calls), func(call api.Call) bool { return wording.Cause(a.out.lang, &call) == "" })
	}
	defer a.warnOfDamage(t)
	switch {
	case a.json:
		return a.out.json(page)
	case c.Misses:
		printMisses(a.out, s, page.Calls)
	default:
		printCalls(a.out, page)
	}
	printTotals(a.out, &s.Totals, s.Pricing)
	return nil
}

func printCalls(p *printer, page *api.Calls) {
	rows := newTable(p.words(text.CallHeadings))
	for i := range page.Calls {
		call := &page.Calls[i]
		cached, uncached, output, _ := wording.TokenCounts(call)
		rows.add(strconv.Itoa(call.Seq), strconv.Itoa(call.Turn), localTime(call.At, "01-02 15:04:05"), call.Model,
			wording.Status(p.lang, call.Status), wording.Duration(call.Ms), cached, uncached, output, wording.Money(call.Cost, page.Pricing.Currency),
			wording.Dotted(wording.Cause(p.lang, call), wording.Remarks(p.lang, call), string(call.Failure), wording.ToolCalls(call.Tools...)))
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
		p.indented(plain, wording.Sentences(p.lang, wording.Evidence(p.lang, call), wording.Loss(p.lang, call, s.Pricing.Currency)))
		p.line(plain, "")
	}
}

func printOptions(p *printer, options []api.OptionChange) {
	if len(options) == 0 {
		return
	}
	changes := make([]string, len(options))
	for i, option := range options {
		changes[i] = fmt.Sprintf("%s %s → %s", option.Name, cmp.Or(option.Before, wording.Unknown), cmp.Or(option.After, wording.Unknown))
	}
	p.indented(plain, printable.Line(p.words(text.Because, text.CacheOptions, strings.Join(changes, ", "))))
}

func printTotals(p *printer, totals *api.CallTotals, pricing api.Pricing) {
	p.say(text.CommandTotals, p.lang.T(text.RequestCount, totals.Calls),
		wording.HitRate(totals), wording.TotalCost(totals, pricing.Currency), wording.TotalLoss(p.lang, totals, pricing.Currency))
	if spent := wording.Experiments(p.lang, totals, pricing.Currency); spent != "" {
		p.line(faint, p.words(text.Because, text.AskInCost, spent))
	}
	prices := cmp.Or(pricing.Problem.In(p.lang), p.lang.T(text.PricesOf, pricing.Date))
	p.line(faint, wording.Sentences(p.lang, p.words(text.FullStop, prices), wording.LeftOut(p.lang, totals)))
}
