package cli

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type diffCommand struct {
	sessionArgument
	Calls       []int  `arg:"" optional:"" name:"call" help:"Two calls; or one, to compare with the conversation call before it. By default, the last conversation call." zh:"两次调用；只给一次时，与它之前的对话调用比较。默认为最后一次对话调用。"`
	Against     string `placeholder:"SESSION" help:"Take the earlier call from this session; without two calls, its last conversation call." zh:"较早的那次调用取自这个会话；未给出两次调用时，取它的最后一次对话调用。"`
	Unfold      bool   `help:"Keep the unchanged text of a changed part, and list every added message." zh:"保留有变更的部分中未变的文字，并列出每条新增的消息。"`
	Wire        bool   `help:"Compare the HTTP bodies, and not the requests as DSH built them." zh:"比较 HTTP 请求体，而不是 DSH 构建的请求。"`
	IgnoreClock bool   `help:"Leave out the time that DSH injects, and the HTTP bodies, to compare two runs of one job." zh:"忽略 DSH 注入的时间和 HTTP 请求体，以便比较同一任务的两次运行。"`
	ExitCode    bool   `help:"Exit with 1 if the requests differ." zh:"请求不同时退出码为 1。"`
}

func (*diffCommand) usage() usage {
	return usage{text.AboutDiff, []string{
		"diff latest", "diff latest 17", "diff latest 3 17", "diff 3f2a --against 91bc",
	}}
}

func (c *diffCommand) Run(a *app) error {
	var fromSeq, toSeq *int
	switch len(c.Calls) {
	case 0:
	case 1:
		toSeq = &c.Calls[0]
	case 2:
		fromSeq, toSeq = &c.Calls[0], &c.Calls[1]
	default:
		return fail(exitUsage, text.DiffTooMany)
	}
	later, err := a.open(c.Session)
	if err != nil {
		return err
	}
	defer later.Close()
	to, err := requestIn(later, toSeq)
	if err != nil {
		return err
	}
	fromID := later.ID
	if c.Against != "" {
		fromID, err = a.find(c.Against)
	} else if fromSeq == nil {
		var baseline api.CallRef
		baseline, err = explain.New(a.library).Baseline(to)
		fromID, fromSeq = baseline.ID, &baseline.Seq
	}
	if err != nil {
		return err
	}
	earlier, err := a.library.Open(fromID)
	if err != nil {
		return err
	}
	defer earlier.Close()
	from, err := requestIn(earlier, fromSeq)
	if err != nil {
		return err
	}
	compare := explain.Diff
	if c.IgnoreClock {
		compare = explain.DiffWithoutClock
	}
	changes := compare(from, to, c.Unfold)
	if c.Wire && changes.Bodies == nil {
		_, fromErr := from.HTTP()
		_, toErr := to.HTTP()
		return &exitError{exitNotFound, cmp.Or(toErr, fromErr)}
	}
	differs := !changes.Same
	if c.Wire {
		differs = len(changes.Bodies.Changes) > 0
	}
	if a.json {
		err = a.out.json(changes)
	} else {
		printDiff(a.out, changes, c.Wire)
	}
	if a.warnOfDamage(later); err == nil && c.ExitCode && differs {
		return errFinding
	}
	return err
}

func printDiff(p *printer, d *api.Diff, bodies bool) {
	p.line(red, "--- "+p.words(text.DiffSide, d.From.ID, d.From.Seq))
	p.line(green, "+++ "+p.words(text.DiffSide, d.To.ID, d.To.Seq))
	switch {
	case bodies:
		printBodies(p, d.Bodies)
	case d.Same:
		p.line(plain, wording.Sameness(p.lang, d))
	case d.SameForm():
		p.line(yellow, p.lang.T(text.WireOnlyBodies))
		printBodies(p, d.Bodies)
	default:
		printForms(p, d)
	}
}

func printBodies(p *printer, d *api.WireDiff) {
	if d.Partial {
		p.line(yellow, p.lang.T(text.WirePartial))
	} else if len(d.Changes) == 0 {
		p.line(plain, p.lang.T(text.WireSameBytes))
	}
	for _, change := range d.Changes {
		heading := p.words(text.DiffOfField, change.Path, p.term(string(change.Use)), p.term(string(change.Op)))
		printChange(p, heading, change.Spans)
	}
	if d.Unlisted > 0 {
		p.line(yellow, p.lang.T(text.WireUnlisted, d.Unlisted))
	}
	if d.Coarse {
		p.line(yellow, p.lang.T(text.DiffCoarse))
	}
}

func printForms(p *printer, d *api.Diff) {
	for _, option := range d.Options {
		printChange(p, p.words(text.DiffOfOption, option.Name), []api.Span{{Op: api.OpRemoved, Text: option.Before}, {Op: api.OpAdded, Text: option.After}})
	}
	if len(d.System) > 0 {
		printChange(p, p.words(text.DiffOfSystem), d.System)
	}
	for _, tool := range d.Tools {
		printChange(p, p.words(text.DiffOfTool, tool.Name, p.term(string(tool.Op))), tool.Spans)
	}
	for _, change := range d.Messages {
		if change.Count > 0 {
			p.line(faint, p.lang.T(runPhrases[change.Op], change.Count))
			continue
		}
		number := cmp.Or(change.After, change.Before)
		heading := p.words(text.DiffOfPart, number, p.kind(change.Kind), p.term(string(change.Op)))
		printChange(p, heading+" "+remarks(p, &api.Entry{Damage: change.Damage}), change.Spans)
	}
	if d.Unlisted > 0 {
		p.line(yellow, p.lang.T(text.DiffUnlisted, d.Unlisted))
	}
	if d.Coarse {
		p.line(yellow, p.lang.T(text.DiffCoarse))
	}
	if d.Damage.Exists() {
		p.line(yellow, p.lang.T(text.NoteDamaged, d.Damage.In(p.lang)))
	}
}

var runPhrases = map[api.Op]text.Phrase{api.OpSame: text.DiffSameRun, api.OpAdded: text.DiffAddedRun, api.OpRemoved: text.DiffRemovedRun}

func printChange(p *printer, heading string, spans []api.Span) {
	if p.line(bold, printable.Line(heading)); len(spans) == 0 {
		return
	}
	p.print(plain, "  ")
	for _, span := range spans {
		words := strings.ReplaceAll(string(span.Text), "\n", "\n  ")
		switch {
		case span.Skipped > 0 && words == "":
			p.print(faint, "[… "+p.lang.T(text.DiffSkipped, span.Skipped)+" …]")
		case words == "":
		case span.Op == api.OpAdded:
			p.print(green, "{+"+words+"+}")
		case span.Op == api.OpRemoved:
			p.print(red, "[-"+words+"-]")
		default:
			p.print(plain, words)
		}
	}
	p.line(plain, "")
}
