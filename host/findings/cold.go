package findings

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// opening describes a session's first call. Comparing those of two sessions shows whether a changing section
// kept the later one from using the cache that the earlier one left. That is called a cold start.
type opening struct {
	Call            api.CallRef
	Start, End      time.Time // of the session's calls
	Provider, Model string
	// Stock is a hash of the effort, the tools and DSH's own sections. Sessions that differ in it share no prefix.
	Stock    string
	Sections []openingSection // those that are not DSH's own
	Loss     amount           // what its system prompt and tools cost extra because they were not cached
}

// openingSection has a short text as it is, and a long one as a hash.
type openingSection struct {
	Name jsonstr.String
	Text jsonstr.String `json:",omitempty"`
	Hash string         `json:",omitempty"`
}

func shortHash(text string) string {
	sum := sha1.Sum([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// opening describes the session's first call. It is nil for a branch, whose first call the ledger compares
// with its parent's last.
// Its loss leaves out the tokens that the suspects have been charged with already.
func (st *study) opening(suspects []*suspect) *opening {
	const mostBytes = 300
	i, billed := st.firstBilled()
	if !billed {
		return nil
	}
	row, call := &st.Accounts[i], st.Calls[i]
	if row.Cache.Verdict != api.VerdictFirst {
		return nil
	}
	last := &st.Accounts[len(st.Accounts)-1]
	o := &opening{Call: st.ref(i), Start: row.At, End: last.End(), Provider: row.Provider, Model: row.Model}
	stock := []string{row.Effort}
	if call.Tools != nil {
		stock = append(stock, call.Tools.Hash.String())
	}
	header := st.estimate(call.Tools)
	for _, part := range st.promptOf(call) {
		header += float64(session.TextTokens(part.text))
		name := jsonstr.String(part.name)
		switch {
		case isStockSection(part.name):
			stock = append(stock, part.text)
		case len(part.text) <= mostBytes:
			o.Sections = append(o.Sections, openingSection{Name: name, Text: jsonstr.String(part.text)})
		default:
			o.Sections = append(o.Sections, openingSection{Name: name, Hash: shortHash(part.text)})
		}
	}
	o.Stock = shortHash(strings.Join(stock, "\n"))
	uncached := header*st.scale - float64(row.Tokens.Hit())
	for _, s := range suspects {
		uncached -= s.uncachedAtStart
	}
	o.Loss = st.uncachedExtra(i, uncached)
	return o
}

// changeFrom finds the first section whose text differs from that in an earlier session.
func (o *opening) changeFrom(earlier *opening) (before, now openingSection, changed bool) {
	for i, current := range o.Sections {
		if i < len(earlier.Sections) && earlier.Sections[i].Name == current.Name && earlier.Sections[i] != current {
			return earlier.Sections[i], current, true
		}
	}
	return before, now, false
}

// chargeColdStarts adds to each summary what a changing section made its first call cost.
// A session is charged only if one with the same route and tools ran so shortly before that the cache was still warm.
func chargeColdStarts(summaries []*summary) {
	type prefix struct{ provider, model, stock string }
	opened := slices.DeleteFunc(slices.Clone(summaries), func(s *summary) bool { return s.Opening == nil })
	slices.SortFunc(opened, func(a, b *summary) int {
		return cmp.Or(a.Opening.Start.Compare(b.Opening.Start), cmp.Compare(a.ID, b.ID))
	})
	last := map[prefix]*opening{}
	changedLast := map[prefix]jsonstr.String{}
	for _, s := range opened {
		o := s.Opening
		key := prefix{o.Provider, o.Model, o.Stock}
		earlier := last[key]
		last[key] = o
		if earlier == nil {
			continue
		}
		before, now, changed := o.changeFrom(earlier)
		// One change may be an edit by hand. It takes the same section changing at two starts in a row to be blamed.
		again := changedLast[key] == now.Name && now.Name != api.WholePrompt
		changedLast[key] = now.Name
		warm := o.Start.Sub(earlier.End) <= ledger.Expiry(o.Provider, o.Model)
		if changed && warm && o.Loss.Tokens > 0 {
			s.chargeColdStart(earlier, before, now, again)
		}
	}
}

// chargeColdStart adds the loss to the section's finding. If it has none, it gets one only if it has changed again.
func (s *summary) chargeColdStart(earlier *opening, before, now openingSection, again bool) {
	for _, known := range s.Suspects {
		if known.Kind == api.FindChangingPrompt && known.Subject == now.Name {
			known.Amount = known.Amount.plus(s.Opening.Loss)
			return
		}
	}
	if again {
		s.Suspects = append(s.Suspects, &suspect{Amount: s.Opening.Loss, Waste: api.Waste{
			Kind: api.FindChangingPrompt, Subject: now.Name, Form: api.FormCold, Count: 1, Sessions: 1,
			Words:    changingWords(string(before.Text), string(now.Text)),
			Evidence: s.Opening.Call, Against: new(earlier.Call),
		}})
	}
}

// justBefore gives the openings of the sessions that began shortly before s, and may have left its prefix in the cache.
func (loader *summaryLoader) justBefore(s *summary) (neighbours []*summary) {
	const most = 20
	o := s.Opening
	if o == nil || len(o.Sections) == 0 || o.Loss.Tokens == 0 {
		return nil
	}
	if known, ok := loader.neighbours.Get(s.ID); ok {
		return slices.Clone(known)
	}
	stamps, _ := loader.store.Stamps() // a root that cannot be listed has no neighbours
	distance := func(stamp dump.Stamp) time.Duration { return stamp.Written.Sub(o.Start).Abs() }
	slices.SortFunc(stamps, func(a, b dump.Stamp) int { return cmp.Compare(distance(a), distance(b)) })
	for _, stamp := range stamps[:min(len(stamps), most)] {
		if stamp.ID == s.ID {
			continue
		}
		other, err := loader.summaryOf(stamp, false)
		if err == nil && other.Opening != nil && other.Opening.Start.Before(o.Start) {
			settled := *other.Opening
			settled.Loss = amount{} // so that chargeColdStarts leaves the cached neighbours as they are
			neighbours = append(neighbours, &summary{ID: other.ID, Opening: &settled})
		}
	}
	loader.neighbours.Add(s.ID, neighbours)
	return slices.Clone(neighbours)
}
