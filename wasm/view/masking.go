package view

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// maskedRow is a value in its line, with why it is masked. tick stands before it.
func maskedRow(l text.Lang, finding *api.Finding, tick *ui.Node) *ui.Node {
	value := ui.El("mark", "", ui.Text(finding.Placeholder))
	hint := strings.TrimPrefix(finding.Hint, "…") // which leaves nothing of a password's hint
	if finding.Kept {
		value = ui.El("mark", "rt-kept", verbatim(finding.Hint))
		hint = ""
	}
	about := wording.Dotted(wording.WhyMasked(l, finding), hint, l.T(text.MaskPlaces, finding.Count))
	return ui.El("li", "rt-finding", ui.Set("key", finding.ID), tick, ui.Div("",
		ui.El("code", "", verbatim(finding.Before), value, verbatim(finding.After)),
		ui.Div("rt-hint", verbatim(about)),
	))
}

func maskedBox(l text.Lang, groups ...ui.Item) *ui.Node {
	return ui.Div("rt-findings", ui.Set("role", "group"), ui.Set("aria-label", l.T(text.MaskFindings)),
		ui.Set("tabIndex", 0)).With(groups...)
}

// maskedList shows what is masked, for reading only.
func maskedList(l text.Lang, masking *api.Masking) *ui.Node {
	list := ui.El("ul", "")
	listed := 0
	for i := range masking.Findings {
		if finding := &masking.Findings[i]; !finding.Kept {
			list.With(maskedRow(l, finding, nil))
			listed++
		}
	}
	return maskedBox(l, list, andMore(l, masking.Values-listed))
}

// reviewList shows the values that masking found in an export, each with a tick that masks it.
func reviewList(l text.Lang, x *state.Export, masking *api.Masking) *ui.Node {
	if len(masking.Findings) == 0 {
		return nil
	}
	var certain, doubtful, contacts []api.Finding
	masked := 0
	for _, finding := range masking.Findings {
		switch {
		case finding.Why == api.WhyContact:
			contacts = append(contacts, finding)
		case finding.Doubtful:
			doubtful = append(doubtful, finding)
		default:
			certain = append(certain, finding)
		}
		if !finding.Kept {
			masked++
		}
	}
	rows := func(findings []api.Finding, withTicks bool) *ui.Node {
		list := ui.El("ul", "")
		for i := range findings {
			list.With(maskedRow(l, &findings[i], ui.If(withTicks, maskTick(l, x, &findings[i]))))
		}
		return ui.If(len(findings) > 0, list)
	}
	allContacts := checkbox(x.Contacts, false, func(*ui.Event) { x.ToggleContacts() })
	return maskedBox(l,
		rows(certain, true),
		ui.If(len(doubtful) > 0, groupHeading(groupTick(x, doubtful), l.T(text.MaskDoubtful, len(doubtful)))),
		rows(doubtful, true),
		ui.If(len(contacts) > 0, groupHeading(allContacts, l.T(text.MaskContacts, masking.Contacts))),
		rows(contacts, x.Contacts),
		andMore(l, masking.Values-masked),
	)
}

func groupHeading(tick *ui.Node, label string) *ui.Node {
	return ui.El("label", "rt-label rt-findings-group", tick, ui.Text(label))
}

func maskTick(l text.Lang, x *state.Export, finding *api.Finding) *ui.Node {
	masked := !x.Keeps(finding.ID)
	return checkbox(masked, false, func(*ui.Event) { x.Keep(masked, finding.ID) },
		ui.Set("aria-label", l.T(text.MaskThis, wording.Dotted(finding.Label, finding.Hint))))
}

// groupTick unticks a group that is all ticked, and ticks any other.
func groupTick(x *state.Export, findings []api.Finding) *ui.Node {
	ids := make([]string, len(findings))
	for i := range findings {
		ids[i] = findings[i].ID
	}
	all := !slices.ContainsFunc(ids, x.Keeps)
	some := slices.ContainsFunc(ids, func(id string) bool { return !x.Keeps(id) })
	return checkbox(all, some && !all, func(*ui.Event) { x.Keep(all, ids...) })
}
