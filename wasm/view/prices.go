package view

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// priceColumns heads the prices of a state.PriceLine.
var priceColumns = []text.Phrase{text.CallsCached, text.CallsUncached, text.PricesWritten, text.CallsOutput}

// pricesDialog edits the table that costs are estimated from.
func pricesDialog(l text.Lang, f *state.PriceForm) *ui.Node {
	if !f.Open {
		return nil
	}
	content := whenLoaded(l, &f.Stored, func(stored *api.Prices) *ui.Node {
		var presets ui.Group
		for _, preset := range stored.Presets {
			presets = append(presets, button(l.T(text.PricesPreset, preset.Currency), func() { f.Fill(&preset) }))
		}
		return ui.Fragment(
			problemNotice(toneWarn, l.T(text.PricesUnusable), stored.Problem),
			priceFields(l, f, stored),
			priceScope(l, f),
			errorNotice(l.T(text.PricesNotSaved), f.Err),
			dialogButtons(presets, ui.Span("rt-spacer"),
				action("", l.T(text.Cancel), f.Close),
				action("rt-primary", l.T(text.PricesSave), f.Save, ui.Set("aria-busy", f.Saving))))
	})
	return dialog(l, "rt-prices", l.T(text.PricesTitle), f.Close, content)
}

// priceField is an input, and under it what is wrong with it.
func priceField(f *state.PriceForm, label string, value *string, items ...ui.Item) *ui.Node {
	id, fault := f.FieldID(value), f.Faults[value]
	input := typedField(label, value, ui.Set("id", id), ui.Set("aria-invalid", fault != ""), onEnter(f.Save))
	if fault == "" {
		return ui.Fragment(input.With(items...))
	}
	return ui.Fragment(input.With(items...).With(ui.Set("aria-describedby", id+"-fault")),
		ui.Div("rt-prices-fault", ui.Set("id", id+"-fault"), ui.Text(fault)))
}

func priceFields(l text.Lang, f *state.PriceForm, stored *api.Prices) *ui.Node {
	labelled := func(class string, label text.Phrase, value *string) *ui.Node {
		return ui.El("label", class, ui.Text(l.T(label)), priceField(f, l.T(label), value))
	}
	table := priceTable(l)
	for _, row := range f.Rows {
		table.With(priceRow(l, f, row))
	}
	add := button("+ "+l.T(text.PricesAdd), func() { f.AddRow(&api.ModelPrice{}) }, ui.Set("id", f.AddID()))
	return ui.Div("rt-prices-form", ui.Set("key", f.Generation),
		softNote(l.T(text.PricesHint)),
		table,
		ui.Div("", add),
		ui.Div("rt-prices-fields",
			labelled("", text.PricesDate, &f.Date),
			labelled("", text.PricesCurrency, &f.Currency),
			labelled("", text.PricesOffset, &f.Offset),
			labelled("", text.PricesHours, &f.Hours),
			labelled("", text.PricesDays, &f.Days),
			labelled("rt-prices-wide", text.PricesHolidays, &f.Holidays)),
		priceCatalog(l, f, stored),
		ui.El("code", "rt-x-soft", ui.Text(stored.Path)))
}

// priceTable has only its heading. Each model is a tbody in it.
func priceTable(l text.Lang) *ui.Node {
	heading := ui.El("tr", "")
	for _, name := range append([]text.Phrase{text.PricesModels, text.PricesWhen}, priceColumns...) {
		heading.With(ui.El("th", "", ui.Text(l.T(name))))
	}
	return ui.El("table", "", ui.El("thead", "", heading))
}

func priceRow(l text.Lang, f *state.PriceForm, row *state.PriceRow) *ui.Node {
	removable := func(line *state.PriceLine) *ui.Node {
		return ui.El("td", "", iconButton(iconClose, l.T(text.PricesRemoveLine), func() { f.RemoveLine(row, line) }))
	}
	base := text.PricesStandard
	var more ui.Group
	if row.Peak != nil {
		base = text.PricesOffPeak
		more = append(more, ui.El("tr", "", ui.Set("key", row.Peak.Key),
			priceCells(l, f, row.Peak, text.PricesPeak), removable(row.Peak)))
	}
	for _, tier := range row.Tiers {
		more = append(more, ui.El("tr", "", ui.Set("key", tier.Key),
			priceCells(l, f, tier, text.PricesAbove), removable(tier)))
	}
	vendors := []option{{"", l.T(text.PricesAnyVendor)}}
	for _, vendor := range f.Stored.Value.Vendors {
		vendors = append(vendors, option{vendor, l.T(text.PricesOnlyVendor, vendor)})
	}
	model := ui.El("td", "rt-prices-model", ui.Set("rowSpan", len(more)+2),
		priceField(f, l.T(text.PricesModels), &row.Names),
		dropdown(l.T(text.PricesVendor), vendors, row.Vendor, func(vendor string) { row.Vendor = vendor }))
	remove := iconButton(iconClose, l.T(text.PricesRemove), func() { f.RemoveRow(row) })
	add := ui.El("td", "", ui.Set("colSpan", len(priceColumns)+2),
		ui.If(row.Peak == nil, button("+ "+l.T(text.PricesPeak), func() { f.AddPeak(row) })),
		button("+ "+l.T(text.PricesAddTier), func() { f.AddTier(row) }))
	return ui.El("tbody", "", ui.Set("key", row.Key),
		ui.El("tr", "", ui.Set("key", row.Base.Key), model, priceCells(l, f, row.Base, base), ui.El("td", "", remove)),
		more,
		ui.El("tr", "", ui.Set("key", "add"), add))
}

// priceCells says when a line applies, and gives its fields.
func priceCells(l text.Lang, f *state.PriceForm, line *state.PriceLine, when text.Phrase) ui.Group {
	heading := ui.El("td", "rt-prices-when")
	if when == text.PricesAbove {
		above := priceField(f, l.T(when), &line.Above,
			ui.Set("inputMode", "numeric"), ui.Set("placeholder", l.T(text.PricesTokens)))
		heading.With(ui.El("label", "", ui.Text(l.T(when)), above))
	} else {
		heading.With(ui.Text(l.T(when)))
	}
	cells := ui.Group{heading}
	for i, sort := range priceColumns {
		price := priceField(f, l.T(when)+" · "+l.T(sort), &line.Prices[i], ui.Set("inputMode", "decimal"))
		cells = append(cells, ui.El("td", "", price))
	}
	return cells
}

// priceCatalog lists the built-in prices, each with a button that copies it into the user's table.
func priceCatalog(l text.Lang, f *state.PriceForm, stored *api.Prices) *ui.Node {
	line := func(names, when string, rates *api.Rates) *ui.Node {
		row := ui.El("tr", "", ui.El("td", "rt-prices-model", ui.Text(names)),
			ui.El("td", "rt-prices-when", ui.Text(when)))
		for _, price := range state.TypedRates(rates) {
			row.With(ui.El("td", "", ui.Text(price)))
		}
		return row
	}
	table := priceTable(l)
	for _, model := range stored.Catalog.Models {
		change := iconButton(iconEdit, l.T(text.PricesChange, model.Names[0]), func() { f.AddRow(&model) })
		base := line(strings.Join(model.Names, ", "), l.T(text.PricesStandard), &model.OffPeak)
		body := ui.El("tbody", "", base.With(ui.El("td", "", change)))
		for _, tier := range model.Above {
			body.With(line("", l.T(text.PricesAbove)+" "+text.Number(tier.PromptTokens), &tier.Rates))
		}
		table.With(body)
	}
	hint := text.PricesCatalogOff
	if stored.InUse {
		hint = text.PricesCatalogHint
	}
	summary := ui.El("summary", "", ui.Text(l.T(text.PricesCatalog, stored.Catalog.Date)))
	// The key folds it when a row is added, which brings that row into view.
	return ui.El("details", "", ui.Set("key", len(f.Rows)), summary, softNote(l.T(hint)), table)
}

func priceScope(l text.Lang, f *state.PriceForm) *ui.Node {
	scopes := []string{l.T(text.PricesNewCalls), l.T(text.PricesCallsSince), l.T(text.PricesAllCalls)}
	effect := text.PricesKeepsOlder
	switch {
	case f.ChangesCurrency():
		effect = text.PricesNewCurrency
	case f.ChosenScope == state.PriceAllCalls:
		effect = text.PricesRepricesAll
	}
	since := priceField(f, l.T(text.PricesStart), &f.Since, ui.Set("placeholder", "2027-01-01"))
	return ui.Div("rt-prices-scope",
		ui.Text(l.T(text.PricesApply)),
		choice(l.T(text.PricesApply), scopes, int(f.Scope()), func(i int) { f.ChosenScope = state.PriceScope(i) }),
		ui.If(f.Scope() == state.PriceCallsSince, since),
		softText(l.T(effect)))
}
