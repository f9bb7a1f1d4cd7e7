package library

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// relative is a session's share of its family's totals. It is reused while its inputs stay the same.
type relative struct {
	api.Relative
	hasCalls bool
	inputs   relativeInputs
}

type relativeInputs struct {
	stamp   dump.Stamp
	renamed time.Time
	prices  string
	// Where a session goes on from decides how its first call is judged.
	link         lineage.Link
	parentDumped bool
}

// FamilyTotals sums a session's first ancestor with all its forks and subagents.
// Each call counts once, where it was made. Only the relatives that have changed are read, and none stays open.
func (l *Library) FamilyTotals(ctx context.Context, id string) (*api.Family, error) {
	sh := l.shelf()
	members, err := l.members(sh, id)
	if err != nil {
		return nil, err
	}
	table := prices.Load(l.Settings)
	inputs := l.inputsOf(sh, members, table)
	relatives := make([]*relative, len(members))
	errs := make([]error, len(members))
	parallel.For(len(members), func(i int) {
		if ctx.Err() == nil {
			relatives[i], errs[i] = l.relative(sh, members[i].ID, inputs[i], table)
		}
	})
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return nil, err
	}

	family := &api.Family{Reply: api.Success, Sessions: []api.Relative{}, Pricing: table.Pricing()}
	for _, r := range relatives {
		family.Totals.Merge(r.Totals)
		if r.hasCalls {
			family.Sessions = append(family.Sessions, r.Relative)
		}
	}
	return family, nil
}

func (l *Library) inputsOf(sh *shelf, members []lineage.Member, table *prices.Table) []relativeInputs {
	encoded, _ := json.Marshal([]any{table.PriceTable, table.Pricing()}) // all came from JSON
	priced := string(encoded)
	inputs := make([]relativeInputs, len(members))
	parallel.For(len(members), func(i int) {
		stamp, _ := sh.store.Stamp(members[i].ID) // one that is gone has no bytes
		renamed := l.renamedAt(members[i].ID)
		inputs[i] = relativeInputs{stamp: stamp, renamed: renamed, prices: priced, link: members[i].Link}
	})
	dumped := make(map[string]bool, len(members))
	for i, member := range members {
		dumped[member.ID] = inputs[i].stamp.Bytes > 0
	}
	for i, member := range members {
		inputs[i].parentDumped = dumped[member.Parent]
	}
	return inputs
}

func (l *Library) relative(sh *shelf, id string, inputs relativeInputs, table *prices.Table) (*relative, error) {
	l.mu.Lock()
	known := sh.relatives[id]
	l.mu.Unlock()
	if known != nil && known.inputs == inputs && inputs.stamp.Bytes > 0 { // a folder that no list shows has no stamp
		return known, nil
	}

	borrowed, err := l.borrow(sh, id)
	if err != nil {
		return nil, err
	}
	s, err := borrowed.open()
	if err != nil {
		return nil, err
	}
	defer s.Close()
	found := &relative{
		Relative: api.Relative{ID: id, Meta: l.metaIn(sh.store, id), Totals: borrowed.book.Account(s, l, table).Totals},
		hasCalls: len(s.Calls) > 0,
		inputs:   inputs,
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if sh.relatives == nil {
		sh.relatives = map[string]*relative{}
	}
	sh.relatives[id] = found
	return found, nil
}
