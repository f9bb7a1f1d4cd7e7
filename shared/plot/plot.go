// Package plot lays out the plot of prompt size per call, for the tab and for exports alike.
package plot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// The plot's own units. It is stretched to the space that it is given.
const (
	Width  = 1000
	Height = 100
)

const (
	// MaxColumns keeps the plot as cheap to draw for 20,000 calls as for 200.
	MaxColumns  = 240
	fewestSlots = 12 // so that the bars of a few calls are not too wide
)

// Columns gives each call a column, or shares one among neighbours if there are too many.
// A shared one shows its dearest miss, or else its compaction, or else its largest prompt.
func Columns(calls []api.Call) []api.Column {
	columns := make([]api.Column, min(len(calls), MaxColumns))
	for n := range columns {
		var shown *api.Call
		column := &columns[n]
		for i := n * len(calls) / len(columns); i < (n+1)*len(calls)/len(columns); i++ {
			call := &calls[i]
			column.Missed = column.Missed || call.Cache.Missed()
			column.Compact = column.Compact || compacted(call)
			if shown == nil || slices.Compare(weight(call), weight(shown)) > 0 {
				shown = call
			}
		}
		column.Index = shown.Index
		column.Seq = shown.Seq
		if shown.Tokens != nil {
			column.Cached = shown.Tokens.Hit()
			column.Uncached = shown.Tokens.Uncached
		}
	}
	return columns
}

func compacted(call *api.Call) bool { return slices.Contains(call.Causes, api.BreakCompaction) }

// weight ranks the calls of one column. Its numbers are compared in order.
func weight(call *api.Call) []int {
	var lost, compaction, prompt int
	if call.Cache.Missed() {
		lost = *call.Cache.LostTokens
	}
	if compacted(call) {
		compaction = 1
	}
	if call.Tokens != nil {
		prompt = call.Tokens.Prompt()
	}
	return []int{lost, compaction, prompt}
}

// Figure is a plot as SVG path data, in a box of Width by Height. All paths but Compactions are filled.
type Figure struct {
	Columns []api.Column
	Top     int // the tokens at the box's upper edge

	Cached, Uncached string
	Misses           string // marks just below the box
	Compactions      string // lines across it
}

// MarkHeight is the room that the marks of misses take below the box.
const MarkHeight = 9

// Draw lays columns out.
func Draw(columns []api.Column) *Figure {
	f := &Figure{Columns: columns, Top: 1}
	for _, column := range columns {
		f.Top = max(f.Top, column.Cached+column.Uncached)
	}
	var cached, uncached, misses, compactions strings.Builder
	for n, column := range columns {
		x, width := f.Slot(n)
		bar := func(path *strings.Builder, bottom, height float64) {
			if height > 0 {
				fmt.Fprintf(path, "M%.1f %.1fh%.1fv%.1fh%.1fz", x+width*0.12, bottom, width*0.76, -height, -width*0.76)
			}
		}
		hit := float64(column.Cached) / float64(f.Top) * Height
		bar(&cached, Height, hit)
		bar(&uncached, Height-hit, float64(column.Uncached)/float64(f.Top)*Height)
		if column.Missed {
			bar(&misses, Height+MarkHeight, MarkHeight/2)
		}
		if column.Compact {
			fmt.Fprintf(&compactions, "M%.1f 0v%d", x, Height)
		}
	}
	f.Cached = cached.String()
	f.Uncached = uncached.String()
	f.Misses = misses.String()
	f.Compactions = compactions.String()
	return f
}

// Slot is where column n starts, and its width.
func (f *Figure) Slot(n int) (x, width float64) {
	width = Width / float64(max(len(f.Columns), fewestSlots))
	return float64(n) * width, width
}

// At is the column at a fraction of the plot's width, or -1.
func (f *Figure) At(fraction float64) int {
	_, width := f.Slot(0)
	if n := int(fraction * Width / width); fraction >= 0 && n < len(f.Columns) {
		return n
	}
	return -1
}
