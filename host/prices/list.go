package prices

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// list is the prices of one period, checked.
type list struct {
	source api.PriceTable // without its earlier tables
	start  time.Time      // zero if it has always applied
	models map[modelKey]*api.ModelPrice
	*schedule
}

type modelKey struct {
	vendor vendors.Vendor // Unknown for a price on any route
	name   string
}

func newList(source api.PriceTable) (*list, error) {
	_, err := pricerule.Date(source.Date, time.UTC)
	if err != nil {
		return nil, worded.New(text.InDate, err)
	}
	_, err = pricerule.Currency(source.Currency)
	if err != nil {
		return nil, worded.New(text.InCurrency, err)
	}
	source.Earlier = nil
	l := &list{source: source, models: map[modelKey]*api.ModelPrice{}}
	for i := range source.Models {
		err = l.add(&source.Models[i])
		if err != nil {
			return nil, err
		}
	}
	l.schedule, err = newSchedule(source.Peak)
	if err != nil {
		return nil, err
	}
	if source.From == "" {
		return l, nil
	}
	l.start, err = pricerule.Start(source.From, l.zone)
	if err != nil {
		return nil, worded.New(text.InStart, err)
	}
	return l, nil
}

func (l *list) add(model *api.ModelPrice) error {
	if len(model.Names) == 0 || slices.Contains(model.Names, "") {
		return worded.New(text.PriceWithoutModel)
	}
	err := checkPrice(model)
	if err != nil {
		return fmt.Errorf("%.80s %w", model.Names[0], err)
	}
	for _, name := range model.Names {
		key := modelKey{vendors.Vendor(model.Vendor), name}
		if l.models[key] != nil {
			return worded.New(text.PricedTwice, name)
		}
		l.models[key] = model
	}
	return nil
}

// checkPrice finds what is wrong with a model's price. The error reads on from the model's name.
func checkPrice(model *api.ModelPrice) error {
	if model.Vendor != "" && !slices.Contains(vendors.Names(), model.Vendor) {
		return worded.New(text.UnknownVendor, model.Vendor, strings.Join(vendors.Names(), ", "))
	}
	all := []api.Rates{model.OffPeak}
	if model.Peak != nil {
		all = append(all, *model.Peak)
	}
	sizes := map[int]bool{}
	for _, tier := range model.Above {
		if tier.PromptTokens <= 0 || sizes[tier.PromptTokens] {
			return worded.New(text.BadTiers)
		}
		sizes[tier.PromptTokens] = true
		all = append(all, tier.Rates)
	}
	for _, rates := range all {
		for _, price := range []*float64{rates.Cached, rates.Uncached, writePrice(&rates), rates.Output} {
			if price == nil || *price < 0 || *price > pricerule.MostPrice {
				return worded.New(text.PricesMissing)
			}
		}
	}
	return nil
}

// writePrice is the price of input that is written to the cache.
func writePrice(rates *api.Rates) *float64 { return cmp.Or(rates.Written, rates.Uncached) }

// find gives the price that names a call's route most closely, or nil.
func (l *list) find(provider, model string) *api.ModelPrice {
	biller := vendors.Biller(provider)
	routed := provider + "/" + model
	return cmp.Or(
		l.models[modelKey{biller, routed}],
		l.models[modelKey{vendors.Unknown, routed}],
		l.models[modelKey{biller, model}],
		l.models[modelKey{vendors.Unknown, model}],
	)
}

func (l *list) rate(price *api.ModelPrice, at time.Time, promptTokens int) (Rate, bool) {
	tier := tierOf(price, promptTokens)
	switch {
	case tier != nil:
		return perToken(&tier.Rates, false), true
	case price.Peak != nil && at.IsZero():
		return Rate{}, false
	case price.Peak != nil && l.isPeak(at):
		return perToken(price.Peak, true), true
	}
	return perToken(&price.OffPeak, false), true
}

// tierOf is the highest tier that a prompt is above, or nil.
func tierOf(price *api.ModelPrice, promptTokens int) *api.PriceTier {
	var highest *api.PriceTier
	for i, tier := range price.Above {
		if promptTokens > tier.PromptTokens && (highest == nil || tier.PromptTokens > highest.PromptTokens) {
			highest = &price.Above[i]
		}
	}
	return highest
}

func perToken(rates *api.Rates, peak bool) Rate {
	const million = 1e6
	return Rate{
		Cached:   *rates.Cached / million,
		Uncached: *rates.Uncached / million,
		Written:  *writePrice(rates) / million,
		Output:   *rates.Output / million,
		Peak:     peak,
	}
}
