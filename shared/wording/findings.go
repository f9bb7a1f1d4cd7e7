package wording

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// sentence is a finding's phrase, and that of the thing that it counts.
type sentence struct{ phrase, count text.Phrase }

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
func Finding(l text.Lang, c *api.Waste, currency string) string {
	switch c.Kind {
	case api.FindDroppedInstruction:
		return l.T(text.FindDropped, string(c.Subject))
	case api.FindSecretSent:
		return l.T(text.FindSecret, string(c.Subject), c.Provider, c.At.Local().Format("2006-01-02 15:04"))
	}
	cost := l.T(text.FindTokens, c.Tokens)
	if c.Cost != nil && *c.Cost >= leastMoney { // of a smaller sum, the tokens say more
		cost = l.T(text.FindMoney, Money(c.Cost, currency))
	}
	if c.Sessions > 1 {
		cost = l.T(text.FindSessions, c.Sessions, cost)
	}
	if c.Kind == api.FindCacheMiss {
		cause := missCauses[string(c.Subject)]
		return l.T(text.FindMiss, l.T(cause.name), l.T(text.FindTimes, c.Count), cost, l.T(cause.avoid))
	}
	s := sentences[[2]string{c.Kind, c.Form}]
	return l.T(s.phrase, string(c.Subject), l.T(s.count, c.Count), cost)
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
			lines = append(lines, l.T(phrase, len(sessions))+": "+strings.Join(sessions[:min(len(sessions), mostNamed)], "; "))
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
