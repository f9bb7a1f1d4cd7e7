package lineage

import (
	"maps"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Recorded is what the dumps say of their parents, arranged so that a family is found without looking at any other.
type Recorded struct {
	metas    map[string]api.Meta
	children map[string][]string // dump ids, by their parent's
}

// NewRecorded takes the meta of every dump, by id.
func NewRecorded(metas map[string]api.Meta) *Recorded {
	r := &Recorded{metas: metas, children: map[string][]string{}}
	for _, id := range slices.Sorted(maps.Keys(metas)) {
		if metas[id].Parent != "" {
			parent := api.DumpID(metas[id].Parent)
			r.children[parent] = append(r.children[parent], id)
		}
	}
	return r
}

// Meta is what a dump says of itself.
func (r *Recorded) Meta(id string) api.Meta { return r.metas[id] }

// Member is a session of a family, and where it came from.
type Member struct {
	ID string
	Link
}

// Family lists a session and all that are related to it through forks and subagents, nearest first.
// A relative whose dump is gone is among them, since it may be all that relates two others.
func (t *Tree) Family(id string, recorded *Recorded) []Member {
	metaOf := func(id string) api.Meta {
		meta, listed := recorded.metas[id]
		if !listed { // its folder may be one that no list shows
			return t.metaOf(id)
		}
		return meta
	}
	family := []Member{{id, t.link(id, metaOf)}}
	found := map[string]bool{id: true}
	for i := 0; i < len(family); i++ {
		member := family[i]
		neighbours := slices.Concat([]string{member.Parent}, recorded.children[member.ID], t.Forks.children[member.ID])
		for _, next := range neighbours {
			if next == "" || found[next] {
				continue
			}
			link := t.link(next, metaOf)
			// A dump can name one parent while our record of the fork, which wins, names another.
			if next == member.Parent || link.Parent == member.ID {
				found[next] = true
				family = append(family, Member{next, link})
			}
		}
	}
	return family
}
