package ledger

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// learn completes the table for the routes of a session, from their own counts.
func learn(pairings []pairing, rows []api.Call, from *origin) map[route]*rules {
	routes := map[route]*rules{}
	note := func(call *api.Call) {
		known := routes[routeOf(call)]
		if known == nil {
			known = new(rulesOf(routeOf(call)))
			routes[routeOf(call)] = known
		}
		if call.Tokens.ReportsCache() {
			known.reports = true
		}
	}
	for i := range rows {
		note(&rows[i])
	}
	if from != nil && from.row != nil {
		note(from.row)
	}

	// Only a hit on a prefix that was left alone says how the cache itself behaves.
	hits := map[route][]*pairing{}
	for i := range pairings {
		p := &pairings[i]
		if p.served != nil && p.call.Tokens != nil && p.call.Tokens.Hit() > 0 && len(p.served.breaks()) == 0 {
			hits[routeOf(p.call)] = append(hits[routeOf(p.call)], p)
		}
	}
	for r, its := range hits {
		known := routes[r]
		if known.block == 0 {
			known.block = blockOf(its)
		}
		for _, p := range its {
			outlasted := p.served.idle()
			if known.expiry > 0 && outlasted != nil && p.warm > 0 && known.lost(p, false) == 0 {
				known.expiry = max(known.expiry, outlasted.Truncate(time.Second)) // a longer one was paid for
			}
		}
	}
	return routes
}

// blockOf tells the step that a route's hits grow by.
func blockOf(hits []*pairing) int {
	const largest = 8192
	counts := make([]int, len(hits))
	stalls := false
	for i, p := range hits {
		counts[i] = p.call.Tokens.Hit()
		stalls = stalls || i > 0 && counts[i] == counts[i-1] && p.warm-counts[i] >= roundingTokens
	}
	slices.Sort(counts)
	counts = slices.Compact(counts)
	if len(counts) < 3 { // too few to tell steps that do not start at zero
		counts = slices.Insert(counts, 0, 0)
	}
	block := 0
	shortest := largest / 2
	for i := 1; i < len(counts); i++ {
		block = greatestDivisor(block, counts[i]-counts[i-1])
		shortest = min(shortest, counts[i]-counts[i-1])
	}
	if len(counts) == 2 || block > largest { // any one count divides itself, but blocks are powers of two as a rule
		block = greatestDivisor(block, largest)
	}
	if stalls { // hits that stand still while the prompt grows, and then jump, come in steps even if those are uneven
		block = max(block, shortest)
	}
	return block
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
