package state

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// priceReader turns the form's fields into a table, and notes what is wrong with each.
type priceReader struct {
	lang   text.Lang
	faults map[*string]string // by field
	first  *string            // the topmost field with a fault
	priced map[[2]string]bool // vendor and model
}

func (r *priceReader) refuse(field *string, why string) {
	r.faults[field] = why
	if r.first == nil {
		r.first = field
	}
}

func (r *priceReader) check(field *string, err error) {
	if wrong, ok := errors.AsType[*pricerule.ValueError](err); ok {
		r.refuse(field, wrong.In(r.lang))
	}
}

func (r *priceReader) table(f *PriceForm) *api.PriceTable {
	table := &api.PriceTable{Models: []api.ModelPrice{}}
	for _, row := range f.Rows {
		if !row.blank() {
			table.Models = append(table.Models, r.model(row))
		}
	}
	table.Date = r.date(&f.Date, f.Date)
	currency, err := pricerule.Currency(f.Currency)
	r.check(&f.Currency, err)
	table.Currency = currency
	table.Peak = r.peak(f)
	switch f.Scope() {
	case PriceNewCalls:
		table.From = api.FromNow
	case PriceCallsSince:
		table.From = strings.TrimSpace(f.Since)
		_, err := pricerule.Start(f.Since, time.UTC)
		r.check(&f.Since, err)
		if table.From == "" {
			r.refuse(&f.Since, r.lang.T(text.PricesNoStart))
		}
	case PriceAllCalls:
	}
	return table
}

func (r *priceReader) date(field *string, typed string) string {
	day, err := pricerule.Date(typed, time.UTC)
	r.check(field, err)
	return day.Format(time.DateOnly)
}

func (r *priceReader) peak(f *PriceForm) api.PeakHours {
	peak := api.PeakHours{Days: []string{}, Hours: pricerule.Ranges(f.Hours), Holidays: []string{}}
	if !api.Blank(f.Offset) {
		offset, err := pricerule.Number(f.Offset, -pricerule.MostOffset, pricerule.MostOffset, text.PricesNotOffset)
		r.check(&f.Offset, err)
		peak.UTCOffset = offset
	}
	for _, span := range peak.Hours {
		_, err := pricerule.ReadHours(span)
		r.check(&f.Hours, err)
	}
	for _, typed := range pricerule.Ranges(f.Days) {
		days, err := pricerule.Days(typed)
		r.check(&f.Days, err)
		for _, day := range days {
			peak.Days = append(peak.Days, pricerule.DayName(text.English, day))
		}
	}
	for _, typed := range pricerule.Names(f.Holidays) {
		peak.Holidays = append(peak.Holidays, r.date(&f.Holidays, typed))
	}
	return peak
}

func (r *priceReader) model(row *PriceRow) api.ModelPrice {
	model := api.ModelPrice{Names: pricerule.Names(row.Names), Vendor: row.Vendor}
	if len(model.Names) == 0 {
		r.refuse(&row.Names, r.lang.T(text.PricesNoName))
	}
	for _, name := range model.Names {
		key := [2]string{row.Vendor, name}
		if r.priced[key] {
			r.refuse(&row.Names, r.lang.T(text.PricesTwice, name))
		}
		r.priced[key] = true
	}
	model.OffPeak = r.rates(row.Base)
	if !row.Peak.blank() {
		model.Peak = new(r.rates(row.Peak))
	}
	for _, line := range row.Tiers {
		if line.blank() {
			continue
		}
		tokens, err := pricerule.Tokens(line.Above)
		sameSize := func(tier api.PriceTier) bool { return tier.PromptTokens == tokens }
		if slices.ContainsFunc(model.Above, sameSize) {
			r.refuse(&line.Above, r.lang.T(text.PricesTwice, line.Above))
		}
		r.check(&line.Above, err)
		model.Above = append(model.Above, api.PriceTier{PromptTokens: tokens, Rates: r.rates(line)})
	}
	return model
}

func (r *priceReader) rates(line *PriceLine) api.Rates {
	cached, uncached, written, output := &line.Prices[0], &line.Prices[1], &line.Prices[2], &line.Prices[3]
	rates := api.Rates{Cached: r.price(cached), Uncached: r.price(uncached)}
	if !api.Blank(*written) {
		rates.Written = r.price(written)
	}
	rates.Output = r.price(output)
	return rates
}

func (r *priceReader) price(field *string) *float64 {
	price, err := pricerule.Number(*field, 0, pricerule.MostPrice, text.PricesNotNumber)
	r.check(field, err)
	if api.Blank(*field) {
		r.refuse(field, r.lang.T(text.PricesNoPrice))
	}
	return &price
}
