package explain

import (
	"cmp"
	"slices"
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
	kept map[string]bool
	lost map[string]*loss
}

type loss struct {
	api.Term
	kind         string
	rank, serial int
}

// ranks puts what a human typed first, then what the model said, then what tools and DSH did.
var ranks = map[message.Class]int{message.Prompt: -4, message.Checkpoint: -3, message.Assistant: -2, message.Tool: -1}

func newLosses(after []*session.Content) *losses {
	l := &losses{kept: map[string]bool{}, lost: map[string]*loss{}}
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
			lost := l.lost[key]
			if lost == nil {
				if l.kept[key] {
					continue
				}
				lost = &loss{Term: api.Term{Text: jsonstr.String(term)}, kind: kind, serial: len(l.lost)}
				l.lost[key] = lost
			}
			lost.Count, lost.rank = lost.Count+1, min(lost.rank, rank)
		}
	}
}

func weightier(a, b *loss) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.Count, a.Count), cmp.Compare(a.serial, b.serial))
}

// groups lists the weightiest terms of each kind.
func (l *losses) groups(mostListed int) []api.TermGroup {
	groups := []api.TermGroup{}
	for _, kind := range []string{api.TermPath, api.TermIdentifier, api.TermNumber} {
		var all []*loss
		for _, lost := range l.lost {
			if lost.kind == kind {
				all = append(all, lost)
			}
		}
		if len(all) == 0 {
			continue
		}
		slices.SortFunc(all, weightier)
		group := api.TermGroup{Kind: kind, Total: len(all)}
		for _, lost := range all[:min(len(all), mostListed)] {
			lost.Minor = kind == api.TermNumber && lost.rank >= ranks[message.Tool]
			group.Terms = append(group.Terms, lost.Term)
		}
		groups = append(groups, group)
	}
	return groups
}
