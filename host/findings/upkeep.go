package findings

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Upkeep says what each section and tool has cost, from a session's start up to and with the call at position i.
// A side call has a prompt and tools of its own, so for it the lists are empty.
func (f *Finder) Upkeep(s *session.Session, accounts *ledger.Ledger, i int) *api.Upkeep {
	table := prices.Load(f.library.Settings)
	upkeep := &api.Upkeep{
		Reply: api.Success, Sections: []api.PartUpkeep{}, Tools: []api.PartUpkeep{}, Pricing: table.Pricing(),
	}
	if accounts.Accounts[i].Purpose != api.PurposeChat {
		return upkeep
	}
	end := s.Next(i) // a call that was forwarded is billed as the one that it led to
	st := newStudy(s, accounts, table)
	st.steps = slices.DeleteFunc(st.steps, func(s step) bool { return s.at >= end })
	if len(st.steps) == 0 {
		return upkeep
	}
	upkeep.Sections = st.upkeepOf(st.sectionOffers(), end, st.warmth.system, isStockSection)
	upkeep.Tools = st.upkeepOf(st.offers(func(string) bool { return false }), end, st.warmth.tools, isStockTool)
	uses := st.toolUses()
	for n := range upkeep.Tools {
		upkeep.Tools[n].Used = uses[string(upkeep.Tools[n].Name)]
	}
	return upkeep
}

// upkeepOf sums offers by their name, over the calls before a position.
func (st *study) upkeepOf(offers []*offer, end int, warm float64, isStock func(string) bool) []api.PartUpkeep {
	parts := []api.PartUpkeep{}
	positions := map[string]int{}
	countedTo := map[string]int{} // so that a call with two copies of a section counts once
	for _, o := range offers {
		if _, known := positions[o.name]; !known {
			positions[o.name] = len(parts)
			parts = append(parts, api.PartUpkeep{Name: jsonstr.String(o.name), Stock: isStock(o.name)})
		}
		part := &parts[positions[o.name]]
		to := min(o.to, end)
		if from := max(o.from, countedTo[o.name]); from < to {
			part.Calls += st.billedCalls(from, to)
			countedTo[o.name] = to
		}
		cost := st.holding(o.tokens, o.from, to, warm).Cost
		if part.Cost != nil {
			*part.Cost += cost
		} else if cost > 0 {
			part.Cost = &cost
		}
	}
	return parts
}

// sectionOffers lists an offer for each text that a section had in the leading system prompt,
// and one for each copy of it in a system prompt that was appended.
func (st *study) sectionOffers() (offers []*offer) {
	add := func(part section, from, to int) *offer {
		o := &offer{strings.Clone(part.name), st.scale * float64(session.TextTokens(part.text)), from, to}
		offers = append(offers, o)
		return o
	}
	leading := map[section]*offer{}
	stays := st.stays
	for _, s := range st.steps {
		if s.before < 0 || s.System {
			still := map[section]*offer{}
			for _, part := range st.promptOf(st.Calls[s.at]) {
				still[part] = leading[part]
				if still[part] == nil {
					still[part] = add(part, s.at, len(st.Calls))
				}
				delete(leading, part)
			}
			for _, replaced := range leading {
				replaced.to = s.at
			}
			leading = still
		}
		for ; len(stays) > 0 && stays[0].from == s.at; stays = stays[1:] {
			if stays[0].object.Class() != message.System {
				continue
			}
			for _, part := range st.promptOf(st.Calls[s.at]) {
				add(part, s.at, stays[0].to)
			}
		}
	}
	return offers
}
