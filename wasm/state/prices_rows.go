package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// PriceRow is the prices of some models, as typed.
type PriceRow struct {
	Key    int
	Names  string
	Vendor string
	Base   *PriceLine
	Peak   *PriceLine // nil for a model without peak prices
	Tiers  []*PriceLine
}

// PriceLine is one set of prices, as typed.
type PriceLine struct {
	Key    int
	Above  string    // a tier's prompt size
	Prices [4]string // cached, uncached, written and output
}

// TypedRates spells prices as a PriceLine holds them.
func TypedRates(rates *api.Rates) [4]string {
	return [4]string{decimal(rates.Cached), decimal(rates.Uncached), decimal(rates.Written), decimal(rates.Output)}
}

func decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}

func (f *PriceForm) newKey() int {
	f.keys++
	return f.keys
}

func (f *PriceForm) newLine(rates *api.Rates) *PriceLine {
	return &PriceLine{Key: f.newKey(), Prices: TypedRates(rates)}
}

func (f *PriceForm) newRow(model *api.ModelPrice) *PriceRow {
	row := &PriceRow{Key: f.newKey(), Names: typedList(model.Names), Vendor: model.Vendor}
	row.Base = f.newLine(&model.OffPeak)
	if model.Peak != nil {
		row.Peak = f.newLine(model.Peak)
	}
	for _, tier := range model.Above {
		line := f.newLine(&tier.Rates)
		line.Above = strconv.Itoa(tier.PromptTokens)
		row.Tiers = append(row.Tiers, line)
	}
	return row
}

// FieldID is the id of the input that edits a field.
func (f *PriceForm) FieldID(field *string) string {
	if f.fieldKeys[field] == 0 {
		f.fieldKeys[field] = f.newKey()
	}
	return f.scope.ID("prices-" + strconv.Itoa(f.fieldKeys[field]))
}

// AddID is the id of the button that adds a row.
func (f *PriceForm) AddID() string { return f.scope.ID("prices-add") }

// AddRow adds a row that starts as a model's prices.
func (f *PriceForm) AddRow(model *api.ModelPrice) {
	row := f.newRow(model)
	f.Rows = append(f.Rows, row)
	f.scope.Focus(f.FieldID(&row.Names))
}

// RemoveRow removes a row.
func (f *PriceForm) RemoveRow(row *PriceRow) {
	f.Rows = slices.DeleteFunc(f.Rows, func(other *PriceRow) bool { return other == row })
	f.scope.Focus(f.AddID()) // or the focus would go with the row
}

// AddPeak gives a row empty peak prices.
func (f *PriceForm) AddPeak(row *PriceRow) {
	row.Peak = f.newLine(&api.Rates{})
	f.scope.Focus(f.FieldID(&row.Peak.Prices[0]))
}

// AddTier gives a row an empty tier.
func (f *PriceForm) AddTier(row *PriceRow) {
	line := f.newLine(&api.Rates{})
	row.Tiers = append(row.Tiers, line)
	f.scope.Focus(f.FieldID(&line.Above))
}

// RemoveLine removes a row's peak prices or one of its tiers.
func (f *PriceForm) RemoveLine(row *PriceRow, line *PriceLine) {
	if line == row.Peak {
		row.Peak = nil
	}
	row.Tiers = slices.DeleteFunc(row.Tiers, func(other *PriceLine) bool { return other == line })
	f.scope.Focus(f.FieldID(&row.Names))
}

// blank reports whether nothing was typed in the row.
func (row *PriceRow) blank() bool {
	isTyped := func(line *PriceLine) bool { return !line.blank() }
	return api.Blank(row.Names) && row.Base.blank() && row.Peak.blank() && !slices.ContainsFunc(row.Tiers, isTyped)
}

func (line *PriceLine) blank() bool {
	return line == nil || strings.TrimSpace(line.Above+strings.Join(line.Prices[:], "")) == ""
}

func typedList(items []string) string { return strings.Join(items, ", ") }
