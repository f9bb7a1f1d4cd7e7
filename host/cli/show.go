package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type showCommand struct {
	sessionArgument
	Entries entryRanges `arg:"" optional:"" help:"Print the whole text of these messages, such as 4 or 0-9,20." zh:"输出这些消息的全文，如 4 或 0-9,20。"`
	Full    bool        `help:"Print the whole text of every message." zh:"输出每条消息的全文。"`
	Tail    uint        `short:"n" placeholder:"N" help:"Only the last N messages." zh:"只显示最后 N 条消息。"`
}

func (*showCommand) usage() usage {
	return usage{examples: []string{"show latest -n 20", "show 3f2a 12-14", "show latest --full | less"}}
}

func (c *showCommand) Run(a *app) error {
	t, err := a.open(c.Session)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := c.Entries.check(t.Len()); err != nil {
		return err
	}
	indexes := c.Entries.among(t.Len())
	if c.Tail > 0 && c.Tail < uint(len(indexes)) {
		indexes = indexes[uint(len(indexes))-c.Tail:]
	}
	meta := a.library.Meta(t.ID)
	whole := c.Full || c.Entries.spans != nil
	if whole && !a.out.terminal { // what goes to a file or a pipe may be passed on
		defer warnOfSecrets(a, t, text.ExportMasks, func(m *mask.Masker) {
			parallel.For(len(indexes), func(n int) { secrets.MaskEntry(m, t.LoadBody(indexes[n])) })
		})
	}
	if a.json {
		return printEntriesAsJSON(a.out, t, meta, indexes, whole)
	}
	defer a.warnOfDamage(t)
	if c.Entries.spans == nil {
		printHeading(a.out, t, meta)
	}
	if whole {
		var carried api.EntrySet
		if len(indexes) == t.Len() { // in a selection, a repeated message may be the only copy shown
			carried = t.CarriedOver()
		}
		printWhole(a.out, t, indexes, carried)
		return nil
	}
	printSummaries(a.out, t, indexes)
	return nil
}

// printSummaries gives each entry a line. A session may have millions, so the lines are not gathered in a table first.
func printSummaries(p *printer, t *session.Session, indexes []int) {
	headings := strings.Split(p.words(text.EntryHeadings), ", ")
	lastIndex, highestSeq := 0, 0
	kinds := map[api.Kind]bool{}
	for _, i := range indexes {
		entry := t.Entry(i)
		lastIndex = i
		highestSeq = max(highestSeq, entry.Call.Seq)
		kinds[entry.Kind()] = true
	}
	indexWidth := max(uniseg.StringWidth(headings[0]), len(strconv.Itoa(lastIndex)))
	seqWidth := max(uniseg.StringWidth(headings[1]), len(strconv.Itoa(highestSeq)))
	kindWidth := uniseg.StringWidth(headings[2])
	for kind := range kinds {
		kindWidth = max(kindWidth, uniseg.StringWidth(p.kind(kind)))
	}
	row := func(weight style, index, seq, kind, summary string) {
		start := padLeft(index, indexWidth) + "  " + padLeft(seq, seqWidth) + "  " + padRight(kind, kindWidth) + "  "
		if p.width > 0 {
			summary = fit(summary, max(p.width-uniseg.StringWidth(start), leastRoom))
		}
		p.line(weight, strings.TrimRight(start+summary, " "))
	}

	row(bold, headings[0], headings[1], headings[2], headings[3])
	for n, summary := range summariesOf(p, t, indexes) {
		entry := t.Entry(indexes[n])
		if s := t.Segments[entry.Segment]; s.FirstEntry == indexes[n] && s.Index > 0 {
			history := p.words(text.ShowHistory, s.Index+1, p.term(string(s.Cause)), s.FromSeq, s.ToSeq)
			row(plain, "", "", "──", history)
		}
		row(plain, strconv.Itoa(indexes[n]), strconv.Itoa(entry.Call.Seq), p.kind(entry.Kind()), summary)
	}
}

// summariesOf reads a message once, however many histories carry it over.
func summariesOf(p *printer, t *session.Session, indexes []int) []string {
	firstAt := map[*dump.Object]int{}
	sameAs := make([]int, len(indexes))
	for n, i := range indexes {
		sameAs[n] = n
		entry := t.Entry(i)
		if entry.Object == nil || entry.Kind() == api.KindSystem || entry.Kind() == api.KindTools {
			continue // its remarks depend on where it stands
		}
		if first, known := firstAt[entry.Object]; known {
			sameAs[n] = first
		} else {
			firstAt[entry.Object] = n
		}
	}
	summaries := make([]string, len(indexes))
	parallel.For(len(indexes), func(n int) {
		if sameAs[n] == n {
			c := t.Load(indexes[n])
			summaries[n] = strings.Clone(printable.Line(remarks(p, &c.Entry) + summaryOf(p, c))) // lets go of the body
		}
	})
	for n, first := range sameAs {
		summaries[n] = summaries[first]
	}
	return summaries
}

// summaryOf is the start of an entry's text. For an entry without such text, the API has an English description,
// which this translates.
func summaryOf(p *printer, c *session.Content) string {
	switch {
	case p.lang == text.English:
		return string(c.Summary)
	case c.Raw == "":
		return p.lang.T(text.UnreadableSummary)
	case c.Kind == api.KindSystem:
		return p.lang.T(text.SystemSummary, c.Count)
	case c.Kind == api.KindTools:
		return p.lang.T(text.ToolsSummary, c.Count)
	default:
		return c.Opening(p.lang)
	}
}

// printEntriesAsJSON reads the entries in batches, as a session may have millions.
func printEntriesAsJSON(p *printer, t *session.Session, meta api.Meta, indexes []int, whole bool) error {
	const batchEntries = 2000
	type entry struct {
		api.Entry
		Content json.RawMessage `json:"content,omitempty"`
	}
	frame := struct {
		api.Reply
		ID string `json:"id"`
		api.Shape
		Entries []entry `json:"entries"`
	}{api.Success, t.ID, t.Shape(meta), []entry{}}
	return p.jsonWithList(frame, func(yield func(any) bool) {
		for batch := range slices.Chunk(indexes, batchEntries) {
			for _, row := range t.Rows(batch) {
				item := entry{Entry: row}
				if whole {
					item.Content = json.RawMessage(t.JSON(t.Load(row.Index)))
				}
				if !yield(item) {
					return
				}
			}
		}
	})
}

func printHeading(p *printer, t *session.Session, meta api.Meta) {
	p.line(bold, printable.Line(cmp.Or(titleOf(p, meta), p.words(text.ShowNoTitle))))
	p.line(faint, printable.Line(wording.Dotted(t.ID, meta.Workspace, p.lang.T(text.RequestCount, len(t.Calls))))+"\n")
}

// printWhole prints the whole text of entries. Those that a history carries over from the one before are printed
// already, so each run of them gets one line.
func printWhole(p *printer, t *session.Session, indexes []int, carried api.EntrySet) {
	runStart := 0
	for _, i := range indexes {
		switch {
		case !carried.Has(i):
			printEntry(p, t.Load(i))
			runStart = i + 1
		case !carried.Has(i + 1):
			numbers := "#" + strconv.Itoa(i)
			if runStart < i {
				numbers = fmt.Sprintf("#%d–%d", runStart, i)
			}
			p.line(faint, p.words(text.ShowCarried, numbers)+"\n")
		}
	}
}

func printEntry(p *printer, c *session.Content) {
	p.line(bold, printable.Line(p.words(text.ShowEntry, c.Index, p.kind(c.Kind), c.Seq, remarks(p, &c.Entry))))
	p.indented(plain, cmp.Or(c.TextWithSchemas(), summaryOf(p, c)))
	p.line(plain, "")
}
