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

// noBodyReasons are by the code of the host's refusal.
var noBodyReasons = map[string]text.Phrase{
	api.CodeBodyUnrecorded: text.WireUnrecorded,
	api.CodeBodyPending:    text.WirePending,
	api.CodeBodyUnseen:     text.WireUnseen,
	api.CodeBodyUnsent:     text.WireUnsent,
	api.CodeBodyDropped:    text.WireDropped,
}

// wireAnswer is the request as it left the machine.
func wireAnswer(l text.Lang, x *state.Explanation) *ui.Node {
	if reason, ok := noBodyReasons[state.Code(x.Wire.Err)]; ok {
		if x.Info.Value.Call.Rebuilt {
			reason = text.WireRebuilt
		}
		return placeholder(l.T(text.WireNotKept), l.T(reason), questionButton(l, x, text.WireUseForm, state.AskSeen))
	}
	return whenLoaded(l, &x.Wire, func(w *api.Wire) *ui.Node {
		var marks ui.Group
		for _, mark := range wording.BodyMarks(l, w) {
			marks = append(marks, notice(toneWarn, mark, ""))
		}
		if w.Departures != nil {
			marks = append(marks, notice(toneWarn, wording.Departures(l, w.Departures), ""))
		}
		failure := ui.El("pre", "rt-x-text", verbatim(w.Failure))
		extras := wording.BodyExtras(l, w)
		return ui.Fragment(
			wireFigures(l, w),
			marks,
			ui.If(extras != "", notice(toneInfo, extras, "")),
			ui.If(w.Failure != "", titledSection(l.T(text.WireFailure), failure)),
			wireBody(l, x, w),
			wireHeaders(l, w))
	})
}

func questionButton(l text.Lang, x *state.Explanation, label text.Phrase, question state.Question) *ui.Node {
	return button(l.T(label), func() { x.AskAndFocus(question) }).With(icon(iconChevron))
}

func wireFigures(l text.Lang, w *api.Wire) *ui.Node {
	status := l.T(text.WireNoResponse)
	if w.Status > 0 {
		status = strconv.Itoa(w.Status)
	}
	return ui.El("dl", "rt-x-figures",
		figure(l.T(text.WireURL), w.URL, ""),
		figure(l.T(text.WireStatus), status, ""),
		figure(l.T(text.WireRequestID), cmp.Or(w.RequestID, wording.Unknown), ""),
		figure(l.T(text.WireSize), text.Bytes(int64(w.Bytes)), ""))
}

func wireBody(l text.Lang, x *state.Explanation, w *api.Wire) *ui.Node {
	rows := ui.Div("rt-x-pieces")
	for _, row := range w.Rows {
		rows.With(disclosure(l, &x.Previews, x.CallRoute("wire-part", "i", row.Index), ui.Group{
			ui.Span("rt-kind rt-wire-use", useBadge(l, row.Use)),
			ui.Span("rt-summary", ui.Span("rt-source", verbatim(row.Path)), verbatim(row.Summary)),
			ui.Span("rt-size", ui.Text(text.Bytes(int64(row.Bytes)))),
			ui.Span("rt-chevron"),
		}))
	}
	bar := ui.Div("rt-x-bar", ui.El("h3", "rt-spacer", ui.Text(l.T(text.WireBody))),
		ui.If(!w.Cut, handoverButton(l, &x.Previews, state.ToClipboard, text.WireCurl, x.CallRoute("curl"))),
		handoverButton(l, &x.Previews, state.ToDownload, text.WireDownload, x.CallRoute("wire", "download", 1)))
	return ui.El("section", "rt-x-section", bar, rows, moreButton(l, w.Total-len(w.Rows), x.ShowMore))
}

func wireHeaders(l text.Lang, w *api.Wire) *ui.Node {
	chips := ui.Div("rt-x-chips")
	for _, header := range w.Headers {
		chips.With(namedChip(header.Name, header.Value))
	}
	omitted := ui.If(len(w.Omitted) > 0, softNote(l.T(text.WireOmitted, strings.Join(w.Omitted, ", "))))
	return titledSection(l.T(text.WireHeaders), chips, omitted, ui.If(!w.Cut, softNote(l.T(text.WireCurlHint))))
}

// departuresNote stands above DSH's form of a request. It warns if the HTTP body differs, or could not be compared.
func departuresNote(l text.Lang, x *state.Explanation) *ui.Node {
	switch sent := x.Wire.Value; {
	case sent != nil && sent.Departures != nil:
		onward := questionButton(l, x, text.WireTab, state.AskWire)
		return notice(toneWarn, wording.Departures(l, sent.Departures), "", onward)
	case x.Wire.Err != nil, sent != nil && sent.NotJSON:
		return softNote(l.T(text.WireFormOnly))
	default:
		return nil
	}
}
