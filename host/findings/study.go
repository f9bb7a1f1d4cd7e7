package findings

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// study is one pass over a session, from which each kind of finding is read.
type study struct {
	*session.Session
	*ledger.Ledger
	*meter

	steps   []step  // the conversation calls that reached a model
	stays   []*stay // in the order that they came
	scale   float64 // how many tokens the provider counts for each that is estimated
	warmth  warmth
	claimed map[int]bool // the positions of calls whose miss is already blamed on a changing prompt
}

// step is a conversation call, with how it differs from the one before.
type step struct {
	at     int // its position among the session's calls
	before int // that of the step before, or -1
	session.Change
}

// stay is the time that one large message spent in the history. Only messages that could be worth a finding have one.
type stay struct {
	object     *dump.Object
	from, to   int // the position of the first call that held it, and of the first that did not
	firstIndex int // among the messages of the first of those calls
	index      int // among those of the latest
	tokens     float64
}

func newStudy(s *session.Session, accounts *ledger.Ledger, table *prices.Table) *study {
	st := &study{Session: s, Ledger: accounts, claimed: map[int]bool{}, scale: 1}
	st.meter = newMeter(accounts.Accounts, table)
	var live []*stay
	before := -1
	for i := range st.Accounts {
		call := &st.Accounts[i]
		refused := call.Status == api.StatusError && call.Tokens == nil // the next attempt pays for what it changed
		if call.Purpose != api.PurposeChat || call.ForwardedTo > 0 || refused {
			continue
		}
		next := step{at: i, before: before}
		if before >= 0 {
			next.Change = s.Between(before, i)
		}
		if next.History != "" {
			live = st.survivors(live, next)
		}
		arrived := st.arrivals(next)
		live = append(live, arrived...)
		st.stays = append(st.stays, arrived...)
		st.steps = append(st.steps, next)
		before = i
	}
	st.warmth = st.measureWarmth()
	return st
}

// firstChanged is the position of the first message that a step does not keep.
func (st *study) firstChanged(call *dump.Call, s step) int {
	if call.Count > 0 && call.Message(0).Class() == message.System {
		return s.Kept + 1
	}
	return s.Kept
}

// survivors ends the stays of the messages that a rewrite took away, and returns the others.
func (st *study) survivors(live []*stay, s step) []*stay {
	call := st.Calls[s.at]
	from := st.firstChanged(call, s)
	untouched, _ := slices.BinarySearchFunc(live, from, func(held *stay, at int) int { return held.index - at })
	if untouched == len(live) {
		return live
	}
	positions := map[*dump.Object]int{}
	for n, object := range call.Messages(from) {
		positions[object] = from + n
	}
	kept := live[:untouched]
	for _, held := range live[untouched:] {
		if position, stays := positions[held.object]; stays {
			held.index = position
			kept = append(kept, held)
		} else {
			held.to = s.at
		}
	}
	return kept
}

// Sizes of a stored message, in bytes.
const (
	envelopeBytes    = 200 // its role, id and source
	smallestFollowed = 550 // a smaller one cannot be worth a finding
)

// arrivals starts the stays of a step's new messages.
// Their tokens are scaled to what the provider's count grew by, unless that is too far from the estimate to be theirs.
func (st *study) arrivals(s step) (stays []*stay) {
	call := st.Calls[s.at]
	estimated := 0.0
	for n, object := range call.Messages(s.New) {
		tokens := st.estimate(object)
		estimated += tokens
		index := s.New + n
		isSystemPrompt := index == 0 && object.Class() == message.System
		if object.Size() >= smallestFollowed && !isSystemPrompt {
			stays = append(stays, &stay{
				object: object, from: s.at, to: len(st.Calls), firstIndex: index, index: index, tokens: tokens,
			})
		}
	}
	if s.before < 0 {
		estimated += st.estimate(call.System) + st.estimate(call.Tools)
	}
	scale := st.scale
	ratio := float64(st.growth(s)) / max(estimated, 1)
	if ratio > 0.4 && ratio < 2.5 {
		scale = ratio
	}
	if s.before < 0 {
		st.scale = scale
	}
	for _, held := range stays {
		held.tokens *= scale
	}
	return stays
}

// growth is how many tokens a step added by the provider's count, or 0 if more changed than that.
func (st *study) growth(s step) int {
	call := &st.Accounts[s.at]
	switch {
	case call.Tokens == nil:
		return 0
	case s.before < 0:
		return call.Tokens.Prompt()
	case len(call.Cache.Causes) > 0 || s.Tools != session.ToolsKept || st.Accounts[s.before].Tokens == nil:
		return 0
	default:
		return call.Tokens.Prompt() - st.Accounts[s.before].Tokens.Prompt()
	}
}

// estimate guesses an object's tokens from its size, which spares reading it.
// Injected context and system prompts may store their text twice, so large ones are read.
func (st *study) estimate(object *dump.Object) float64 {
	const tokensPerByte = 0.3
	mayRepeatText := object.Class() == message.Context || object.Class() == message.System
	if mayRepeatText && object.Size() >= smallestFollowed {
		return float64(session.TextTokens(st.textOf(object)))
	}
	return tokensPerByte * float64(max(object.Size()-envelopeBytes, object.Size()/10))
}

// textOf is "" for a message that cannot be read.
func (st *study) textOf(object *dump.Object) string {
	m, _ := session.Parse(st.Dump, object)
	return m.Text("\n", false)
}

// cost is what a message cost over all the calls that held it.
func (st *study) cost(held *stay) amount {
	return st.holding(held.tokens, held.from, held.to, st.warmth.messages)
}

func (st *study) ref(i int) api.CallRef { return api.CallRef{ID: st.ID, Seq: st.Calls[i].Seq} }
