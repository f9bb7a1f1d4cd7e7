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
	fromSeq, toSeq, err := c.seqs()
	if err != nil {
		return err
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
	fromID, fromSeq, err := c.earlierCall(a, to, fromSeq)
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
	changes, err := c.compare(from, to)
	if err != nil {
		return err
	}
	if a.json {
		err = a.out.json(changes)
	} else {
		printDiff(a.out, changes, c.Wire)
	}
	a.warnOfDamage(later)
	if err == nil && c.ExitCode && c.differs(changes) {
		return errFinding
	}
	return err
}

// seqs gives the two calls of the command line. One that is left to its default is nil.
func (c *diffCommand) seqs() (from, to *int, err error) {
	switch len(c.Calls) {
	case 0:
		return nil, nil, nil
	case 1:
		return nil, &c.Calls[0], nil
	case 2:
		return &c.Calls[0], &c.Calls[1], nil
	default:
		return nil, nil, fail(exitUsage, text.DiffTooMany)
	}
}

// earlierCall names the call to compare with. A nil seq means the session's last conversation call.
func (c *diffCommand) earlierCall(a *app, to *explain.Request, givenSeq *int) (id string, seq *int, err error) {
	switch {
	case c.Against != "":
		id, err = a.find(c.Against)
		return id, givenSeq, err
	case givenSeq != nil:
		return to.Ref().ID, givenSeq, nil
	default:
		baseline, err := explain.New(a.library).Baseline(to)
		return baseline.ID, &baseline.Seq, err
	}
}

func (c *diffCommand) compare(from, to *explain.Request) (*api.Diff, error) {
	diff := explain.Diff
	if c.IgnoreClock {
		diff = explain.DiffWithoutClock
	}
	changes := diff(from, to, c.Unfold)
	if c.Wire && changes.Bodies == nil {
		_, fromErr := from.HTTP()
		_, toErr := to.HTTP()
		return nil, &exitError{exitNotFound, cmp.Or(toErr, fromErr)}
	}
	return changes, nil
}

func (c *diffCommand) differs(changes *api.Diff) bool {
	if c.Wire {
		return len(changes.Bodies.Changes) > 0
	}
	return !changes.Same
}

func printDiff(p *printer, d *api.Diff, bodies bool) {
	p.line(red, "--- "+p.words(text.DiffSide, d.From.ID, d.From.Seq))
	p.line(green, "+++ "+p.words(text.DiffSide, d.To.ID, d.To.Seq))
	switch {
	case bodies:
		printBodyChanges(p, d.Bodies)
	case d.Same:
		p.line(plain, wording.Sameness(p.lang, d))
	case d.SameForm():
		p.line(yellow, p.lang.T(text.WireOnlyBodies))
		printBodyChanges(p, d.Bodies)
	default:
		printRequestChanges(p, d)
	}
}

func printBodyChanges(p *printer, d *api.WireDiff) {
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

func printRequestChanges(p *printer, d *api.Diff) {
	for _, option := range d.Options {
		spans := []api.Span{{Op: api.OpRemoved, Text: option.Before}, {Op: api.OpAdded, Text: option.After}}
		printChange(p, p.words(text.DiffOfOption, option.Name), spans)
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
		printChange(p, heading+" "+damageRemark(p, change.Damage), change.Spans)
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

// runPhrases sum up several messages in a row, which are not listed one by one.
var runPhrases = map[api.Op]text.Phrase{
	api.OpSame:    text.DiffSameRun,
	api.OpAdded:   text.DiffAddedRun,
	api.OpRemoved: text.DiffRemovedRun,
}

func printChange(p *printer, heading string, spans []api.Span) {
	p.line(bold, printable.Line(heading))
	if len(spans) == 0 {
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
