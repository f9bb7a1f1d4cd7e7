package explain

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/terms"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// losses collects the terms of dropped text that the request after it has nowhere.
type losses struct {
	kept    map[string]bool
	lost    []loss           // in the order that they were met
	placeOf map[string]int32 // in lost, by spelling
}

type loss struct {
	api.Term
	kind string
	rank int
}

// ranks puts what a human typed first, then what the model said, then what tools and DSH did.
var ranks = map[message.Class]int{message.Prompt: -4, message.Checkpoint: -3, message.Assistant: -2, message.Tool: -1}

// newLosses makes room by the bytes that go, since growing the table of terms takes as long as filling it.
func newLosses(history, after []*session.Content) *losses {
	const bytesPerTerm = 64
	gone := 0
	for _, content := range history {
		gone += content.Bytes
	}
	for _, content := range after {
		gone -= content.Bytes
	}
	room := max(gone, 0) / bytesPerTerm
	l := &losses{kept: map[string]bool{}, lost: make([]loss, 0, room), placeOf: make(map[string]int32, room)}
	for _, content := range after {
		l.keep(content)
	}
	return l
}

// spelling makes 1,000 and 1000 one number, as it does v1.2 and 1.2.
func spelling(term string) string {
	if term[0] == 'v' && unicode.IsDigit(rune(term[1])) {
		term = term[1:]
	}
	return strings.ReplaceAll(term, ",", "")
}

// keep notes a content's terms, and those within them.
func (l *losses) keep(content *session.Content) {
	texts := []string{content.Text()}
	for i := range content.Message.Blocks {
		if block := &content.Message.Blocks[i]; block.Type == message.BlockToolCall {
			texts = append(texts, block.Plain())
		}
	}
	for term := range terms.In(strings.Join(texts, "\n")) {
		term = spelling(term)
		l.kept[term] = true
		for within := range terms.Within(term) {
			l.kept[within] = true
		}
	}
}

// clockSource injects the time, which is stale by the next step and so no loss.
const clockSource = "time-context"

func (l *losses) add(content *session.Content) {
	if content.Message.Source == clockSource {
		return
	}
	rank := ranks[content.Message.Class]
	for i := range content.Message.Blocks {
		for term, kind := range terms.In(content.Message.Blocks[i].Plain()) {
			key := spelling(term)
			at, known := l.placeOf[key]
			if !known {
				if l.kept[key] {
					continue
				}
				at = int32(len(l.lost))
				l.placeOf[key] = at
				l.lost = append(l.lost, loss{Term: api.Term{Text: jsonstr.String(term)}, kind: kind})
			}
			lost := &l.lost[at]
			lost.Count++
			lost.rank = min(lost.rank, rank)
		}
	}
}

func weightier(a, b *loss) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.Count, a.Count))
}

// groups lists the weightiest terms of each kind.
func (l *losses) groups(mostListed int) []api.TermGroup {
	groups := []api.TermGroup{}
	for _, kind := range []string{api.TermPath, api.TermIdentifier, api.TermNumber} {
		group := api.TermGroup{Kind: kind}
		var listed []*loss
		for i := range l.lost {
			lost := &l.lost[i]
			if lost.kind != kind {
				continue
			}
			group.Total++
			// Nearly all weigh no more than the last one listed, so they need no sorting.
			if len(listed) < mostListed || weightier(lost, listed[mostListed-1]) < 0 {
				at := sort.Search(len(listed), func(n int) bool { return weightier(lost, listed[n]) < 0 })
				listed = slices.Insert(listed[:min(len(listed), mostListed-1)], at, lost)
			}
		}
		if group.Total == 0 {
			continue
		}
		for _, lost := range listed {
			lost.Minor = kind == api.TermNumber && lost.rank >= ranks[message.Tool]
			group.Terms = append(group.Terms, lost.Term)
		}
		groups = append(groups, group)
	}
	return groups
}
