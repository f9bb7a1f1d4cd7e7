package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// versionsAnswer sets two runs of the call's turn side by side.
func versionsAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	return whenLoaded(l, &x.Versions, func(c *api.Comparison) *ui.Node {
		if len(c.Runs) < 2 {
			return placeholder(l.T(text.CompareOnlyOne), l.T(text.CompareOnlyOneHint))
		}
		left, right := &c.Runs[0], &c.Runs[1]
		versions := make([]option, c.Versions)
		for i := range versions {
			versions[i] = option{strconv.Itoa(i + 1), versionName(c.Numbers[i])}
		}
		heading := func(label text.Phrase, run *api.Run, chosen *int) *ui.Node {
			picker := numberDropdown(l.T(label), versions, run.Version, func(version int) {
				x.Left, x.Right = left.Version, right.Version // the other side stays as it is shown
				*chosen = version
				x.Refresh()
			})
			title := ui.Span("rt-x-soft", ui.Set("title", run.Title), verbatim(run.Title))
			return ui.El("th", "", ui.Set("scope", "col"), picker, title)
		}
		head := ui.El("tr", "", ui.El("td", ""),
			heading(text.CompareLeft, left, &x.Left), heading(text.CompareRight, right, &x.Right))
		table := ui.El("table", "rt-x-versions", ui.El("thead", "", head))
		if c.Input == nil {
			missing := left
			if left.Captured {
				missing = right
			}
			name := versionName(c.Numbers[missing.Version-1])
			return ui.Fragment(table, notice(toneWarn, l.T(text.CompareNoDump, name), ""))
		}
		return ui.Fragment(table.With(versionRows(l, c)), ui.If(c.Coarse, notice(toneWarn, l.T(text.DiffCoarse), "")),
			versionInputs(l, c))
	})
}

// versionInputs shows how what the two runs were sent differs: at the start, and in any steering.
func versionInputs(l text.Lang, c *api.Comparison) *ui.Node {
	if len(c.Steering) == 0 {
		return titledSection(l.T(text.CompareInput), requestDiff(l, c.Input))
	}
	return ui.Fragment(
		titledSection(l.T(text.CompareSteering), diffText(l, c.Steering)),
		titledSection(l.T(text.CompareInput), requestDiff(l, c.Input)))
}

func versionRows(l text.Lang, c *api.Comparison) *ui.Node {
	rows := ui.El("tbody", "")
	row := func(class string, label text.Phrase, left, right ui.Item) {
		name := ui.El("th", "", ui.Set("scope", "row"), ui.Text(l.T(label)))
		rows.With(ui.El("tr", class, name, ui.El("td", "", left), ui.El("td", "", right)))
	}
	compare := func(label text.Phrase, value func(*api.Run) string) {
		left, right, class := value(&c.Runs[0]), value(&c.Runs[1]), ""
		if left == right {
			class = "rt-x-soft"
		}
		row(class, label, verbatim(left), verbatim(right))
	}
	if c.Runs[0].Step > 0 || c.Runs[1].Step > 0 {
		compare(text.RedoStartsAt, func(r *api.Run) string { return l.T(text.RedoStep, max(r.Step, 1)) })
	}
	compare(text.CallsModel, func(r *api.Run) string { return wording.Dotted(r.Model, r.Effort) })
	compare(text.CallsStatus, func(r *api.Run) string {
		subagents := ""
		if r.Subagents > 0 {
			subagents = l.T(text.CompareSubagents, r.Subagents)
		}
		return wording.Dotted(wording.Status(l, r.Status), l.T(text.RequestCount, r.Totals.Calls), subagents)
	})
	compare(text.CompareTools, func(r *api.Run) string {
		uses := make([]string, len(r.Tools))
		for i, use := range r.Tools {
			uses[i] = string(use.Name) + " × " + strconv.Itoa(use.Count)
		}
		return cmp.Or(strings.Join(uses, ", "), l.T(text.CompareNoTools))
	})
	compare(text.CallsDuration, func(r *api.Run) string { return wording.Duration(r.Ms) })
	compare(text.CompareTokens, func(r *api.Run) string {
		if r.Totals.Uncounted == r.Totals.Calls {
			return wording.Unknown
		}
		return l.T(text.CompareTokenCounts, r.Totals.Cached, r.Totals.Uncached, r.Totals.Output)
	})
	compare(text.CallsCost, func(r *api.Run) string {
		return wording.Dotted(wording.TotalCost(&r.Totals, c.Pricing.Currency), wording.LeftOut(l, &r.Totals))
	})
	row("", text.CompareAnswer, diffText(l, c.Answer, api.OpAdded), diffText(l, c.Answer, api.OpRemoved))
	return rows
}
