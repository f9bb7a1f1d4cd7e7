package findings

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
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
	claimed map[int]bool // the positions of the calls whose miss a changing prompt is charged with
}

// step is a conversation call, with how it differs from the one before.
type step struct {
	at, before int // positions; before is -1 for the first
	session.Change
}

// stay is a message that is worth following, with the calls that held it.
type stay struct {
	object         *dump.Object
	from, to       int // the position of the first call that held it, and of the first that did not
	came, position int // its positions in the first and the latest of those calls
	tokens         float64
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

// survivors ends the stays of the messages that a rewrite took away.
func (st *study) survivors(live []*stay, s step) []*stay {
	call := st.Calls[s.at]
	from := st.firstChanged(call, s)
	untouched, _ := slices.BinarySearchFunc(live, from, func(held *stay, at int) int { return held.position - at })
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
			held.position = position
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
		leads := s.New+n == 0 && object.Class() == message.System
		if object.Size() >= smallestFollowed && !leads {
			stays = append(stays, &stay{object, s.at, len(st.Calls), s.New + n, s.New + n, tokens})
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

// estimate goes by an object's size, which spares reading it. Context may hold its text twice, so that is read.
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

func (st *study) cost(held *stay) amount {
	return st.holding(held.tokens, held.from, held.to, st.warmth.messages)
}

func (st *study) ref(i int) api.CallRef { return api.CallRef{ID: st.ID, Seq: st.Calls[i].Seq} }

// suspect is a culprit whose cost may yet be too small to show.
type suspect struct {
	api.Waste
	Amount amount

	uncachedAtStart float64        // the tokens of the first call that it is charged with at the uncached price
	dearest         float64        // the weight of the call that is its evidence
	byCall          map[int]amount // what it lost at once, by the call's position, if it is the kind that marks a turn
}

// charge adds what a suspect cost at one call, which becomes its evidence if that is the most so far.
func (st *study) charge(s *suspect, i int, cost amount) {
	s.Amount = s.Amount.plus(cost)
	if s.byCall != nil {
		s.byCall[i] = s.byCall[i].plus(cost)
	}
	if s.Evidence.ID == "" || cost.Weight > s.dearest {
		s.Evidence = st.ref(i)
		s.dearest = cost.Weight
	}
}

// lineUp collects suspects of one kind by subject, in the order that they are first named.
type lineUp struct {
	kind      string
	marks     bool // whether its suspects may mark a turn in the chat
	list      []*suspect
	bySubject map[string]*suspect
}

func (l *lineUp) named(subject string) *suspect {
	if known := l.bySubject[subject]; known != nil {
		return known
	}
	s := &suspect{Waste: api.Waste{Kind: l.kind, Subject: jsonstr.String(subject), Sessions: 1}}
	if l.marks {
		s.byCall = map[int]amount{}
	}
	if l.bySubject == nil {
		l.bySubject = map[string]*suspect{}
	}
	l.bySubject[subject] = s
	l.list = append(l.list, s)
	return s
}
