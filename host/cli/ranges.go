package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// entryRanges is an argument such as "0-9,20". Each span has a first and a last entry.
type entryRanges struct{ spans [][2]int }

func (r *entryRanges) UnmarshalText(list []byte) error {
	for item := range strings.SplitSeq(string(list), ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.Atoi(from)
		last, badLast := strconv.Atoi(to)
		if badFirst != nil || badLast != nil || last < first {
			return worded.New(text.ShowBadRange, item)
		}
		r.spans = append(r.spans, [2]int{first, last})
	}
	return nil
}

// check refuses a span that starts past the session's end.
func (r *entryRanges) check(total int) error {
	for _, span := range r.spans {
		if span[0] >= total {
			return fail(exitNotFound, text.ShowNoMessage, span[0], total)
		}
	}
	return nil
}

// among lists the entries that are named, or all if none is.
func (r *entryRanges) among(total int) (indexes []int) {
	for i := range total {
		holdsEntry := func(span [2]int) bool { return span[0] <= i && i <= span[1] }
		if r.spans == nil || slices.ContainsFunc(r.spans, holdsEntry) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
