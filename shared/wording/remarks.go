package wording

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// TokenCounts words the provider's figures for a call. One that was not reported is unknown, never zero.
func TokenCounts(call *api.Call) (cached, uncached, output, reasoning string) {
	if t := call.Tokens; t != nil {
		return Count(t.Cached), text.Number(t.Uncached), text.Number(t.Output), Count(t.Reasoning)
	}
	return Unknown, Unknown, Unknown, Unknown
}

// PlotColumn words what one column of the plot of calls stands for.
func PlotColumn(l text.Lang, column api.Column) string {
	if column.Cached+column.Uncached == 0 {
		return l.T(text.CallsNumber, column.Seq)
	}
	return l.T(text.CallsPlotAt, column.Seq, column.Cached, column.Uncached)
}

// Remarks tells what sets a call apart, other than its cache. It is "" for most.
func Remarks(l text.Lang, call *api.Call) string {
	var purpose, forwarded, retry, odd, rebuilt string
	if call.Purpose != api.PurposeChat {
		purpose = Purpose(l, call.Purpose)
	}
	if call.ForwardedTo > 0 {
		forwarded = l.T(text.CallsForwarded, call.ForwardedTo)
	}
	if call.RetryOf > 0 {
		retry = l.T(text.CallsRetryOf, call.RetryOf)
	}
	if call.OddUsage {
		odd = l.T(text.CallsOdd)
	}
	if call.Rebuilt {
		rebuilt = l.T(text.Rebuilt)
	}
	return Dotted(purpose, forwarded, retry, odd, rebuilt)
}

// Dotted joins the parts that are not empty.
func Dotted(parts ...string) string {
	var filled []string
	for _, part := range parts {
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, " · ")
}

var segmentCauses = map[api.Cause]text.Phrase{
	api.CauseStart:      text.CauseStart,
	api.CauseCompaction: text.CauseCompaction,
	api.CausePruned:     text.CausePruned,
	api.CauseRewritten:  text.CauseRewritten,
	api.CauseGap:        text.CauseGap,
}

// SegmentCause names why a segment began.
func SegmentCause(l text.Lang, cause api.Cause) string { return l.T(segmentCauses[cause]) }

// ToolCalls names tool calls in one line, each with its command or file.
func ToolCalls(calls ...api.ToolBrief) string {
	names := make([]string, len(calls))
	for i, call := range calls {
		names[i] = strings.TrimSpace(string(call.Name + " " + call.Subject))
	}
	return strings.Join(names, "; ")
}

// Damage says which place of a dump cannot be read, and why.
func Damage(l text.Lang, damage api.Damage) string {
	if damage.Line == 0 { // a pack has no lines
		return l.T(text.DamageIn, damage.File, damage.Reason)
	}
	return l.T(text.DamageAt, damage.File, damage.Line, damage.Reason)
}
