package wording

import (
	"cmp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

var purposes = map[string]text.Phrase{
	api.PurposeChat:       text.PurposeChat,
	api.PurposeTitle:      text.PurposeTitle,
	api.PurposeCompaction: text.PurposeCompaction,
	api.PurposeOneOff:     text.PurposeOneOff,
}

var statuses = map[string]text.Phrase{
	api.StatusStop:       text.StatusStop,
	api.StatusToolCalls:  text.StatusToolCalls,
	api.StatusMaxTokens:  text.StatusMaxTokens,
	api.StatusAborted:    text.StatusAborted,
	api.StatusError:      text.StatusError,
	api.StatusUnfinished: text.StatusUnfinished,
	api.StatusPending:    text.StatusPending,
}

// Purpose names what a call was for.
func Purpose(l text.Lang, purpose string) string { return named(l, purposes, purpose) }

// Status names how a call ended.
func Status(l text.Lang, status string) string { return named(l, statuses, status) }

// named translates a name. One that has no phrase stays as DSH spelled it.
func named(l text.Lang, phrases map[string]text.Phrase, name string) string {
	if phrase, known := phrases[name]; known {
		return l.T(phrase)
	}
	return name
}

type reason struct{ label, why text.Phrase }

var reasons = map[api.Break]reason{
	api.BreakModel:      {text.BreakModel, text.WhyRoute},
	api.BreakEffort:     {text.BreakEffort, text.WhyEffort},
	api.BreakSystem:     {text.BreakSystem, text.WhySystem},
	api.BreakTools:      {text.BreakTools, text.WhyTools},
	api.BreakRewritten:  {text.BreakRewritten, text.WhyRewritten},
	api.BreakCompaction: {text.BreakCompaction, text.WhyCompaction},
}

func reasonFor(cache *api.Cache, cause api.Break) reason {
	if cause == api.BreakRewritten && cache.Pruned {
		return reason{text.BreakPruned, text.WhyPruned}
	}
	return reasons[cause]
}

// Cause says in a few words why a call missed the cache or broke its prefix. It is "" for one that did neither.
func Cause(l text.Lang, call *api.Call) string {
	if call.Cache == nil {
		return ""
	}
	var labels []string
	if call.Cache.Expired {
		labels = append(labels, l.T(text.BreakExpired))
	} else if call.Cache.Verdict == api.VerdictProvider {
		labels = append(labels, l.T(text.BreakProvider))
	}
	for _, cause := range call.Cache.Causes {
		labels = append(labels, l.T(reasonFor(call.Cache, cause).label))
	}
	return strings.Join(labels, " · ")
}

// Why explains how the cache served a call.
func Why(l text.Lang, call *api.Call) string {
	cache := call.Cache
	switch {
	case call.ForwardedTo > 0:
		return l.T(text.WhyForwarded, call.ForwardedTo)
	case call.Purpose == api.PurposeOneOff:
		return l.T(text.WhyOneOff)
	case cache == nil:
		return l.T(text.WhySide)
	case cache.Verdict == api.VerdictFirst:
		return l.T(text.WhyFirst)
	case cache.Verdict == api.VerdictUnknown:
		return l.T(text.WhyUnknown)
	case cache.Verdict == api.VerdictIntact:
		return l.T(text.WhyIntact)
	case cache.Verdict == api.VerdictProvider:
		return Sentences(l, l.T(text.WhyProvider), idleness(l, cache))
	}
	var whys []string
	for _, cause := range cache.Causes {
		whys = append(whys, whyBroken(l, call, cause))
	}
	// Only the counts tell what the change cost: a provider may still have the prefix from an older request.
	if tokens := call.Tokens; tokens != nil && tokens.Hit() > tokens.Uncached {
		whys = append(whys, l.T(text.WhyMostCached))
	} else if cache.Missed() {
		whys = append(whys, l.T(text.WhyReadAgain))
	}
	if cache.Expired {
		whys = append(whys, idleness(l, cache))
	}
	return Sentences(l, whys...)
}

func whyBroken(l text.Lang, call *api.Call, cause api.Break) string {
	switch cache := call.Cache; {
	case cause == api.BreakModel && cache.OldModel != "":
		return l.T(text.WhyModel, cache.OldModel, call.Model)
	case cause == api.BreakEffort:
		unnamed := l.T(text.WhyNoEffort)
		return l.T(text.WhyEffort, cmp.Or(cache.OldEffort, unnamed), cmp.Or(call.Effort, unnamed))
	default:
		return l.T(reasonFor(cache, cause).why)
	}
}

func idleness(l text.Lang, cache *api.Cache) string {
	if cache.IdleMs == nil {
		return ""
	}
	phrase := text.WhyIdle
	if cache.Expired {
		phrase = text.WhyExpired
	}
	return l.T(phrase, Duration(new(float64(*cache.IdleMs))))
}

// Loss estimates what a miss cost. It is "" where there is nothing to say.
func Loss(l text.Lang, call *api.Call, currency string) string {
	switch cache := call.Cache; {
	case cache.Missed() && cache.LostCost != nil && *cache.LostCost < leastMoney:
		return l.T(text.CacheLostLittle, *cache.LostTokens, Money(cache.LostCost, currency))
	case cache.Missed() && cache.LostCost != nil:
		return l.T(text.CacheLostCost, *cache.LostTokens, Money(cache.LostCost, currency))
	case cache.Missed():
		return l.T(text.CacheLostTokens, *cache.LostTokens)
	case cache != nil && cache.Verdict == api.VerdictBroken && cache.LostTokens != nil:
		return l.T(text.CacheLostNothing)
	default:
		return ""
	}
}

// Evidence gives the provider's figures for a call, and the call that it was compared with.
func Evidence(l text.Lang, call *api.Call) string {
	if call.ForwardedTo > 0 {
		return ""
	}
	served, against := l.T(text.CacheUncounted), ""
	if call.Tokens != nil && (call.Tokens.ReportsCache() || call.Cache.Missed()) {
		served = l.T(text.CacheServed, call.Tokens.Hit(), call.Tokens.Prompt())
	}
	if cache := call.Cache; cache != nil && cache.AgainstID != "" {
		against = l.T(text.CacheAgainstParent, cache.Against)
	} else if cache != nil && cache.Verdict != api.VerdictFirst {
		against = l.T(text.CacheAgainst, cache.Against)
	}
	return Sentences(l, served, against)
}

// Sentences joins sentences as the language does. The last may be empty.
func Sentences(l text.Lang, sentences ...string) string {
	return strings.TrimSpace(strings.Join(sentences, l.T(text.Phrase{" ", ""})))
}

var rewrites = map[api.Cause]text.Phrase{
	api.CauseCompaction: text.BreakCompaction,
	api.CausePruned:     text.BreakPruned,
	api.CauseRewritten:  text.BreakRewritten,
	api.CauseGap:        text.Unverified,
}

// Rewrite names what took something out of the history.
func Rewrite(l text.Lang, cause api.Cause) string { return l.T(rewrites[cause]) }

var termKinds = map[string]text.Phrase{
	api.TermPath: text.DroppedPaths, api.TermIdentifier: text.DroppedNames, api.TermNumber: text.DroppedNumbers,
}

// TermKind names a group of terms that a compaction lost.
func TermKind(l text.Lang, kind string) string { return named(l, termKinds, kind) }
