package view

import (
	"fmt"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// callsView lists every call of a session, under its totals, its plot and its dearest misses.
func callsView(l text.Lang, t *state.Tab) *ui.Node {
	c, prices := t.Calls, t.Prices
	summary := c.Summary
	if summary == nil {
		return loadingOrFailure(l, &state.Fetch{Err: c.Err, Retry: c.Refresh}, text.ReadFailed)
	}
	root := ui.Div("rt-calls", errorNotice(l.T(text.ReadFailed), c.Err, retryButton(l, c.Refresh)),
		problemNotice(toneWarn, l.T(text.PricesUnusable), summary.Pricing.Problem))
	if summary.Total == 0 {
		return root.With(nothingCaptured(l, t.Viewer.Outline))
	}
	totals := ui.Memo([...]any{summary, c.Family.Value, l}, func() *ui.Node { return callTotals(l, c) })
	return root.With(
		ui.Div("rt-calls-totals", totals, ui.Span("rt-calls-gaps", ui.Text(wording.LeftOut(l, &summary.Totals))),
			button(l.T(text.PricesOf, summary.Pricing.Date), prices.Show, opensDialog, icon(iconEdit))),
		ui.Div("rt-calls-overview", callsPlot(l, c), dearestMisses(l, c)),
		callsTable(l, c))
}

func callTotals(l text.Lang, c *state.Calls) *ui.Node {
	totals, currency := &c.Summary.Totals, c.Summary.Pricing.Currency
	tokens := l.T(text.CompareTokenCounts, totals.Cached, totals.Uncached, totals.Output)
	lostTokens := l.T(text.CallsTokenCount, totals.LostTokens)
	figures := ui.El("dl", "rt-x-figures",
		figure(l.T(text.TabCalls), text.Number(totals.Calls), ""),
		figure(l.T(text.CallsCost), wording.TotalCost(totals, currency), ""),
		ui.If(totals.Experiments.Calls > 0, figure(l.T(text.AskInCost), wording.Experiments(l, totals, currency), "")),
		figure(l.T(text.CallsHitRate), wording.HitRate(totals), tokens),
		figure(l.T(text.CallsLost), wording.TotalLoss(l, totals, currency), lostTokens))
	if family := c.Family.Value; family != nil && len(family.Sessions) > 1 {
		label := l.T(text.CallsFamily, len(family.Sessions))
		hint := l.T(text.CallsFamilyHint, family.Totals.Calls)
		figures.With(figure(label, wording.TotalCost(&family.Totals, currency), hint))
	}
	return figures
}

func callsPlot(l text.Lang, c *state.Calls) *ui.Node {
	f := c.Figure
	caption, marker := l.T(text.CallsPlotTop, f.Top), ""
	if c.Hovered >= 0 {
		column := f.Columns[c.Hovered]
		x, width := f.Slot(c.Hovered)
		caption = wording.PlotColumn(l, column)
		marker = fmt.Sprintf("M%.1f 0h%.1fv%dh%.1fz", x, width, plot.Height, -width)
	}
	path := func(class, data string) *ui.Node { return ui.El("path", class, ui.Set("d", data)) }
	bars := ui.Memo(f, func() *ui.Node {
		return ui.Fragment(path("rt-plot-cached", f.Cached), path("rt-plot-uncached", f.Uncached),
			path("rt-plot-miss", f.Misses), path("rt-plot-compaction", f.Compactions))
	})
	box := fmt.Sprintf("0 0 %d %d", plot.Width, plot.Height+plot.MarkHeight)
	picture := ui.El("svg", "", ui.Set("viewBox", box), ui.Set("preserveAspectRatio", "none"),
		ui.Set("role", "img"), ui.Set("aria-label", l.T(text.CallsPlot)), ui.Set("data-over", c.Hovered >= 0),
		ui.On("MouseMove", func(e *ui.Event) { c.Hovered = f.At(e.X / e.Width) }),
		ui.On("MouseLeave", func(*ui.Event) { c.Hovered = -1 }),
		ui.On("Click", func(e *ui.Event) {
			if n := f.At(e.X / e.Width); n >= 0 {
				c.OpenColumn(n)
			}
		}),
		path("rt-plot-marker", marker), bars)
	return ui.Div("rt-calls-plot", plotLegend(l, caption), picture)
}

func plotLegend(l text.Lang, caption string) *ui.Node {
	key := func(class string, name text.Phrase) *ui.Node { return ui.Span("rt-x-key "+class, ui.Text(l.T(name))) }
	return ui.Div("rt-x-legend", ui.Span("rt-spacer", ui.Text(caption)),
		key("rt-plot-cached", text.CallsCached),
		key("rt-plot-uncached", text.CallsUncached),
		key("rt-plot-miss", text.CallsMiss),
		key("rt-plot-compaction", text.PurposeCompaction))
}

func dearestMisses(l text.Lang, c *state.Calls) *ui.Node {
	none := text.CallsNoMisses
	if c.Summary.Totals.CacheCounted == 0 {
		none = text.CallsNoCacheCounts
	}
	list := ui.Div("rt-calls-miss-list", ui.If(len(c.Summary.Misses) == 0, softNote(l.T(none))))
	for i := range c.Summary.Misses {
		call := &c.Summary.Misses[i]
		open := ui.OnClick(func() { c.GoTo(call.Index, call.Seq, state.AskCache) })
		line := ui.Memo([...]any{call, l}, func() *ui.Node {
			return ui.Fragment(
				ui.Span("rt-number", ui.Text(strconv.Itoa(call.Seq))),
				ui.Span("rt-summary", ui.Text(wording.Cause(l, call))),
				ui.Span("rt-size", ui.Text("≈ "+l.T(text.CallsTokenCount, *call.Cache.LostTokens))),
				ui.Span("rt-calls-loss", ui.Text(wording.Money(call.Cache.LostCost, c.Summary.Pricing.Currency))))
		})
		list.With(bareButton("rt-x-line", open, line))
	}
	title := l.T(text.CallsDearest)
	return ui.El("section", "rt-calls-misses", ui.Set("aria-label", title), ui.El("h3", "", ui.Text(title)), list)
}
