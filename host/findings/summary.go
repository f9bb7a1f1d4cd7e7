package findings

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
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
	// These go first, since they claim misses. All are kept, however small: a cold start may yet be added to one.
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

// reader gets summaries at one table of prices.
type reader struct {
	*Finder
	store  dump.Store
	table  *prices.Table
	prices string // a hash of the table
}

func (f *Finder) newReader() *reader {
	table := prices.Load(f.library.Settings)
	release := "" // each release has its own catalog of prices
	if build, ok := debug.ReadBuildInfo(); ok {
		release = build.Main.Version
	}
	encoded, _ := json.Marshal([]any{table.PriceTable, table.Pricing(), release}) // all came from JSON
	return &reader{f, f.library.Store(), table, shortHash(string(encoded))}
}

func (r *reader) keyOf(stamp dump.Stamp) string {
	return fmt.Sprintf("%d.%s.%x.%x", summaryVersion, r.prices, stamp.Bytes, stamp.Written.UnixNano())
}

// summaryOf takes the stored summary if it is current, and else makes and stores one.
// Only a session that is inUse is opened through the library, so that a pass over all does not flush its cache.
func (r *reader) summaryOf(stamp dump.Stamp, inUse bool) (*summary, error) {
	index, err := r.store.Index(stamp.ID)
	if err != nil {
		return nil, err
	}
	key := r.keyOf(stamp)
	var stored summary
	if json.Unmarshal(index.Digest(), &stored) == nil && stored.Key == key && stored.ID == stamp.ID {
		if _, dumped := r.store.Stamp(stored.Parent); dumped == stored.ParentDumped {
			return &stored, nil
		}
	}

	var s *session.Session
	var accounts *ledger.Ledger
	if inUse {
		if s, err = r.library.Open(stamp.ID); err != nil {
			return nil, err
		}
		accounts = r.library.Ledger(s)
	} else {
		d, err := index.Open()
		if err != nil {
			return nil, err
		}
		s = new(session.Builder).Build(d)
		accounts = new(ledger.Book).Account(s, r.library, r.table)
	}
	defer s.Close()
	made := summarize(s, accounts, r.table)
	made.Key = key
	made.Parent = r.library.Lineage().LinkOf(stamp.ID).Parent
	_, made.ParentDumped = r.store.Stamp(made.Parent)
	made.Workspace = r.library.Meta(stamp.ID).Workspace
	encoded, err := json.Marshal(made)
	if err == nil && len(s.Calls) > 0 {
		_ = index.SaveDigest(encoded) // it is only a cache, and the dumps may be read-only
	}
	return made, nil
}
