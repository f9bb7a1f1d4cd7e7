package mask

import (
	"iter"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// formatWords are the keys and the fixed values of requests.
// No term changes them, or a program could not read the export.
var formatWords = wordSet(`role content type text id name source kind arguments messages tools system model provider
	description parameters properties required toolCallId callId isError sessionId maxTokens reasoning attachment plugin
	user assistant tool tool-call tool-result tool_calls tool_call_id tool_use tool_result function input input_schema`)

// MaskJSON masks the strings of a request, a message or other valid JSON, keys included.
// A number that is masked becomes a string. Every other byte stays.
func (m *Masker) MaskJSON(raw string) Text {
	if m == nil {
		return Text{raw}
	}
	// A long text is searched alone, as it was learned. The rest is searched with its keys.
	rest := &view{source: &view{text: raw}}
	var out []byte
	copied := 0
	for start, end := range scalars(raw) {
		if isLongText(raw[start:end]) {
			out = append(out, raw[copied:start+1]...)
			copied = end - 1
			rest.shifts = append(rest.shifts, shift{len(out), copied})
		}
	}
	rest.text = rawjson.View(append(out, raw[copied:]...))
	found := findIn([]*view{rest}, func(text string) []match { return search(text, Origin{}) })
	return Text{m.rewriteJSON(raw, found, true)}
}

func isLongText(literal string) bool {
	const long = 200
	return len(literal) > long && strings.ContainsAny(literal, ` \`)
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	isNested := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	return isNested && len(rawjson.NewReader(text).Raw()) == len(text)
}

// scalars yields where each string and number of valid JSON starts and ends.
func scalars(raw string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; at < len(raw); at++ {
			if c := raw[at]; c != '"' && c != '-' && !digit[c] {
				continue
			}
			end := at + max(len(rawjson.NewReader(raw[at:]).Raw()), 1)
			if !yield(at, end) {
				return
			}
			at = end - 1
		}
	}
}

// rewriteJSON masks each string and number alone, with its share of the matches, so that the JSON stays valid.
func (m *Masker) rewriteJSON(raw string, found []match, isRequest bool) string {
	var out []byte
	var lead string
	copied := 0
	found = slices.SortedStableFunc(slices.Values(found), byPlace)
	for start, end := range scalars(raw) {
		for len(found) > 0 && found[0].end <= start {
			found = found[1:]
		}
		text, own := scalarAt(raw, start, end, found)
		masked := text
		if !isRequest {
			masked = m.rewrite(text, own, lead)
		} else if !formatWords[text] || len(own) > 0 {
			masked = m.rewrite(text, m.matchesOfString(raw[start:end], text, own), lead)
		}
		if masked != text {
			out = jsonstr.AppendQuote(append(out, raw[copied:start]...), masked)
			copied = end
		}
		if strings.HasPrefix(raw[end:], ":") {
			lead = jsonstr.Cut(masked, contextBytes) + ": "
		}
	}
	if out == nil {
		return raw
	}
	return rawjson.View(append(out, raw[copied:]...))
}

// matchesOfString adds what is known of a string in a request to what its surroundings gave away.
func (m *Masker) matchesOfString(literal, text string, own []match) []match {
	learned, searched := m.searched.recall(text)
	if searched {
		// Its origin counts, and an id is no key. Only a name for it is stronger evidence.
		return append(slices.DeleteFunc(own, func(next match) bool { return next.doubtful }), learned...)
	}
	if isLongText(literal) {
		return search(text, Origin{})
	}
	return own
}

// scalarAt decodes a string or a number, and moves the matches that touch it into the decoded text.
func scalarAt(raw string, start, end int, found []match) (text string, own []match) {
	decode := func(piece string) string { return jsonstr.Unquote(`"` + piece + `"`) }
	text = raw[start:end]
	if raw[start] == '"' {
		text, start, end = jsonstr.Unquote(text), start+1, end-1
	}
	read, length := start, 0
	for ; len(found) > 0 && found[0].start < end; found = found[1:] {
		from, to := max(found[0].start, start), min(found[0].end, end)
		if from >= to {
			continue
		}
		length += len(decode(raw[read:from]))
		read = from
		size := len(decode(raw[from:to]))
		if size == 0 || length+size > len(text) { // it splits an escape, so its place is not known
			return text, []match{{0, len(text), found[0].evidence}}
		}
		own = append(own, match{length, length + size, found[0].evidence})
	}
	return text, own
}
