// Package ledger accounts for a session's calls: their tokens, what they cost, and how the cache served them.
package ledger

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Ledger accounts for a session's own calls. It is shared, and must not be changed.
type Ledger struct {
	Version     string     // changes whenever anything in the ledger may
	Accounts    []api.Call // one for each of the dump's calls, in their order
	Experiments []api.Call // one for each model call of its experiments, with the seq of the call that it is about
	Turns       *session.Turns
	Totals      api.CallTotals
	Misses      []*api.Call // dearest first
	Pricing     api.Pricing
}

// Book keeps what took reading to find out about one session, so that a longer session costs only arithmetic.
// It is safe for concurrent use. The zero value is ready.
type Book struct {
	mu           sync.Mutex
	first        *dump.Call // tells when the files were replaced
	endings      []ending
	experiments  experimentCalls
	parentDumped bool // when origin was found
	origin       *origin
	last         *Ledger
}

// Account brings the book up to a session as it stands.
func (b *Book) Account(s *session.Session, relatives Relatives, table *prices.Table) *Ledger {
	b.mu.Lock()
	defer b.mu.Unlock()
	link := relatives.Lineage().LinkOf(s.ID)
	_, parentDumped := relatives.Store().Stamp(link.Parent)
	digest := fnv.New64a()
	inputs := []any{table.PriceTable, table.Pricing(), link, parentDumped}
	_ = json.NewEncoder(digest).Encode(inputs) // all came from JSON
	tried := s.ExperimentsRevision()
	version := fmt.Sprintf("%s%s%x", s.Revision, tried, digest.Sum64())
	if b.last != nil && b.last.Version == version {
		return b.last
	}
	l := &Ledger{Version: version, Pricing: table.Pricing()}
	both := []func(){
		func() { l.Turns = s.DivideIntoTurns(link.Turn) },
		func() { b.readEndings(s) },
	}
	parallel.For(len(both), func(n int) { both[n]() })
	if b.origin == nil || b.origin.link != link || b.parentDumped != parentDumped {
		b.parentDumped = parentDumped
		b.origin = findOrigin(s, link, relatives)
	}

	l.Accounts = make([]api.Call, len(s.Calls))
	for i, place := range l.Turns.Places {
		l.Accounts[i] = b.endings[i].outcome(s, i)
		l.Accounts[i].Turn = place.Turn
		l.Accounts[i].Step = place.Step
	}
	for outer, inner := range s.Forwards() {
		passOn(&l.Accounts[outer], &l.Accounts[inner])
	}
	judge(pairUp(s, l.Accounts, b.origin, relatives), l.Accounts, b.origin)
	l.Experiments = b.experiments.account(s.Dump, tried, table)
	l.sum(table)
	b.last = l
	return l
}

func (b *Book) readEndings(s *session.Session) {
	if len(s.Calls) == 0 || s.Calls[0] != b.first {
		b.endings = nil
		b.origin = nil
	}
	b.endings = append(b.endings, make([]ending, max(len(s.Calls)-len(b.endings), 0))...)
	var due []int
	for i := range s.Calls {
		b.first = s.Calls[0]
		if b.endings[i].status == "" {
			due = append(due, i)
		}
	}
	parallel.For(len(due), func(n int) { b.endings[due[n]] = readEnding(s, s.Calls[due[n]]) })
}

// passOn leaves a forwarded call's figures to the call that reached a model, so that they count once.
func passOn(outer, inner *api.Call) {
	outer.ForwardedTo = inner.Seq
	outer.Tokens = nil
	outer.OddUsage = false
}

func (l *Ledger) sum(table *prices.Table) {
	for i := range l.Accounts {
		call := &l.Accounts[i]
		price(call, table)
		l.Totals.Add(call)
		if call.Cache.Missed() {
			l.Misses = append(l.Misses, call)
		}
	}
	for i := range l.Experiments {
		l.Totals.AddExperiment(&l.Experiments[i])
	}
	slices.SortStableFunc(l.Misses, DearestFirst)
}

func price(call *api.Call, table *prices.Table) {
	if call.Tokens == nil {
		return
	}
	rate, known := table.Rate(call.Provider, call.Model, call.At, call.Tokens.Prompt())
	if !known {
		return
	}
	call.Cost = new(rate.Cost(call.Tokens))
	call.Peak = rate.Peak
	if !call.Cache.Missed() {
		return
	}
	// What missed comes first in a request, so it is the first to be written to the cache again.
	lost := *call.Cache.LostTokens
	written := min(lost, *cmp.Or(call.Tokens.Written, new(0)))
	extra := float64(written)*(rate.Written-rate.Cached) + float64(lost-written)*(rate.Uncached-rate.Cached)
	call.Cache.LostCost = new(max(extra, 0))
}

// DearestFirst orders judged calls by what they lost. Those without a price come last, by their tokens.
func DearestFirst(a, b *api.Call) int {
	cost := func(call *api.Call) float64 { return *cmp.Or(call.Cache.LostCost, new(-1.0)) }
	tokens := func(call *api.Call) int { return *cmp.Or(call.Cache.LostTokens, new(0)) }
	return cmp.Or(cmp.Compare(cost(b), cost(a)), cmp.Compare(tokens(b), tokens(a)))
}
