package findings

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// section is a named part of a system prompt or of injected context.
type section struct{ name, text string }

// promptWatch follows the sections that change in a session.
type promptWatch struct {
	*study
	suspectList
	seed    maphash.Seed
	seen    map[uint64]bool      // each text that a section has had
	novel   map[*suspect]int     // how often it got a wholly new text; a switch between two texts is no fault
	misses  map[*suspect][]int   // the positions of the calls whose prefix it broke
	context map[string][]section // the latest injected context, by its producer
}

// changingPrompts finds sections and context that keep changing, whether they are replaced or come again.
func (st *study) changingPrompts() []*suspect {
	w := &promptWatch{
		study: st, suspectList: suspectList{kind: api.FindChangingPrompt, marks: true}, seed: maphash.MakeSeed(),
		seen: map[uint64]bool{}, novel: map[*suspect]int{}, misses: map[*suspect][]int{},
		context: map[string][]section{},
	}
	var prompt []section
	stays := st.stays
	for _, s := range st.steps {
		arrived := 0
		for arrived < len(stays) && stays[arrived].from == s.at {
			arrived++
		}
		prompt = w.followPrompt(s, prompt, stays[:arrived])
		w.followContext(s, stays[:arrived])
		stays = stays[arrived:]
	}

	const fewestChanges = 2
	found := slices.DeleteFunc(w.list, func(s *suspect) bool { return w.novel[s] < fewestChanges })
	for _, s := range found {
		for _, i := range w.misses[s] {
			st.claimed[i] = true
		}
	}
	return found
}

// followPrompt charges a change of the system prompt to the section that changed.
// It takes the sections of the step before, and returns those of this one.
func (w *promptWatch) followPrompt(s step, before []section, arrived []*stay) []section {
	var appended *stay
	for _, held := range arrived {
		if held.object.Class() == message.System {
			appended = held
		}
	}
	if s.before >= 0 && !s.System && appended == nil {
		return before
	}
	now := w.promptOf(w.Calls[s.at])
	// No section is to blame for these: another model misses anyway, and a compaction merges the appended prompts.
	causes := w.Accounts[s.at].Cache.Causes
	if slices.Contains(causes, api.BreakModel) || slices.Contains(causes, api.BreakCompaction) {
		return now
	}
	culprit := w.blame(before, now)
	switch {
	case culprit == nil:
	case s.System:
		culprit.Form = api.FormReplaced
		w.chargeMiss(culprit, s.at)
	default:
		culprit.Form = api.FormAppended
		w.charge(culprit, s.at, w.cost(appended))
	}
	return now
}

// promptOf divides a call's newest system prompt into its sections.
func (st *study) promptOf(call *dump.Call) []section {
	newest := call.System
	for _, object := range call.Messages(0) {
		if object.Class() == message.System {
			newest = object
		}
	}
	text := st.textOf(newest)
	var sections []section
	for _, part := range st.Sections(call) {
		if 0 <= part.Start && part.Start <= part.End && part.End <= len(text) {
			sections = append(sections, section{part.Name, text[part.Start:part.End]})
		}
	}
	if sections == nil && text != "" {
		return []section{{api.WholePrompt, text}}
	}
	return sections
}

// followContext charges each new copy of injected context to the section in it that changed.
func (w *promptWatch) followContext(s step, arrived []*stay) {
	if s.History == api.CauseRewritten {
		w.followRewrite(s)
	}
	for _, held := range arrived {
		if held.object.Class() != message.Context {
			continue
		}
		producer, now := w.contextOf(held.object)
		before := w.context[producer]
		w.context[producer] = now
		saysSomethingElse := len(now) == 1 && len(before) == 1 && !alike(before[0].text, now[0].text)
		if saysSomethingElse || s.History == api.CauseCompaction { // after a compaction it has to come again
			continue
		}
		culprit := w.blame(before, now)
		if culprit != nil {
			culprit.Form = api.FormInjected
			w.charge(culprit, s.at, w.cost(held))
		}
	}
}

// followRewrite charges the miss to a section, if the history was rewritten to change injected context in its place.
func (w *promptWatch) followRewrite(s step) {
	earlier, later := w.Calls[s.before], w.Calls[s.at]
	old, current := w.firstChanged(earlier, s), w.firstChanged(later, s)
	if old >= earlier.Count || current >= later.Count || earlier.Message(old).Class() != message.Context {
		return
	}
	oldProducer, before := w.contextOf(earlier.Message(old))
	producer, now := w.contextOf(later.Message(current))
	if producer != oldProducer {
		return
	}
	culprit := w.blame(before, now)
	if culprit != nil {
		culprit.Form = api.FormReplaced
		w.chargeMiss(culprit, s.at)
	}
}

// contextOf reads injected context. Where DSH has put several plugins' together, it names each one's section.
func (st *study) contextOf(object *dump.Object) (producer string, sections []section) {
	raw, _ := st.Read(object) // one that cannot be read has no text
	m := message.Parse(raw)
	for _, part := range gjson.Get(raw, "source.sections").Array() {
		sections = append(sections, section{part.Get("name").Str, part.Get("text").Str})
	}
	if sections == nil {
		sections = []section{{m.Source, m.Text("\n", false)}}
	}
	return m.Source, sections
}

// blame counts a change against the first section that differs and is not DSH's own, and returns its suspect.
func (w *promptWatch) blame(before, now []section) *suspect {
	for _, current := range now {
		at := slices.IndexFunc(before, func(old section) bool { return old.name == current.name })
		if at < 0 || before[at].text == current.text || isStockSection(current.name) {
			continue
		}
		culprit := w.named(strings.Clone(current.name))
		culprit.Count++
		w.seen[maphash.Comparable(w.seed, before[at])] = true
		if !w.seen[maphash.Comparable(w.seed, current)] {
			w.novel[culprit]++
		}
		if culprit.Words == nil {
			culprit.Words = changingWords(before[at].text, current.text)
		}
		return culprit
	}
	return nil
}

func (w *promptWatch) chargeMiss(culprit *suspect, i int) {
	if ledger.MissCause(&w.Accounts[i]) == api.MissIdle { // it would have missed anyway
		w.charge(culprit, i, amount{})
		return
	}
	w.misses[culprit] = append(w.misses[culprit], i)
	w.charge(culprit, i, w.lost(i))
}
