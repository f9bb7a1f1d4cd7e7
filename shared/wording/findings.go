package wording

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// sentence is how a finding is worded: its phrase, and the phrase for its count, such as that of times or tools.
type sentence struct{ phrase, count text.Phrase }

// sentences are by kind and form of finding.
var sentences = map[[2]string]sentence{
	{api.FindChangingPrompt, api.FormReplaced}: {text.FindReplaced, text.FindTimes},
	{api.FindChangingPrompt, api.FormAppended}: {text.FindAppended, text.FindTimes},
	{api.FindChangingPrompt, api.FormInjected}: {text.FindInjected, text.FindTimes},
	{api.FindChangingPrompt, api.FormCold}:     {text.FindCold, text.FindTimes},
	{api.FindUnusedTools, api.FormServer}:      {text.FindUnusedServer, text.FindTools},
	{api.FindUnusedTools}:                      {text.FindUnusedTools, text.FindTools},
	{api.FindRepeatedResult}:                   {text.FindRepeated, text.FindTimes},
	{api.FindLargeResult}:                      {text.FindLarge, text.FindCalls},
}

var missCauses = map[string]struct{ name, avoid text.Phrase }{
	string(api.BreakModel):      {text.MissModel, text.AvoidSwitch},
	string(api.BreakEffort):     {text.MissEffort, text.AvoidSwitch},
	string(api.BreakSystem):     {text.MissSystem, text.AvoidChange},
	string(api.BreakTools):      {text.MissTools, text.AvoidChange},
	string(api.BreakRewritten):  {text.MissRewritten, text.AvoidRewritten},
	string(api.BreakCompaction): {name: text.MissCompacted},
	api.MissPruned:              {text.MissPruned, text.AvoidPruned},
	api.MissIdle:                {text.MissIdle, text.AvoidIdle},
	api.MissProvider:            {text.MissProvider, text.AvoidProvider},
}

// Finding names a culprit, what it cost and what to do, in one sentence.
func Finding(l text.Lang, found *api.Waste, currency string) string {
	switch found.Kind {
	case api.FindDroppedInstruction:
		return l.T(text.FindDropped, string(found.Subject))
	case api.FindSecretSent:
		return l.T(text.FindSecret, string(found.Subject), found.Provider, found.At.Local().Format("2006-01-02 15:04"))
	}
	cost := l.T(text.FindTokens, found.Tokens)
	if found.Cost != nil && *found.Cost >= leastMoney { // a smaller sum is better told in tokens
		cost = l.T(text.FindMoney, Money(found.Cost, currency))
	}
	if found.Sessions > 1 {
		cost = l.T(text.FindSessions, found.Sessions, cost)
	}
	if found.Kind == api.FindCacheMiss {
		cause := missCauses[string(found.Subject)]
		return l.T(text.FindMiss, l.T(cause.name), l.T(text.FindTimes, found.Count), cost, l.T(cause.avoid))
	}
	s := sentences[[2]string{found.Kind, found.Form}]
	return l.T(s.phrase, string(found.Subject), l.T(s.count, found.Count), cost)
}

// SpendCause names a key of spend by cause.
func SpendCause(l text.Lang, key string) string {
	if cause, isMiss := strings.CutPrefix(key, api.MissPrefix); isMiss {
		return Dotted(l.T(text.CallsMiss), l.T(missCauses[cause].name))
	}
	return Purpose(l, key)
}

// Gaps says which sessions a reply about many does not fully cover. Each line ends in their names.
func Gaps(l text.Lang, c *api.Coverage) (lines []string) {
	const mostNamed = 5
	add := func(phrase text.Phrase, sessions []string) {
		if len(sessions) > 0 {
			names := strings.Join(sessions[:min(len(sessions), mostNamed)], "; ")
			lines = append(lines, l.T(phrase, len(sessions))+": "+names)
		}
	}
	var unread []string
	for _, problem := range c.Unread {
		unread = append(unread, problem.In(l))
	}
	add(text.FindUnread, unread)
	add(text.FindDamaged, c.Damaged)
	return lines
}
