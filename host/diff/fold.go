package diff

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const (
	contextBytes  = 160      // of unchanged text beside an edit
	editBytes     = 2 << 10  // at each end of a long edit
	unfoldedBytes = 32 << 10 // at each end of any run, when unfolded
	spanBytes     = 48       // what a span counts for beside its text, which bounds their number
)

// Whole shows the ends of a text that was added or removed as a whole.
func (d *Differ) Whole(op api.Op, text string) []api.Span {
	if text == "" {
		return nil
	}
	if d.Unfolded {
		return d.fold([]run{{op, text}})
	}
	return d.count(foldRun(run{op, text}, 2*contextBytes, contextBytes))
}

// count adds spans to what the Differ has shown, and returns them.
func (d *Differ) count(spans []api.Span) []api.Span {
	for _, span := range spans {
		d.shown += len(span.Text) + spanBytes
	}
	return spans
}

// fold leaves out the middle of long runs, and all that is past the Differ's bound.
func (d *Differ) fold(runs []run) (spans []api.Span) {
	for i, r := range runs {
		if d.Full() {
			d.Coarse = true
			skipped := 0
			for _, rest := range runs[i:] {
				skipped += jsonstr.Units(rest.text)
			}
			return append(spans, api.Span{Op: api.OpChanged, Skipped: skipped})
		}
		head, tail := editBytes, editBytes
		if d.Unfolded {
			head, tail = unfoldedBytes, unfoldedBytes
		} else if r.op == api.OpSame {
			head, tail = contextAround(i, len(runs))
		}
		spans = append(spans, d.count(foldRun(r, head, tail))...)
	}
	return spans
}

// contextAround is how much to show at each end of an unchanged run: nothing at an end that touches no edit.
func contextAround(run, runs int) (head, tail int) {
	if run > 0 {
		head = contextBytes
	}
	if run < runs-1 {
		tail = contextBytes
	}
	return head, tail
}

// foldRun keeps about head and tail bytes at the ends of a run, in whole lines or words where it has some.
func foldRun(r run, head, tail int) (spans []api.Span) {
	if len(r.text) <= head+tail+contextBytes {
		return []api.Span{{Op: r.op, Text: jsonstr.String(r.text)}}
	}
	start, end := jsonstr.Cut(r.text, head), r.text[len(r.text)-tail:]
	for end != "" && !utf8.RuneStart(end[0]) {
		end = end[1:]
	}
	start = start[:cmp.Or(strings.LastIndexByte(start, '\n')+1, strings.LastIndexByte(start, ' ')+1, len(start))]
	end = end[cmp.Or(strings.IndexByte(end, '\n')+1, strings.IndexByte(end, ' ')+1):]
	if start != "" {
		spans = append(spans, api.Span{Op: r.op, Text: jsonstr.String(start)})
	}
	spans = append(spans, api.Span{Op: r.op, Skipped: jsonstr.Units(r.text[len(start) : len(r.text)-len(end)])})
	if end != "" {
		spans = append(spans, api.Span{Op: r.op, Text: jsonstr.String(end)})
	}
	return spans
}

// Full reports whether the Differ has shown as much as one reply may.
func (d *Differ) Full() bool { return d.shown > mostShown }
