package report

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

func (r *report) addCalls() {
	const tableRows, mostUnfolded, rowSize = 250, 40, 300
	totals := new(api.CallTotals)
	for i := range r.calls {
		totals.Add(&r.calls[i])
	}
	r.addFigures(totals)
	if totals.Uncounted < totals.Calls {
		r.add(0, func(out *document.Out) { out.Template(page(), "plot", r.chart()) })
	}
	for calls := range slices.Chunk(r.calls, tableRows) {
		title := r.CallRange(calls[0].Seq, calls[len(calls)-1].Seq)
		r.addFold(fold{Title: title, Open: len(r.calls) <= mostUnfolded}, func() {
			r.add(rowSize*len(calls), func(out *document.Out) { r.drawTable(out, calls) })
		})
	}
}

func (r *report) addFigures(totals *api.CallTotals) {
	pricing := r.ledger.Pricing
	var figures []document.Passage
	figure := func(name text.Phrase, value string) {
		figures = append(figures, document.Passage{Label: r.Say(name), Text: r.mask(value)})
	}
	tokens := func(count, calls int) string {
		if calls == 0 {
			return wording.Unknown
		}
		return text.Number(count)
	}
	figure(text.TabCalls, text.Number(totals.Calls))
	figure(text.CallsCached, tokens(totals.Cached, totals.CacheCounted))
	figure(text.CallsUncached, tokens(totals.Uncached, totals.Calls-totals.Uncounted))
	figure(text.CallsOutput, tokens(totals.Output, totals.Calls-totals.Uncounted))
	figure(text.CallsHitRate, wording.HitRate(totals))
	figure(text.CallsCost, wording.TotalCost(totals, pricing.Currency))
	figure(text.CallsLost, wording.TotalLoss(r.Lang, totals, pricing.Currency))
	r.add(0, func(out *document.Out) { out.Template(page(), "figures", figures) })

	prices := r.Quote(text.PricesOf, pricing.Date)
	if pricing.Problem.Exists() { // which names a path of this machine
		prices = r.Say(text.PricesUnusable)
	}
	r.addNote(soft(dotted(prices, r.mask(wording.LeftOut(r.Lang, totals)))))
}

type chart struct {
	Caption                        mask.Text
	Legend                         []document.Note
	Columns                        []api.Column
	Bars                           []bar
	Width, Height, HeightWithMarks int
}

// bar is where a pointer finds a column.
type bar struct {
	Label    mask.Text
	Seq      int
	X, Width float64
}

func (r *report) chart() chart {
	figure := plot.Draw(plot.Columns(r.calls))
	view := chart{
		Caption: r.Say(text.CallsPlotTop, figure.Top),
		Legend: []document.Note{
			{Class: "cached", Text: r.Say(text.CallsCached)},
			{Class: "uncached", Text: r.Say(text.CallsUncached)},
			{Class: "miss", Text: r.Say(text.CallsMiss)},
			{Class: "compaction", Text: r.Say(text.PurposeCompaction)},
		},
		Columns: figure.Columns, Width: plot.Width, Height: plot.Height, HeightWithMarks: plot.Height + plot.MarkHeight,
	}
	for n, column := range figure.Columns {
		x, width := figure.Slot(n)
		view.Bars = append(view.Bars, bar{r.mask(wording.PlotColumn(r.Lang, column)), column.Seq, x, width})
	}
	return view
}

var headings = []text.Phrase{
	text.ReportCall, text.CallsTurn, text.CallsTime, text.CallsModel, text.CallsStatus, text.CallsFirstToken,
	text.CallsDuration, text.CallsCached, text.CallsUncached, text.CallsOutput, text.CallsCost, text.ReportNote,
}

func (r *report) drawTable(out *document.Out, calls []api.Call) {
	var names []mask.Text
	for _, heading := range headings {
		names = append(names, r.Say(heading))
	}
	out.Template(page(), "table", names)
	for i := range calls {
		r.drawRow(out, &calls[i])
	}
	out.Constant("</tbody></table></div>")
}

func (r *report) drawRow(out *document.Out, call *api.Call) {
	seq := document.Digits(call.Seq)
	out.Fill(r.stencil.row[call.Status == api.StatusError], seq)
	cached, uncached, output, _ := wording.TokenCounts(call)
	for _, cell := range []mask.Text{
		seq, document.Digits(call.Turn), r.mask(utc(call.At, "01-02 15:04:05")),
		r.labels.Mask(call.Model), r.labels.Mask(wording.Status(r.Lang, call.Status)),
		r.mask(wording.Duration(call.FirstTokenMs)), r.mask(wording.Duration(call.Ms)),
		r.mask(cached), r.mask(uncached), r.mask(output), r.money(call.Cost),
	} {
		out.Fill(r.stencil.cell, cell)
	}
	remarks := dotted(r.mask(wording.Remarks(r.Lang, call)), r.failure(call))
	if cause := wording.Cause(r.Lang, call); cause != "" {
		out.Fill(r.stencil.cellWithCause, seq, r.mask(cause), remarks)
	} else {
		out.Fill(r.stencil.cell, remarks)
	}
}

// failure reads the whole message, since the account has only its start, which may end inside a secret.
func (r *report) failure(call *api.Call) mask.Text {
	if call.Failure == "" || !r.whole {
		return mask.Text{}
	}
	response, _ := r.Session.Response(r.Session.Calls[call.Index]) // the account came from it
	return document.Opening(r.mask(response.Failure()), 400)
}
