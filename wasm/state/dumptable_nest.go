package state

import "github.com/dsh-retake/dsh-retake/shared/api"

// dumpTree puts forks and subagents under their parents.
type dumpTree struct {
	children map[string][]*DumpRow
	placed   map[string]bool
	rows     []DumpRow
}

// nest keeps the order of sorted among those with one parent. A family stands where its first ancestor does or,
// with byAnyMember, where the first of all its members does.
func nest(sorted []DumpRow, byAnyMember bool) []DumpRow {
	byID := make(map[string]*DumpRow, len(sorted))
	for i := range sorted {
		byID[sorted[i].ID] = &sorted[i]
	}
	parents := map[string]*DumpRow{}
	tree := dumpTree{children: map[string][]*DumpRow{}, placed: map[string]bool{}}
	for i, row := range sorted {
		parent := byID[api.DumpID(row.Parent)]
		if row.Parent != "" && parent != nil {
			parents[row.ID] = parent
			tree.children[parent.ID] = append(tree.children[parent.ID], &sorted[i])
		}
	}

	for i := range sorted {
		top := &sorted[i]
		// The steps are bounded, since edited files can make sessions each other's parents.
		for steps := 0; byAnyMember && parents[top.ID] != nil && steps < len(sorted); steps++ {
			top = parents[top.ID]
		}
		if parents[top.ID] == nil {
			tree.place(top, 0)
		}
	}
	for i := range sorted { // only such sessions are not placed yet
		tree.place(&sorted[i], 0)
	}
	return tree.rows
}

// place adds a row and its descendants. One that does not match the filter stays only for a descendant that does.
func (t *dumpTree) place(row *DumpRow, depth int) {
	if t.placed[row.ID] {
		return
	}
	t.placed[row.ID] = true
	row.Depth = depth
	at := len(t.rows)
	t.rows = append(t.rows, *row)
	for _, child := range t.children[row.ID] {
		t.place(child, depth+1)
	}
	if !row.Matches && len(t.rows) == at+1 {
		t.rows = t.rows[:at]
	}
}
