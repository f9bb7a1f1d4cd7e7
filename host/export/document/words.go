package document

import (
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// This file has the only ways to masked text that do not pass the masker: the program's own phrases, and parts of
// what is masked already.

func unchanged(s string) mask.Text { return (*mask.Masker)(nil).Mask(s) }

// Say words a phrase about numbers.
func (s *Source) Say(phrase text.Phrase, numbers ...int) mask.Text {
	args := make([]any, len(numbers))
	for i, number := range numbers {
		args[i] = number
	}
	return unchanged(s.Lang.T(phrase, args...))
}

// Quote words a phrase about a text of the session's.
func (s *Source) Quote(phrase text.Phrase, quoted string) mask.Text {
	return unchanged(s.Lang.T(phrase, s.Masker.Mask(quoted).String()))
}

// SayIDs is Say for numbers that a reader may search the file for. They are not grouped by thousands.
func (s *Source) SayIDs(phrase text.Phrase, numbers ...int) mask.Text {
	args := make([]any, len(numbers))
	for i, number := range numbers {
		args[i] = strconv.Itoa(number)
	}
	return unchanged(s.Lang.T(phrase, args...))
}

// CallRange names the calls from one seq to another.
func (s *Source) CallRange(from, to int) mask.Text {
	if from == to {
		return s.SayIDs(text.HeadCall, from)
	}
	return s.SayIDs(text.HeadCalls, from, to)
}

var rewrites = map[api.Cause]text.Phrase{
	api.CauseCompaction: text.HeadCompacted, api.CausePruned: text.HeadPruned,
	api.CauseRewritten: text.HeadRewritten, api.CauseGap: text.HeadAfterGap,
}

// SegmentHeading names a segment by its calls, and by what was done to the history before them.
func (s *Source) SegmentHeading(segment api.Segment) mask.Text {
	calls := s.CallRange(segment.FromSeq, segment.ToSeq)
	if cause, rewritten := rewrites[segment.Cause]; rewritten {
		return mask.Join(" · ", calls, s.Say(cause))
	}
	return calls
}

// Span is a run of a diff.
type Span struct {
	Text                    mask.Text
	Added, Removed, Skipped bool
}

// Diff compares masked texts. Masking the spans instead would miss a secret that is split between two of them.
func (s *Source) Diff(before, after mask.Text) []Span {
	var differ diff.Differ
	switch {
	case before.Empty():
		return s.spans(differ.Whole(api.OpAdded, after.String()))
	case after.Empty():
		return s.spans(differ.Whole(api.OpRemoved, before.String()))
	default:
		return s.spans(differ.Text(before.String(), after.String()))
	}
}

// ToolChange is a tool that differs between two lists.
type ToolChange struct {
	How, Name mask.Text
	Spans     []Span
}

var toolOps = map[api.Op]text.Phrase{
	api.OpAdded: text.DiffAdded, api.OpRemoved: text.DiffRemoved,
	api.OpChanged: text.Changed, api.OpMoved: text.DiffMoved,
}

// DiffTools compares two masked lists of tools.
func (s *Source) DiffTools(before, after mask.Text) (changes []ToolChange) {
	var differ diff.Differ
	for _, change := range differ.Tools(message.Definitions(before.String()), message.Definitions(after.String())) {
		name := unchanged(string(change.Name))
		changes = append(changes, ToolChange{s.Say(toolOps[change.Op]), name, s.spans(change.Spans)})
	}
	return changes
}

func (s *Source) spans(runs []api.Span) (spans []Span) {
	for _, run := range runs {
		if run.Text == "" {
			spans = append(spans, Span{Text: s.Say(text.DiffSkipped, run.Skipped), Skipped: true})
			continue
		}
		words := unchanged(string(run.Text))
		spans = append(spans, Span{Text: words, Added: run.Op == api.OpAdded, Removed: run.Op == api.OpRemoved})
	}
	return spans
}

// Opening is about the first limit bytes of a text, on one line.
func Opening(whole mask.Text, limit int) mask.Text {
	start := strings.Join(strings.Fields(whole.Cut(limit).String()), " ")
	if len(whole.String()) > limit {
		start += "…"
	}
	return unchanged(start)
}
