// Package prices holds what costs are estimated from: the user's prices.json or else DeepSeek's prices,
// and behind either a catalog of other vendors' prices.
package prices

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
)

// Path is where the user's table is kept. It stays there when the dumps move.
func Path(s *settings.Settings) string { return filepath.Join(s.DefaultRoot(), "prices.json") }

// Table prices calls.
type Table struct {
	api.PriceTable
	// Problem is why the user's file cannot be used. No model has a price then, since a built-in one may be wrong.
	Problem error

	own     history
	catalog history // empty if it is in another currency
}

// Load reads the user's table, or gives the built-in one if there is none.
func Load(s *settings.Settings) *Table {
	var stored *api.PriceTable
	err := jsonfile.Read(Path(s), &stored)
	if err != nil {
		return &Table{PriceTable: Presets()[0], Problem: err}
	}
	if stored == nil {
		stored = &Presets()[0]
	}
	table, err := New(*stored)
	if err != nil {
		return &Table{PriceTable: *stored, Problem: fmt.Errorf("%s: %w", Path(s), err)}
	}
	return table
}

// New checks a table.
func New(source api.PriceTable) (*Table, error) {
	own, err := newHistory(source)
	if err != nil {
		return nil, err
	}
	table := &Table{PriceTable: source, own: own}
	// Before the user's first prices start, the built-in ones apply, as they did before there was a file.
	for _, preset := range presetLists() {
		if !own[0].start.IsZero() && pricerule.SameCurrency(preset.source.Currency, source.Currency) {
			table.own = append(history{preset}, own...)
		}
	}
	if pricerule.SameCurrency(source.Currency, catalogCurrency) {
		table.catalog = catalogHistory()
	}
	return table, nil
}

// UsesCatalog reports whether models that the table does not name are priced from the catalog.
func (t *Table) UsesCatalog() bool { return len(t.catalog) > 0 }

// Pending reports whether the table's prices have yet to start.
func (t *Table) Pending(now time.Time) bool { return len(t.own.since(now)) > 1 }

// Pricing names the table for a reply.
func (t *Table) Pricing() api.Pricing {
	pricing := api.Pricing{Currency: t.Currency, Date: t.Date}
	if t.Problem != nil {
		pricing.Problem = worded.Problem(t.Problem)
	}
	return pricing
}

// Rate is the price of one token of each sort.
type Rate struct {
	Cached, Uncached, Written, Output float64
	Peak                              bool
}

// Cost prices a call's tokens.
func (r Rate) Cost(tokens *api.Tokens) float64 {
	written := 0
	if tokens.Written != nil {
		written = *tokens.Written
	}
	return float64(tokens.Hit())*r.Cached +
		float64(tokens.Uncached-written)*r.Uncached +
		float64(written)*r.Written +
		float64(tokens.Output)*r.Output
}

// Rate is the price of a call that started at a time with a prompt of a size, and whether it is known.
// The user's prices of that time come first, then the catalog's. A model that had no price then takes
// the first that it was given later, so that adding a model also prices the calls that were made with it.
func (t *Table) Rate(provider, model string, at time.Time, promptTokens int) (Rate, bool) {
	if t.Problem != nil {
		return Rate{}, false
	}
	own := t.own.since(at)
	current, later := own[:1], own[1:]
	for _, lists := range [...]history{current, t.catalog.since(at), later} {
		for _, list := range lists {
			price := list.find(provider, model)
			if price != nil {
				return list.rate(price, at, promptTokens)
			}
		}
	}
	return Rate{}, false
}
