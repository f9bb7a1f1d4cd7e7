// Package diff tells what changed between two texts, tool lists or other sequences.
package diff

import "github.com/aymanbagabas/go-udiff/lcs"

// Edit replaces before[Start:End] with after[ReplStart:ReplEnd].
type Edit = lcs.Diff

const (
	// lcsDepth is the number of steps after which package lcs gives up, and leaves one large edit in the middle.
	lcsDepth = 100
	// mostWork is how many items of such edits one Differ aligns a second time. That bounds its time.
	mostWork = 1 << 20
	// mostShown bounds the text of one Differ's spans, which a browser has to lay out.
	mostShown = 192 << 10
)

// Differ makes the diffs of one reply, within a bound on their time and size. The zero value is ready.
type Differ struct {
	Unfolded bool // unchanged text is shown in full
	Coarse   bool // a bound was reached, so some edit is larger than it need be

	work, wordBytes, shown int
}

// Align lists the edits that turn one sequence into the other.
func (d *Differ) Align(before, after []string) (edits []Edit) {
	// What only one side has cannot match. Leaving it out keeps a long insertion from using up the depth.
	old, oldAt := shared(before, after)
	current, currentAt := shared(after, before)
	// keep notes that before[i] matches after[j]. What lies between this match and the last is an edit.
	var next Edit
	keep := func(i, j int) {
		next.End, next.ReplEnd = i, j
		if next.Start < i || next.ReplStart < j {
			edits = append(edits, next)
		}
		next = Edit{Start: i + 1, ReplStart: j + 1}
	}
	i, j := 0, 0
	for _, edit := range append(d.deepen(old, current), Edit{Start: len(old)}) {
		for ; i < edit.Start; i, j = i+1, j+1 {
			keep(oldAt[i], currentAt[j])
		}
		i, j = edit.End, edit.ReplEnd
	}
	keep(len(before), len(after))
	return edits
}

// shared lists the items that others has too, and where each stands.
func shared(items, others []string) (kept []string, at []int) {
	known := make(map[string]struct{}, len(others))
	for _, item := range others {
		known[item] = struct{}{}
	}
	for i, item := range items {
		if _, ok := known[item]; ok {
			kept = append(kept, item)
			at = append(at, i)
		}
	}
	return kept, at
}

// deepen aligns two sequences with package lcs. Where that gave up, it aligns the large edits again, within mostWork.
func (d *Differ) deepen(before, after []string) (edits []Edit) {
	found := lcs.DiffLines(before, after)
	steps := 0
	for _, edit := range found {
		steps += edit.End - edit.Start + edit.ReplEnd - edit.ReplStart
	}
	for _, edit := range found {
		old, current := before[edit.Start:edit.End], after[edit.ReplStart:edit.ReplEnd]
		if steps < lcsDepth || len(old) == 0 || len(current) == 0 {
			edits = append(edits, edit)
			continue
		}
		d.work += len(old) + len(current) + lcsDepth
		noProgress := len(old) == len(before) && len(current) == len(after)
		if d.work > mostWork || noProgress {
			d.Coarse = d.Coarse || len(old)+len(current) >= lcsDepth
			edits = append(edits, edit)
			continue
		}
		for _, inner := range d.Align(old, current) {
			edits = append(edits, Edit{
				Start: edit.Start + inner.Start, End: edit.Start + inner.End,
				ReplStart: edit.ReplStart + inner.ReplStart, ReplEnd: edit.ReplStart + inner.ReplEnd,
			})
		}
	}
	return edits
}
