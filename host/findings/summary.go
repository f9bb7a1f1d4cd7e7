package findings

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// summaryVersion is raised whenever the same dump would be summed up differently.
const summaryVersion = 8

// leastShown is the share of a session's cost that a finding must be worth.
const leastShown = 0.05

// summary is all that findings and spend need of one session. It is kept with the dump.
type summary struct {
	Key       string // changes with the dump, the prices and the plugin
	ID        string
	Workspace string
	// Parent is the session that it goes on from. Whether that has a dump decides how its first call is judged.
	Parent       string `json:",omitempty"`
	ParentDumped bool   `json:",omitempty"`
	Damaged      bool   `json:",omitempty"`
	Rows         []spendRow
	Total        amount
	Suspects     []*suspect `json:",omitempty"`
	Marks        []api.Mark `json:",omitempty"`
	Opening      *opening   `json:",omitempty"`
}

func summarize(s *session.Session, accounts *ledger.Ledger, table *prices.Table) *summary {
	st := newStudy(s, accounts, table)
	sum := &summary{ID: s.ID, Rows: spendRows(accounts), Total: st.total}
	// Changing prompts go first, so that missesByCause skips the misses that they caused.
	// They are kept however small, because chargeColdStarts may add to them later.
	prompts := st.changingPrompts()
	others := slices.Concat(st.unusedTools(), st.costlyResults(), st.missesByCause())
	others = slices.DeleteFunc(others, func(s *suspect) bool { return s.Amount.shareOf(st.total) < leastShown })
	sum.Suspects = slices.Concat(prompts, others, st.droppedInstructions())
	sum.Opening = st.opening(sum.Suspects)
	sum.Marks = st.marksOf(sum.shown())
	_, damaged := s.Damage()
	sum.Damaged = damaged > 0
	return sum
}

// shown is the suspects that are worth a finding.
func (s *summary) shown() []*suspect {
	return slices.DeleteFunc(slices.Clone(s.Suspects), func(found *suspect) bool {
		return found.Kind != api.FindDroppedInstruction && found.Amount.shareOf(s.Total) < leastShown
	})
}

// summaryLoader gets the summaries of sessions, all at the same prices.
type summaryLoader struct {
	*Finder
	store  dump.Store
	table  *prices.Table
	prices string // a hash of the table
}

func (f *Finder) newSummaryLoader() *summaryLoader {
	table := prices.Load(f.library.Settings)
	release := "" // each release has its own catalog of prices
	if build, ok := debug.ReadBuildInfo(); ok {
		release = build.Main.Version
	}
	encoded, _ := json.Marshal([]any{table.PriceTable, table.Pricing(), release}) // all came from JSON
	return &summaryLoader{f, f.library.Store(), table, shortHash(string(encoded))}
}

func (loader *summaryLoader) keyOf(stamp dump.Stamp) string {
	return fmt.Sprintf("%d.%s.%x.%x", summaryVersion, loader.prices, stamp.Bytes, stamp.Written.UnixNano())
}

// summaryOf takes the stored summary if it is current, and else makes and stores one.
// inUse tells that the user is looking at the session.
func (loader *summaryLoader) summaryOf(stamp dump.Stamp, inUse bool) (*summary, error) {
	index, err := loader.store.Index(stamp.ID)
	if err != nil {
		return nil, err
	}
	if stored := loader.storedSummary(index, stamp); stored != nil {
		return stored, nil
	}

	s, accounts, err := loader.open(index, stamp.ID, inUse)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	made := summarize(s, accounts, loader.table)
	made.Key = loader.keyOf(stamp)
	made.Parent = loader.library.Lineage().LinkOf(stamp.ID).Parent
	_, made.ParentDumped = loader.store.Stamp(made.Parent)
	made.Workspace = loader.library.Meta(stamp.ID).Workspace
	encoded, err := json.Marshal(made)
	if err == nil && len(s.Calls) > 0 {
		_ = index.SaveDigest(encoded) // it is only a cache, and the dumps may be read-only
	}
	return made, nil
}

// storedSummary is nil if there is none, or if it is out of date.
func (loader *summaryLoader) storedSummary(index *dump.Index, stamp dump.Stamp) *summary {
	var stored summary
	if json.Unmarshal(index.Digest(), &stored) != nil {
		return nil
	}
	if stored.Key != loader.keyOf(stamp) || stored.ID != stamp.ID {
		return nil
	}
	_, parentDumped := loader.store.Stamp(stored.Parent)
	if parentDumped != stored.ParentDumped {
		return nil
	}
	return &stored
}

// open goes through the library only for a session that is inUse, so that a pass over all does not flush its cache.
func (loader *summaryLoader) open(index *dump.Index, id string, inUse bool) (*session.Session, *ledger.Ledger, error) {
	if inUse {
		s, err := loader.library.Open(id)
		if err != nil {
			return nil, nil, err
		}
		return s, loader.library.Ledger(s), nil
	}
	d, err := index.Open()
	if err != nil {
		return nil, nil, err
	}
	s := new(session.Builder).Build(d)
	return s, new(ledger.Book).Account(s, loader.library, loader.table), nil
}

// each visits, one at a time and in no order, the summary of every session.
// One that cannot be read is named in coverage and passed over.
func (loader *summaryLoader) each(
	ctx context.Context, coverage *api.Coverage, progress Progress, visit func(*summary),
) error {
	coverage.Pricing = loader.table.Pricing()
	stamps, err := loader.store.Stamps()
	if err != nil {
		return err
	}
	var mu sync.Mutex
	var done int64
	parallel.For(len(stamps), func(i int) {
		if ctx.Err() != nil {
			return
		}
		s, err := loader.summaryOf(stamps[i], false)
		mu.Lock()
		defer mu.Unlock()
		if err == nil {
			visit(s)
		} else {
			coverage.Unread = append(coverage.Unread, worded.Problemf(text.Because, stamps[i].ID, err))
		}
		done++
		progress(done, int64(len(stamps)))
	})
	slices.SortFunc(coverage.Unread, func(a, b api.Problem) int { return cmp.Compare(a.String(), b.String()) })
	slices.Sort(coverage.Damaged)
	return ctx.Err()
}
