package ledger

import (
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// route is a model behind a provider. Each has a cache of its own.
type route struct{ provider, model string }

func routeOf(call *api.Call) route { return route{call.Provider, call.Model} }

// effect is what a change does to a route's cached prefix.
type effect uint8

const (
	unknown effect = iota
	keeps
	breaks
)

// rules is how a route's cache behaves. Where a field is zero nothing is known, and the route's own counts decide.
type rules struct {
	vendor vendors.Vendor
	model  string // the start of the names of the models that the row is for

	// reports says that the route counts cached tokens. DSH's pi-ai adapter leaves out a count of zero,
	// so from such a route a call without one was a full miss.
	reports bool
	block   int           // a hit grows in steps of this many tokens
	minimum int           // a shorter prompt may not be cached at all
	expiry  time.Duration // an unused prefix may go after this long

	effort        effect // of asking for another one
	defaultEffort string // what a request that names none gets
	addedTool     effect // of adding a tool that a message announces
}

// wholeRequests is the block of a cache whose entries end where a request did.
const wholeRequests = 1

// routeTable gives each route the first row that fits. docs/cache.md names the sources.
var routeTable = []rules{
	{
		vendor: vendors.DeepSeek, model: "deepseek-flash", reports: true, block: wholeRequests, expiry: 2 * time.Hour,
		effort: breaks, defaultEffort: "high", addedTool: keeps,
	},
	{
		vendor: vendors.DeepSeek, reports: true, block: wholeRequests, expiry: 2 * time.Hour,
		effort: breaks, defaultEffort: "high", addedTool: breaks,
	},
	{
		vendor: vendors.Anthropic, reports: true, block: wholeRequests, minimum: 4096, expiry: 5 * time.Minute,
		effort: breaks,
	},
	{vendor: vendors.OpenAI, reports: true, minimum: 1024, expiry: 5 * time.Minute},
	{vendor: vendors.Gemini, reports: true, minimum: 4096},
}

func rulesOf(r route) rules {
	vendor := vendors.Of(r.provider, r.model)
	for _, row := range routeTable {
		if row.vendor == vendor && strings.HasPrefix(r.model, row.model) {
			return row
		}
	}
	return rules{}
}
