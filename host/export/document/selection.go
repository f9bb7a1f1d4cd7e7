package document

import (
	"iter"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/session"
)

// Item is one entry of the session, or an aside.
type Item struct {
	Index int    // of the entry; for an aside, of the entry that it follows
	Aside *Aside // nil for an entry
}

// Aside is a tool's result that only a summarizer was sent, so that no entry shows it.
type Aside struct {
	Request *session.Session // the summarizer's, in parts
	Index   int
}

// Run is entries in a row from Item on, or one aside.
type Run struct {
	Item
	Count int
}

// End is the index of the entry after the run.
func (r Run) End() int { return r.Index + r.Count }

// Selection lists items in the session's order. It holds them as runs, since a small dump can have millions of entries.
type Selection struct {
	runs   []Run
	starts []int // how many items come before each run
	count  int
}

// Add appends a run, which must not start before the end of the last.
func (c *Selection) Add(run Run) {
	c.runs = append(c.runs, run)
	c.starts = append(c.starts, c.count)
	c.count += run.Count
}

// Len counts the items.
func (c *Selection) Len() int { return c.count }

// At is item n, which must be below Len.
func (c *Selection) At(n int) Item {
	after, _ := slices.BinarySearch(c.starts, n+1)
	item := c.runs[after-1].Item
	item.Index += n - c.starts[after-1]
	return item
}

// BySegment yields the chosen runs, cut so that each lies in one segment, with that segment's index.
func (s *Source) BySegment() iter.Seq2[int, Run] {
	return func(yield func(int, Run) bool) {
		for _, rest := range s.Chosen.runs {
			for rest.Count > 0 {
				segment := s.SegmentOf(rest.Item)
				run := Run{rest.Item, min(rest.Count, segment.FirstEntry+segment.EntryCount-rest.Index)}
				if !yield(segment.Index, run) {
					return
				}
				rest.Index += run.Count
				rest.Count -= run.Count
			}
		}
	}
}
