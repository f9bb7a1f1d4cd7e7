package lineage

import (
	"iter"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Link is where a session came from. The zero value is for one that came from none.
type Link struct {
	Parent   string // its dump's id
	Turn     int    // the first that is a fork's own; 0 if unknown
	Subagent bool
}

// Tree is the one account of where sessions came from: our record of a fork, or else what DSH said of the session.
type Tree struct {
	Forks *Forks
	// Problem is why the forks cannot be read. There are none then, and what DSH said still holds.
	Problem error

	metaOf func(id string) api.Meta
}

// LinkOf tells where the session of a dump's id came from.
func (t *Tree) LinkOf(id string) Link { return t.link(id, t.metaOf) }

func (t *Tree) link(id string, metaOf func(id string) api.Meta) Link {
	if record, forked := t.Forks.Origin(id); forked {
		return Link{Parent: api.DumpID(record.Parent), Turn: record.FirstOwnTurn()}
	}
	meta := metaOf(id)
	if meta.Parent == "" {
		return Link{}
	}
	return Link{Parent: api.DumpID(meta.Parent), Subagent: meta.Subagent}
}

// Line yields an id, then its parent's, and so on. It ends where files were edited into a circle.
func (t *Tree) Line(id string) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for next := id; api.ValidID(next) && !seen[next] && yield(next); next = t.LinkOf(next).Parent {
			seen[next] = true
		}
	}
}
