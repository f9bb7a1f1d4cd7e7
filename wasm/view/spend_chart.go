package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// barScale measures days by their cost, or by their tokens where no call has a price.
type barScale struct {
	currency string
	inTokens bool
	tallest  *api.SpendGroup
}

func newBarScale(s *state.Spend) barScale {
	spend := s.Period.Value
	scale := barScale{spend.Pricing.Currency, spend.Total.Cost+spend.Previous.Cost == 0, &s.Bars[0].Now}
	for i := range s.Bars {
		for _, day := range []*api.SpendGroup{&s.Bars[i].Now, &s.Bars[i].Before} {
			if scale.measure(day) > scale.measure(scale.tallest) {
				scale.tallest = day
			}
		}
	}
	return scale
}

func (b barScale) measure(day *api.SpendGroup) float64 {
	if b.inTokens {
		return float64(day.Cached + day.Uncached + day.Output)
	}
	return day.Cost
}

func (b barScale) caption(l text.Lang, day *api.SpendGroup) string {
	if b.inTokens {
		return wording.Dotted(day.Key, l.T(text.CallsTokenCount, int(b.measure(day))))
	}
	return wording.Dotted(day.Key, spentText(&day.CallTotals, b.currency))
}

func (b barScale) bar(class string, day *api.SpendGroup) *ui.Node {
	if b.measure(day) == 0 {
		return ui.Span("")
	}
	height := strconv.FormatFloat(100*b.measure(day)/b.measure(b.tallest), 'f', 1, 64) + "%"
	return ui.Span(class, ui.Set("style", ui.Style{ui.Set("height", height)}))
}

// spendChart works only with the pointer. With the keyboard, a day is chosen from the dropdown under it.
func spendChart(l text.Lang, s *state.Spend) *ui.Node {
	scale := newBarScale(s)
	caption := l.T(text.SpendTallest, scale.caption(l, scale.tallest))
	if s.Hovered >= 0 {
		bar := &s.Bars[s.Hovered]
		caption = scale.caption(l, &bar.Now) + " (" + scale.caption(l, &bar.Before) + ")"
	} else if scale.inTokens {
		caption = l.T(text.SpendNoPrice)
	}
	bars := ui.Div("rt-spend-bars", ui.Set("role", "img"), ui.Set("aria-label", l.T(text.SpendChart)),
		ui.On("MouseLeave", func(*ui.Event) { s.Hovered = -1 }))
	for i := range s.Bars {
		bar := &s.Bars[i]
		day := ui.Div("rt-spend-day", ui.Set("data-day", bar.Now.Key), ui.Set("data-chosen", s.Day == bar.Now.Key),
			ui.On("MouseEnter", func(*ui.Event) { s.Hovered = i }),
			scale.bar("rt-spend-before", &bar.Before), scale.bar("rt-spend-now", &bar.Now))
		if s.Day == bar.Now.Key {
			day.With(ui.OnClick(func() { s.Regroup(s.By, "") }))
		} else if bar.Now.Calls+bar.Now.Experiments.Calls > 0 {
			day.With(ui.OnClick(func() { s.Regroup(s.By, bar.Now.Key) }))
		}
		bars.With(day)
	}
	legend := ui.Div("rt-x-legend", ui.Span("rt-spacer", ui.Text(caption)),
		ui.Span("rt-x-key rt-spend-before", ui.Text(l.T(text.SpendBefore, s.Days))),
		ui.Span("rt-x-key rt-spend-now", ui.Text(l.T(text.SpendLast, s.Days))))
	ends := ui.Div("rt-spend-ends",
		ui.Span("", ui.Text(s.Bars[0].Now.Key)), ui.Span("", ui.Text(s.Bars[len(s.Bars)-1].Now.Key)))
	return ui.Div("rt-spend-chart", legend, bars, ends)
}
