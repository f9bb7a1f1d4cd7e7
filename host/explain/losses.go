package explain

import (
	"hash/maphash"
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

// Place is that of a part in a call's request.
type Place struct{ Seq, Index int }

// Sources tells where the lost terms stood.
type Sources struct {
	All   []Place            // the messages that were dropped or shortened
	First map[Place][]string // the listed terms, by the first message that has them
}

// losses collects the terms of dropped text that the request after it has nowhere. A long history has some hundred
// thousand terms, so they are kept small.
type losses struct {
	sources []Place          // of the messages that were added
	lost    []loss           // in the order that they were met
	placeOf map[uint64]int32 // in lost, by keyOf; kept for a term that is not lost
}

const kept = -1

type loss struct {
	text   string
	count  int32
	source int32 // the first that has it
	kind   int8  // in termKinds
	rank   int8
}

var termKinds = []string{api.TermPath, api.TermIdentifier, api.TermNumber}

// ranks puts what a human typed first, then what the model said, then what tools and DSH did.
var ranks = map[message.Class]int8{message.Prompt: -4, message.Checkpoint: -3, message.Assistant: -2, message.Tool: -1}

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
	l := &losses{lost: make([]loss, 0, room), placeOf: make(map[uint64]int32, room)}
	for _, content := range after {
		l.keep(content)
	}
	return l
}

var termSeed = maphash.MakeSeed()

func keyOf(spelled string) uint64 { return maphash.String(termSeed, spelled) }

// spelling makes 1,000 and 1000 one number, as it does v1.2 and 1.2.
func spelling(term string) string {
	if term[0] == 'v' && unicode.IsDigit(rune(term[1])) {
		term = term[1:]
	}
	return strings.ReplaceAll(term, ",", "")
}

// keep notes a content's terms, and those within them. It must come before any add.
func (l *losses) keep(content *session.Content) {
	texts := []string{content.Text()}
	for i := range content.Message.Blocks {
		if block := &content.Message.Blocks[i]; block.Type == message.BlockToolCall {
			texts = append(texts, block.Plain())
		}
	}
	for term := range terms.In(strings.Join(texts, "\n")) {
		term = spelling(term)
		l.placeOf[keyOf(term)] = kept
		for within := range terms.Within(term) {
			l.placeOf[keyOf(within)] = kept
		}
	}
}

// clockSource injects the time, which is stale by the next step and so no loss.
const clockSource = "time-context"

func (l *losses) add(content *session.Content) {
	if content.Message.Source == clockSource {
		return
	}
	source := int32(len(l.sources))
	l.sources = append(l.sources, Place{content.Seq, content.Index})
	rank := ranks[content.Message.Class]
	for i := range content.Message.Blocks {
		for term, kind := range terms.In(content.Message.Blocks[i].Plain()) {
			key := keyOf(spelling(term))
			at, known := l.placeOf[key]
			if !known {
				l.placeOf[key] = int32(len(l.lost))
				l.lost = append(l.lost, loss{term, 1, source, int8(slices.Index(termKinds, kind)), rank})
			} else if at != kept {
				lost := &l.lost[at]
				lost.count++
				lost.rank = min(lost.rank, rank)
			}
		}
	}
}

func weightier(a, b *loss) bool { return a.rank < b.rank || a.rank == b.rank && a.count > b.count }

// weightiest lists the first terms of a kind, and counts them all.
func (l *losses) weightiest(kind, most int) (listed []*loss, total int) {
	for i := range l.lost {
		lost := &l.lost[i]
		if int(lost.kind) != kind {
			continue
		}
		total++
		// Nearly all weigh no more than the last one listed, so they need no sorting.
		if len(listed) < most || weightier(lost, listed[most-1]) {
			at := sort.Search(len(listed), func(n int) bool { return weightier(lost, listed[n]) })
			listed = slices.Insert(listed[:min(len(listed), most-1)], at, lost)
		}
	}
	return listed, total
}

// groups lists the weightiest terms of each kind.
func (l *losses) groups(mostListed int) ([]api.TermGroup, Sources) {
	groups := []api.TermGroup{}
	sources := Sources{All: l.sources, First: map[Place][]string{}}
	for n, kind := range termKinds {
		listed, total := l.weightiest(n, mostListed)
		if total == 0 {
			continue
		}
		group := api.TermGroup{Kind: kind, Total: total}
		for _, lost := range listed {
			text := strings.Clone(lost.text) // or it would keep its whole message in memory
			minor := kind == api.TermNumber && lost.rank >= ranks[message.Tool]
			group.Terms = append(group.Terms, api.Term{Text: jsonstr.String(text), Count: int(lost.count), Minor: minor})
			first := l.sources[lost.source]
			sources.First[first] = append(sources.First[first], text)
		}
		groups = append(groups, group)
	}
	return groups, sources
}
