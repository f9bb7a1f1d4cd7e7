package view

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// segmentTabs has a tab for each segment, or, of many, for the first, the last and those near the shown one.
func segmentTabs(l text.Lang, v *state.Viewer) *ui.Node {
	const nearby = 5
	segments := v.Outline.Segments
	if len(segments) < 2 {
		return nil
	}
	last := len(segments) - 1
	from := max(min(v.Segment-nearby/2, last-nearby), 1)
	keys := onTabKeys(v.Segment, len(segments), func(position int) {
		v.ShowSegment(position)
		v.Focus(segmentTabName(v.Segment))
	})
	tabs := ui.Div("rt-tabs", ui.Set("role", "tablist"), ui.Set("aria-label", l.T(text.Segments)), keys)
	skipped := ui.Span("rt-tabs-skip", ui.Set("aria-hidden", true), ui.Text("…"))
	tabs.With(segmentTab(l, v, segments[0]), ui.If(from > 1, skipped))
	for _, segment := range segments[from:min(from+nearby, last)] {
		tabs.With(segmentTab(l, v, segment))
	}
	tabs.With(ui.If(from+nearby < last, skipped), segmentTab(l, v, segments[last]))
	return ui.Div("rt-segments", tabs, ui.If(last > nearby+1, segmentField(l, v)))
}

func segmentTabName(segment int) string { return "segment" + strconv.Itoa(segment) }

func segmentTab(l text.Lang, v *state.Viewer, segment api.Segment) *ui.Node {
	name := segmentTabName(segment.Index)
	label := strconv.Itoa(segment.Index+1) + " · " + wording.SegmentCause(l, segment.Cause)
	tab := tabButton(v.ElementID(name), label, segment.Index == v.Segment, func() { v.ShowSegment(segment.Index) })
	return tab.With(ui.Set("key", name), ui.Set("title", l.T(text.SegmentRequests, segment.FromSeq, segment.ToSeq)))
}

func segmentField(l text.Lang, v *state.Viewer) *ui.Node {
	label := l.T(text.GoToSegment)
	show := onNumber(func(number int) { v.ShowSegment(number - 1) })
	return numberField("rt-input rt-segment-field", 1, ui.Set("max", len(v.Outline.Segments)),
		ui.Set("aria-label", label), ui.Set("placeholder", label), show)
}
