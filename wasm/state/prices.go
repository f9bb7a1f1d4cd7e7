package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// PriceScope is which calls get the prices that are saved.
type PriceScope int

// The scopes, in the order that they are offered.
const (
	PriceNewCalls PriceScope = iota
	PriceCallsSince
	PriceAllCalls
)

// PriceForm is the dialog that edits the price table. Its fields hold what is typed.
type PriceForm struct {
	Open       bool
	Stored     Loaded[api.Prices]
	Generation int // a new one replaces the inputs, which then show the fields
	Saving     bool
	Err        error
	Faults     map[*string]string // what was wrong with each field at the last Save

	Date, Currency, Offset, Days, Hours, Holidays string

	Rows        []*PriceRow
	ChosenScope PriceScope // as chosen; see Scope
	Since       string

	scope     *loop.Scope
	saved     func()
	keys      int
	fieldKeys map[*string]int
}

// NewPriceForm returns a closed form. saved runs each time that it has stored a table.
func NewPriceForm(scope *loop.Scope, saved func()) *PriceForm {
	return &PriceForm{scope: scope, saved: saved}
}

// Show opens the form with the stored table.
func (f *PriceForm) Show() {
	f.Open = true
	f.Err = nil
	f.Stored.drop()
	load(f.scope, &f.Stored, "prices", func() {
		f.Since = f.Stored.Value.Table.From
		f.Fill(&f.Stored.Value.Table)
	})
}

// Close discards what was typed.
func (f *PriceForm) Close() { f.Open = false }

// Fill sets every field from a table.
func (f *PriceForm) Fill(table *api.PriceTable) {
	f.Generation++
	f.Faults = nil
	f.fieldKeys = map[*string]int{}
	f.Date = table.Date
	f.Currency = table.Currency
	f.Offset = decimal(&table.Peak.UTCOffset)
	f.Days = typedList(f.dayNames(table.Peak.Days))
	f.Hours = typedList(table.Peak.Hours)
	f.Holidays = typedList(table.Peak.Holidays)
	f.Rows = nil
	for i := range table.Models {
		f.Rows = append(f.Rows, f.newRow(&table.Models[i]))
	}
	f.ChosenScope = PriceNewCalls
	if f.Stored.Value.Pending {
		f.ChosenScope = PriceCallsSince
	}
}

// dayNames gives stored days in the page's language. One that is wrong stays as it is, to be corrected.
func (f *PriceForm) dayNames(stored []string) (names []string) {
	for _, name := range stored {
		days, err := pricerule.Days(name)
		if err != nil {
			names = append(names, name)
		}
		for _, day := range days {
			names = append(names, pricerule.DayName(f.scope.Lang(), day))
		}
	}
	return names
}

// ChangesCurrency reports whether the typed currency is another than the stored one.
func (f *PriceForm) ChangesCurrency() bool {
	return !pricerule.SameCurrency(f.Currency, f.Stored.Value.Table.Currency)
}

// Scope is which calls get the prices. Costs in two currencies cannot be added up, so a new one reprices all.
func (f *PriceForm) Scope() PriceScope {
	if f.ChangesCurrency() {
		return PriceAllCalls
	}
	return f.ChosenScope
}

// Save stores the table and closes the form, or keeps it open with the reason why not.
func (f *PriceForm) Save() {
	if f.Saving {
		return
	}
	reader := priceReader{lang: f.scope.Lang(), faults: map[*string]string{}, priced: map[[2]string]bool{}}
	table := reader.table(f)
	f.Err = nil
	f.Faults = reader.faults
	if reader.first != nil {
		f.scope.Reveal(f.FieldID(reader.first))
		return
	}
	f.Saving = true
	post(f.scope, "prices", table, func(_ *api.Prices, err error) {
		f.Saving = false
		f.Err = err
		if err == nil {
			f.Close()
			f.saved()
		}
	})
}
