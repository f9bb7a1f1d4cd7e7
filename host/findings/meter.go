package findings

import (
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// amount is what something has cost.
type amount struct {
	Tokens float64
	Cost   float64 // over the calls that have a price
	Weight float64 // the cost at nominal prices, by which things are ranked where no call has one
}

func (a amount) plus(b amount) amount {
	return amount{a.Tokens + b.Tokens, a.Cost + b.Cost, a.Weight + b.Weight}
}

func (a amount) times(n float64) amount { return amount{a.Tokens * n, a.Cost * n, a.Weight * n} }

// shareOf is a's part of a whole, from 0 to 1.
func (a amount) shareOf(whole amount) float64 {
	if whole.Cost > 0 {
		return a.Cost / whole.Cost
	}
	return a.Weight / max(whole.Weight, 1)
}

// nominal has the proportions that most providers' prices have.
var nominal = prices.Rate{Cached: 0.1, Uncached: 1, Written: 1, Output: 4}

// meter prices a token by the calls that held it.
//
// What a miss cost extra belongs to the cause of that miss, so old tokens count as cached there too.
// That way no two findings claim the same money.
type meter struct {
	rows      []api.Call
	total     amount
	fresh     []amount  // by call: what one token cost if it was new there
	surcharge []float64 // by call: how much more that is than a cached token
	carried   []amount  // running total: what one old token cost in all the calls before a position
}

func newMeter(rows []api.Call, table *prices.Table) *meter {
	m := &meter{rows: rows, fresh: make([]amount, len(rows)), carried: make([]amount, len(rows)+1)}
	m.surcharge = make([]float64, len(rows))
	unpriced := 0.0 // the weight of the calls that have no price
	for i := range rows {
		m.carried[i+1] = m.carried[i]
		call := &rows[i]
		tokens := call.Tokens
		if tokens == nil {
			continue
		}
		rate, known := table.Rate(call.Provider, call.Model, call.At, tokens.Prompt())
		if !known {
			unpriced += nominal.Cost(tokens)
		}
		m.total = m.total.plus(amount{float64(tokens.Prompt()), rate.Cost(tokens), nominal.Cost(tokens)})
		if call.Cache == nil { // a side call, which does not carry the conversation's tokens
			continue
		}
		hit := amount{1, rate.Cached, nominal.Cached}
		m.fresh[i] = amount{1, rate.Uncached, nominal.Uncached}
		if tokens.Written != nil && *tokens.Written > 0 {
			m.fresh[i].Cost = rate.Written
		}
		m.surcharge[i] = max(m.fresh[i].Cost-hit.Cost, 0)
		if tokens.Hit() > 0 || call.Cache.Missed() {
			m.carried[i+1] = m.carried[i].plus(hit)
		} else {
			m.carried[i+1] = m.carried[i].plus(m.fresh[i])
		}
	}
	if unpriced > m.total.Weight/2 { // the few priced calls, such as a title, do not stand for the session
		m.total.Cost = 0
	}
	return m
}

// holding prices tokens that were new in the call at from, and old in the later calls before to.
// warm is the share of them that another session had left in the cache. It counts only for the first billed call.
func (m *meter) holding(tokens float64, from, to int, warm float64) amount {
	for from < to && m.fresh[from].Tokens == 0 { // a call that failed was not billed
		from++
	}
	if from == to {
		return amount{}
	}
	first := m.fresh[from]
	if m.carried[from].Tokens == 0 { // no call before it was billed
		spared := m.uncachedExtra(from, warm)
		first.Cost -= spared.Cost
		first.Weight -= spared.Weight
	}
	return first.plus(m.carrying(1, from+1, to)).times(tokens)
}

// carrying prices tokens that were old in the calls from one position up to another.
func (m *meter) carrying(tokens float64, from, to int) amount {
	return m.carried[to].plus(m.carried[from].times(-1)).times(tokens)
}

// billedCalls counts the conversation calls that were billed, from one position up to another.
func (m *meter) billedCalls(from, to int) int { return int(m.carrying(1, from, to).Tokens) }

// lost is what the call at position i paid extra for its miss.
func (m *meter) lost(i int) amount {
	cache := m.rows[i].Cache
	if !cache.Missed() {
		return amount{}
	}
	tokens := float64(*cache.LostTokens)
	lost := amount{Tokens: tokens, Weight: tokens * (nominal.Uncached - nominal.Cached)}
	if cache.LostCost != nil {
		lost.Cost = *cache.LostCost
	}
	return lost
}

// uncachedExtra is what some tokens cost extra in the call at position i, for not coming from the cache.
func (m *meter) uncachedExtra(i int, tokens float64) amount {
	return amount{1, m.surcharge[i], nominal.Uncached - nominal.Cached}.times(max(tokens, 0))
}
