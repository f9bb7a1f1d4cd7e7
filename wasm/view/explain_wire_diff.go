package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// bodiesDiff is how two calls' HTTP bodies differ. diff is nil unless both were kept.
func bodiesDiff(l text.Lang, diff *api.WireDiff) *ui.Node {
	if diff == nil {
		return placeholder(l.T(text.WireNotBoth), l.T(text.WireNotBothHint))
	}
	var changes ui.Group
	for i := range diff.Changes {
		changes = append(changes, bodyChange(l, &diff.Changes[i]))
	}
	return ui.Fragment(
		ui.If(diff.Partial, notice(toneWarn, l.T(text.WirePartial), "")),
		ui.If(len(changes) == 0 && !diff.Partial, notice(toneInfo, l.T(text.WireSameBytes), "")),
		ui.If(diff.Coarse, notice(toneWarn, l.T(text.DiffCoarse), "")),
		changes,
		ui.If(diff.Unlisted > 0, softNote(l.T(text.WireUnlisted, diff.Unlisted))))
}

func bodyChange(l text.Lang, change *api.WireChange) *ui.Node {
	path := ui.El("code", "rt-x-tool", verbatim(change.Path))
	head := ui.Div("rt-x-change-head", opBadge(l, change.Op), useBadge(l, change.Use), path)
	return ui.Div("rt-x-change", head, diffText(l, change.Spans))
}

var useLooks = map[api.FieldUse]badgeLook{
	api.UseInput:    {"user", text.WireUseInput},
	api.UseSetting:  {"system", text.WireUseSetting},
	api.UseDelivery: {"system", text.WireUseDelivery},
	api.UseExtra:    {"warn", text.WireUseExtra},
	api.UseUnknown:  {"system", text.WireUseUnknown},
}

func useBadge(l text.Lang, use api.FieldUse) *ui.Node {
	return badge(useLooks[use].class, l.T(useLooks[use].name), "")
}
