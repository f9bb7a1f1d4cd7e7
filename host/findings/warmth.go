package findings

import (
	"math"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// warmth is how much of a session's first call came from the cache that other sessions left, in shares from 0 to 1.
//
// A hit covers the start of a request, and often ends inside the tool definitions. An uncached token costs up to
// fifty times a cached one, so even a small uncached rest matters. It is spread evenly over the tools.
type warmth struct{ system, tools, messages float64 }

// firstBilled gives the position of the first conversation call that has token counts.
func (st *study) firstBilled() (position int, found bool) {
	n := slices.IndexFunc(st.steps, func(s step) bool { return st.Accounts[s.at].Tokens != nil })
	if n < 0 {
		return 0, false
	}
	return st.steps[n].at, true
}

// measureWarmth lays the first call's hit over its system prompt, tool definitions and messages.
func (st *study) measureWarmth() warmth {
	i, billed := st.firstBilled()
	if !billed || st.Accounts[i].Tokens.Hit() == 0 {
		return warmth{}
	}
	call, counts := st.Calls[i], st.Accounts[i].Tokens
	system, tools, messages := st.estimate(call.System), st.estimate(call.Tools), 0.0
	for n, object := range call.Messages(0) {
		if n == 0 && object.Class() == message.System {
			system += st.estimate(object)
		} else {
			messages += st.estimate(object)
		}
	}
	// The hit is scaled from the provider's count to our estimate.
	hit := (system + tools + messages) * float64(counts.Hit()) / float64(max(counts.Prompt(), 1))

	// Where the messages start is only estimated. A hit that ends near there is taken to reach them.
	const doubt = 0.2
	header := system + tools
	if hit >= header-doubt*min(header, messages) {
		// A branch's old messages are cached and its new one is not, so all are priced as most of them are.
		return warmth{1, 1, math.Round(covered(hit-header, messages))}
	}
	if vendors.Of(call.Provider, call.Model) == vendors.Anthropic { // whose cache has the tools first
		return warmth{system: covered(hit-tools, system), tools: covered(hit, tools)}
	}
	return warmth{system: covered(hit, system), tools: covered(hit-system, tools)}
}

// covered is the share of some tokens that a hit covers, if it starts where they do.
func covered(hit, tokens float64) float64 { return min(max(hit/max(tokens, 1), 0), 1) }
