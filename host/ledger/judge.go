package ledger

import (
	"cmp"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// roundingTokens is what any cache may bill again at the end of a prefix, where a template closes the last message.
const roundingTokens = 128

// judge gives each paired call its causes and its verdict.
func judge(pairings []pairing, rows []api.Call, from *origin) {
	routes := learn(pairings, rows, from)
	for i := range pairings {
		p := &pairings[i]
		known := routes[routeOf(p.call)]
		p.call.Cache = known.judge(p)
		if p.previous != nil {
			p.call.Causes = known.causes(p.previous, p.call.Cache)
		}
	}
}

func (r *rules) judge(p *pairing) *api.Cache {
	step := p.served
	if step == nil {
		return &api.Cache{Verdict: api.VerdictFirst}
	}
	cache := &api.Cache{Against: step.from.Seq, AgainstID: p.servedID, Pruned: step.History == api.CausePruned}
	idle := step.idle()
	if idle != nil {
		cache.IdleMs = new(idle.Milliseconds())
	}
	broken := len(step.breaks()) > 0
	if step.Unread && !broken {
		cache.Verdict = api.VerdictUnknown
		return cache
	}
	if r.reports && p.call.Tokens != nil && p.warm > 0 {
		cache.LostTokens = new(r.lost(p, broken))
	}
	cache.Causes = r.causes(step, cache)
	if step.from.Model != p.call.Model {
		cache.OldModel = step.from.Model
	}
	if slices.Contains(cache.Causes, api.BreakEffort) {
		cache.OldEffort = step.from.Effort
	}
	cache.Expired = cache.Missed() && r.expiry > 0 && idle != nil && *idle > r.expiry
	switch {
	case len(cache.Causes) > 0:
		cache.Verdict = api.VerdictBroken
	case cache.Missed():
		cache.Verdict = api.VerdictProvider
	default:
		cache.Verdict = api.VerdictIntact
	}
	return cache
}

// lost estimates what would have been a hit, had the request only grown and the cache held.
func (r *rules) lost(p *pairing, broken bool) int {
	tokens := p.call.Tokens
	reusable := min(p.warm, tokens.Prompt())
	doubt := 0 // of an estimate that reusable rests on
	if old := tokens.Prompt() - p.fresh; old < reusable {
		reusable = old
		doubt = p.fresh / 3
	}
	lost := max(reusable-tokens.Hit(), 0)
	tolerated := 0
	switch {
	case reusable < r.minimum && tokens.Hit() == 0 && !p.served.from.Tokens.InCache():
		return 0
	case !broken:
		tolerated = max(roundingTokens, r.block, reusable/100, doubt)
	case tokens.Hit() > 0:
		tolerated = roundingTokens
	}
	if lost < tolerated {
		return 0
	}
	return lost
}

// breaks lists the changes that no cache survives.
func (s *step) breaks() []api.Break {
	causes := []api.Break{}
	if routeOf(s.from) != routeOf(s.to) {
		causes = append(causes, api.BreakModel)
	}
	if s.System {
		causes = append(causes, api.BreakSystem)
	}
	if s.Tools == session.ToolsChanged {
		causes = append(causes, api.BreakTools)
	}
	if s.History == api.CauseCompaction {
		causes = append(causes, api.BreakCompaction)
	} else if s.Rewrites() {
		causes = append(causes, api.BreakRewritten)
	}
	return causes
}

// causes adds to a step's breaks the changes that only some routes mind. For those, the counts have the last word.
func (r *rules) causes(s *step, cache *api.Cache) []api.Break {
	minds := func(e effect) bool {
		if cache.LostTokens == nil {
			return e == breaks
		}
		return e != keeps && cache.Missed()
	}
	causes := s.breaks()
	sameEffort := cmp.Or(s.from.Effort, r.defaultEffort) == cmp.Or(s.to.Effort, r.defaultEffort)
	if !sameEffort && routeOf(s.from) == routeOf(s.to) && minds(r.effort) {
		causes = append(causes, api.BreakEffort)
	}
	if s.Tools == session.ToolsAnnounced && minds(r.addedTool) {
		causes = append(causes, api.BreakTools)
	}
	slices.SortFunc(causes, func(a, b api.Break) int {
		return slices.Index(api.Breaks, a) - slices.Index(api.Breaks, b)
	})
	return causes
}

// idle is the time from the end of one call to the start of the other, or nil if it is not known.
func (s *step) idle() *time.Duration {
	if s.from.At.IsZero() || s.to.At.IsZero() {
		return nil
	}
	return new(max(s.to.At.Sub(s.from.End()), 0))
}
