package view

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// trafficView shows a few shares of what models stream, with the raw counts folded away below.
func trafficView(l text.Lang, t *state.Traffic) *ui.Node {
	failure := errorNotice(l.T(text.TrafficFailed), t.Err)
	switch {
	case t.Value == nil:
		return ui.Fragment(failure, ui.If(t.Err == nil, loading(l)))
	case !t.Value.On:
		return placeholder(l.T(text.TrafficOff), l.T(text.TrafficOffHint))
	case t.Value.Total.Sums["calls"] == 0:
		return ui.Fragment(failure, placeholder(l.T(text.TrafficNone), l.T(text.TrafficNoneHint)))
	}
	since := text.TrafficSince
	if t.Value.Session.Sums["calls"] == 0 {
		since = text.TrafficNoneHere
	}
	tables := trafficTables{l, t.Value}
	return ui.Fragment(failure, ui.Div("rt-traffic", ui.Set("tabIndex", 0),
		tables.overview(),
		ui.El("p", "rt-hint", ui.Text(l.T(since))),
		ui.El("details", "", ui.El("summary", "", ui.Text(l.T(text.TrafficCounts))), tables.counts())))
}

// trafficTables draws each figure for the session beside that for all sessions.
type trafficTables struct {
	lang text.Lang
	*api.Traffic
}

func (t trafficTables) overview() *ui.Node {
	l := t.lang
	return t.table(text.TrafficAsked,
		t.counted(text.TrafficAskCalls, "calls"),
		t.row(l.T(text.TrafficAskCached), t.cachedShare),
		t.reported(text.TrafficAskOutput, "outputTokens"),
		t.row(l.T(text.TrafficAskReasoning), t.reasoningShare),
		t.row(l.T(text.TrafficAskThink), t.thinkShare))
}

func (t trafficTables) counts() *ui.Node {
	chunks := []ui.Item{t.counted(text.TrafficAll, "chunks")}
	for _, kind := range slices.Sorted(maps.Keys(t.Total.ByKind)) {
		ofKind := func(tally api.TrafficTally) string { return text.Number(int(tally.ByKind[kind])) }
		chunks = append(chunks, t.row(kind, ofKind))
	}
	return ui.Div("rt-traffic-counts",
		t.table(text.TrafficCalls,
			t.counted(text.TrafficAll, "calls"),
			t.counted(text.TrafficReported, "callsWithUsage"),
			t.counted(text.TrafficThinks, "thinkCalls")),
		t.table(text.TrafficChars,
			t.counted(text.TrafficText, "textChars"),
			t.counted(text.Reasoning, "reasoningChars"),
			t.counted(text.TrafficTools, "toolChars"),
			t.counted(text.TrafficThoughts, "thinkChars")),
		t.table(text.TrafficTokens,
			t.reported(text.TrafficUncached, "inputTokens"),
			t.reported(text.TrafficCached, "cacheReadTokens"),
			t.reported(text.TrafficWritten, "cacheWriteTokens"),
			t.reported(text.TrafficOutput, "outputTokens"),
			t.reported(text.TrafficReasoned, "reasoningTokens")),
		t.table(text.TrafficChunks, chunks...))
}

func (t trafficTables) table(title text.Phrase, rows ...ui.Item) *ui.Node {
	head := ui.El("tr", "", ui.El("th", "", ui.Text(t.lang.T(title))),
		ui.El("th", "rt-numeric", ui.Text(t.lang.T(text.TrafficSession))),
		ui.El("th", "rt-numeric", ui.Text(t.lang.T(text.TrafficTotal))))
	return ui.El("table", "rt-table", ui.El("thead", "", head), ui.El("tbody", "", rows...))
}

func (t trafficTables) row(name string, figure func(api.TrafficTally) string) *ui.Node {
	return ui.El("tr", "", ui.El("th", "", ui.Set("scope", "row"), ui.Text(name)),
		ui.El("td", "rt-numeric", ui.Text(figure(t.Session))),
		ui.El("td", "rt-numeric", ui.Text(figure(t.Total))))
}

// counted is a figure that the plugin counts itself, so one that is absent is 0.
func (t trafficTables) counted(name text.Phrase, key string) *ui.Node {
	return t.row(t.lang.T(name), func(tally api.TrafficTally) string { return text.Number(int(tally.Sums[key])) })
}

// reported is a figure of the provider's, so one that is absent is unknown.
func (t trafficTables) reported(name text.Phrase, key string) *ui.Node {
	return t.row(t.lang.T(name), func(tally api.TrafficTally) string {
		sum, isReported := tally.Sums[key]
		if !isReported {
			return t.lang.T(text.TrafficUnknown)
		}
		return text.Number(int(sum))
	})
}

func (t trafficTables) cachedShare(tally api.TrafficTally) string {
	cached, isReported := tally.Sums["cacheReadTokens"]
	if !isReported {
		return t.lang.T(text.TrafficUnknown)
	}
	return trafficPercent(cached, cached+tally.Sums["inputTokens"]+tally.Sums["cacheWriteTokens"])
}

func (trafficTables) reasoningShare(tally api.TrafficTally) string {
	reasoning := tally.Sums["reasoningChars"]
	return trafficPercent(reasoning, reasoning+tally.Sums["textChars"]+tally.Sums["toolChars"])
}

func (t trafficTables) thinkShare(tally api.TrafficTally) string {
	thought, offered := int(tally.Sums["turnsThought"]), int(tally.Sums["turnsOffered"])
	if offered == 0 {
		return t.lang.T(text.TrafficNoOffer)
	}
	return t.lang.T(text.TrafficShareOf, thought, offered, 100*thought/offered)
}

func trafficPercent(share, whole float64) string {
	if whole == 0 {
		return wording.Unknown
	}
	return strconv.FormatFloat(100*share/whole, 'f', 0, 64) + "%"
}
