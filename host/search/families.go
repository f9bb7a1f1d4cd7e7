package search

import (
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/lineage"
)

// families tells which sessions are related. It reads a session's parent once, however many descend from it,
// and is safe for concurrent use.
type families struct {
	tree    *lineage.Tree
	parents sync.Map // by id
}

func newFamilies(tree *lineage.Tree) *families { return &families{tree: tree} }

// of gives the first ancestor of a session, and how many steps lead up to it.
func (f *families) of(id string) (first string, generation int) {
	line := []string{id}
	for {
		parent := f.parent(line[len(line)-1])
		if parent == "" || slices.Contains(line, parent) { // files can be edited into a circle
			return line[len(line)-1], len(line) - 1
		}
		line = append(line, parent)
	}
}

func (f *families) parent(id string) string {
	known, _ := f.parents.Load(id)
	parent, ok := known.(string)
	if !ok {
		parent = f.tree.LinkOf(id).Parent
		f.parents.Store(id, parent)
	}
	return parent
}
