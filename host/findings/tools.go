package findings

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// offer is a tool or a section, with the calls that it was offered in.
type offer struct {
	name     string
	tokens   float64
	from, to int // the position of the first call that had it, and of the first that did not
}

// unusedTools finds definitions that were paid for on every call and never used.
func (st *study) unusedTools() []*suspect {
	const mostNamed = 10
	offers := st.offers(isStockTool)
	if len(offers) == 0 {
		return nil
	}
	uses := st.toolUses()
	families := map[string]map[string]bool{}
	for _, o := range offers {
		family := familyOf(o.name)
		if families[family] == nil {
			families[family] = map[string]bool{}
		}
		families[family][o.name] = true
	}

	unused := suspectList{kind: api.FindUnusedTools}
	counted := map[string]bool{}
	first, _ := st.firstBilled()
	for _, o := range offers {
		if uses[o.name] > 0 {
			continue
		}
		const fewestInFamily = 3
		subject, form := o.name, ""
		if server, ok := message.ServerOf(o.name); ok {
			subject, form = server, api.FormServer
		} else if family := familyOf(o.name); len(families[family]) >= fewestInFamily {
			subject = family + "_*"
		}
		culprit := unused.named(subject)
		culprit.Form = form
		st.charge(culprit, st.lastStepBefore(o.to), st.holding(o.tokens, o.from, o.to, st.warmth.tools))
		if o.from <= first {
			culprit.uncachedAtStart += o.tokens * (1 - st.warmth.tools)
		}
		if !counted[o.name] {
			counted[o.name] = true
			culprit.Count++
			if len(culprit.Names) < mostNamed {
				culprit.Names = append(culprit.Names, jsonstr.String(o.name))
			}
		}
	}
	return unused.list
}

// lastStepBefore gives the position of the last conversation call before end. That call shows all that a tool has cost.
func (st *study) lastStepBefore(end int) int {
	n, _ := slices.BinarySearchFunc(st.steps, end, func(s step, at int) int { return s.at - at })
	return st.steps[n-1].at
}

// familyOf is the start that the names of one plugin's tools tend to share.
func familyOf(name string) string {
	family, _, _ := strings.Cut(name, "_")
	return family
}

// offers follows the tools through the session, apart from those that it is told to pass over.
func (st *study) offers(passOver func(name string) bool) (offers []*offer) {
	open := map[string]*offer{}
	var tools *dump.Object
	for _, s := range st.steps {
		if st.Calls[s.at].Tools == tools {
			continue
		}
		tools = st.Calls[s.at].Tools
		raw, _ := st.Read(tools) // a list that cannot be read offers nothing
		still := map[string]*offer{}
		for _, tool := range message.Definitions(raw) {
			if passOver(tool.Name) {
				continue
			}
			o := open[tool.Name]
			if o == nil {
				tokens := st.scale * float64(session.TextTokens(tool.Raw))
				o = &offer{strings.Clone(tool.Name), tokens, s.at, len(st.Calls)}
				offers = append(offers, o)
			}
			delete(open, o.name)
			still[o.name] = o
		}
		for _, withdrawn := range open {
			withdrawn.to = s.at
		}
		open = still
	}
	return offers
}

// toolUses counts how often the model called each tool, also in history that was inherited or not captured.
func (st *study) toolUses() map[string]int {
	called := map[string]int{}
	note := func(reply message.Message) {
		for i := range reply.Blocks {
			if reply.Blocks[i].Type == message.BlockToolCall {
				called[strings.Clone(reply.Blocks[i].Name)]++
			}
		}
	}
	for _, s := range st.steps {
		// The first reply that a request adds is that of the call before, which has been counted.
		counted := s.before >= 0
		for _, object := range st.Calls[s.at].Messages(s.New) {
			if object.Class() != message.Assistant {
				continue
			}
			if !counted {
				uncaptured, _ := session.Parse(st.Dump, object) // one that cannot be read calls nothing
				note(uncaptured)
			}
			counted = false
		}
		note(st.Reply(st.Calls[s.at]))
	}
	return called
}
