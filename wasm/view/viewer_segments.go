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
	tabs := ui.Div("rt-tabs", ui.Set("role", "tablist"), ui.Set("aria-label", l.T(text.Segments)), ui.On("KeyDown", func(e *ui.Event) {
		if to, ok := map[string]int{"ArrowLeft": v.Segment - 1, "ArrowRight": v.Segment + 1, "Home": 0, "End": last}[e.Key]; ok {
			e.Consume()
			v.ShowSegment(to)
			v.Focus("segment" + strconv.Itoa(v.Segment))
		}
	}))
	skipped := ui.Span("rt-tabs-skip", ui.Set("aria-hidden", true), ui.Text("…"))
	tabs.With(segmentTab(l, v, segments[0]), ui.If(from > 1, skipped))
	for _, segment := range segments[from:min(from+nearby, last)] {
		tabs.With(segmentTab(l, v, segment))
	}
	tabs.With(ui.If(from+nearby < last, skipped), segmentTab(l, v, segments[last]))
	return ui.Div("rt-segments", tabs, ui.If(last > nearby+1, segmentField(l, v)))
}

func segmentTab(l text.Lang, v *state.Viewer, segment api.Segment) *ui.Node {
	shown, tabIndex := segment.Index == v.Segment, -1
	if shown {
		tabIndex = 0
	}
	name := "segment" + strconv.Itoa(segment.Index)
	return ui.El("button", "rt-tab-button", ui.Set("key", name), ui.Set("id", v.ElementID(name)), ui.Set("type", "button"),
		ui.Set("role", "tab"), ui.Set("aria-selected", shown), ui.Set("tabIndex", tabIndex),
		ui.Set("title", l.T(text.SegmentRequests, segment.FromSeq, segment.ToSeq)),
		ui.OnClick(func() { v.ShowSegment(segment.Index) }),
		ui.Text(strconv.Itoa(segment.Index+1)+" · "+wording.SegmentCause(l, segment.Cause)))
}

func segmentField(l text.Lang, v *state.Viewer) *ui.Node {
	return ui.El("input", "rt-input rt-segment-field", ui.Set("type", "number"), ui.Set("min", 1), ui.Set("max", len(v.Outline.Segments)),
		ui.Set("aria-label", l.T(text.GoToSegment)), ui.Set("placeholder", l.T(text.GoToSegment)),
		ui.On("Input", func(e *ui.Event) {
			if number, err := strconv.Atoi(string(e.Value)); err == nil {
				v.ShowSegment(number - 1)
			}
		}))
}
