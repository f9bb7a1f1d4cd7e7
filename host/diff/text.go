package diff

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const (
	mostLinesAligned = 400_000
	mostWordBytes    = 512 << 10 // of changed lines that one Differ compares by word
)

// run is a stretch of a diff, before any of it is folded away.
type run struct {
	op   api.Op
	text string
}

// Text compares two texts by line, and the lines that differ by word. Long runs are folded.
func (d *Differ) Text(before, after string) []api.Span {
	head, old, current, tail := splitEnds(before, after)
	var middle []run
	switch {
	case old == "" || current == "":
		middle = replaced(old, current)
	case strings.Count(old, "\n")+strings.Count(current, "\n") > mostLinesAligned:
		d.Coarse = true
		middle = replaced(old, current)
	default:
		middle = d.lines(old, current)
	}
	return d.fold(between(head, middle, tail))
}

// Cut shows a text that lost its middle as one edit, and counts the characters that went.
func (d *Differ) Cut(before, after string) (spans []api.Span, cut int) {
	head, gone, inserted, tail := splitEnds(before, after)
	return d.fold(between(head, replaced(gone, inserted), tail)), jsonstr.Units(gone)
}

// splitEnds takes the start and the end that two texts share off both.
func splitEnds(before, after string) (head, old, current, tail string) {
	headBytes, tailBytes := commonEnds(before, after)
	oldEnd, currentEnd := len(before)-tailBytes, len(after)-tailBytes
	return before[:headBytes], before[headBytes:oldEnd], after[headBytes:currentEnd], before[oldEnd:]
}

// between puts the runs of a change between the unchanged ends of its text.
func between(head string, middle []run, tail string) []run {
	return tidy(slices.Concat([]run{{api.OpSame, head}}, middle, []run{{api.OpSame, tail}}))
}

func replaced(before, after string) []run {
	return []run{{api.OpRemoved, before}, {api.OpAdded, after}}
}

// lines compares two texts by line. It joins edits that have only a blank line or a bracket between them,
// since such a line matches anywhere.
func (d *Differ) lines(before, after string) []run {
	old, current := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	barelyApart := func(a, b Edit) bool { return b.Start == a.End+1 && len(strings.TrimSpace(old[a.End])) <= 1 }
	var edits []Edit
	for _, edit := range d.Align(old, current) {
		last := len(edits) - 1
		if last >= 0 && barelyApart(edits[last], edit) {
			edits[last].End, edits[last].ReplEnd = edit.End, edit.ReplEnd
		} else {
			edits = append(edits, edit)
		}
	}
	return runsOf(old, current, edits, d.words)
}

// runsOf joins the pieces of two texts into runs, and has refine make the runs of each edit.
func runsOf(before, after []string, edits []Edit, refine func(before, after string) []run) (runs []run) {
	done := 0
	for _, edit := range edits {
		runs = append(runs, run{api.OpSame, strings.Join(before[done:edit.Start], "")})
		removed := strings.Join(before[edit.Start:edit.End], "")
		added := strings.Join(after[edit.ReplStart:edit.ReplEnd], "")
		runs = append(runs, refine(removed, added)...)
		done = edit.End
	}
	return append(runs, run{api.OpSame, strings.Join(before[done:], "")})
}

func (d *Differ) words(before, after string) []run {
	if before == "" || after == "" {
		return replaced(before, after)
	}
	if d.wordBytes+len(before)+len(after) > mostWordBytes {
		d.Coarse = true
		return replaced(before, after)
	}
	d.wordBytes += len(before) + len(after)
	old, current := splitWords(before), splitWords(after)
	runs := tidy(runsOf(old, current, d.Align(old, current), replaced))
	kept := 0
	for _, r := range runs {
		if r.op == api.OpSame {
			kept += len(r.text)
		}
	}
	if 4*kept < min(len(before), len(after)) { // unrelated texts share a few words by chance
		return replaced(before, after)
	}
	return runs
}

// tidy joins neighbouring edits, also across a single space, and puts what was removed before what was added.
func tidy(runs []run) (tidied []run) {
	runs = slices.DeleteFunc(runs, func(r run) bool { return r.text == "" })
	var same, removed, added strings.Builder
	flush := func(op api.Op, text *strings.Builder) {
		if text.Len() > 0 {
			tidied = append(tidied, run{op, text.String()})
			text.Reset()
		}
	}
	for i, r := range runs {
		switch {
		case r.op == api.OpRemoved:
			flush(api.OpSame, &same)
			removed.WriteString(r.text)
		case r.op == api.OpAdded:
			flush(api.OpSame, &same)
			added.WriteString(r.text)
		case r.text == " " && removed.Len()+added.Len() > 0 && i+1 < len(runs) && runs[i+1].op != api.OpSame:
			removed.WriteByte(' ')
			added.WriteByte(' ')
		default:
			flush(api.OpRemoved, &removed)
			flush(api.OpAdded, &added)
			same.WriteString(r.text)
		}
	}
	flush(api.OpSame, &same)
	flush(api.OpRemoved, &removed)
	flush(api.OpAdded, &added)
	return tidied
}
