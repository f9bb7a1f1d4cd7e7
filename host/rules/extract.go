// Package rules finds the standing instructions that a user typed, and tells which of them a compaction left out.
//
// sentences.go sets what the user wrote apart from what they pasted, and extract.go picks the sentences that lay down
// a rule. topic.go reduces a text to the meanings of its words, by a glossary of English and Chinese. record.go looks
// for a line of a summary that has a rule's meanings, and follow.go does that at each compaction of a session.
// The word lists are in words/. It all goes by words, so in doubt it reports nothing.
package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	clauseMark = regexp.MustCompile(`[,:;(—–，：；（]| - | and | but | so `)
	quotation  = regexp.MustCompile(`"[^"]*"|“[^”]*”|「[^」]*」|` + "`[^`]*`")
	// habit finds "always fails" and "never worked", which give no order.
	habit = regexp.MustCompile(`\b(?:always|never) [a-z]+(?:[^su ]s|[^e ]ed)\b`)
)

// sentence is one that the user wrote.
type sentence struct {
	text   string
	own    string // normalized, and without what it quotes or what only looks like an order
	joined bool   // it goes on from the one before, so it may be about that one's task
	listed bool   // it is in a list that was brought in as rules
}

func newSentence(text string) sentence {
	own := quotation.ReplaceAllString(normalized(text), "_")
	own = habit.ReplaceAllString(own, "_")
	return sentence{text: text, own: cue("not an order").blank(own)}
}

// In lists the sentences of a prompt that lay down a rule. Code, quotations and questions are none.
func In(prompt string) (rules []string) {
	for _, s := range sentencesOf(prompt) {
		if s.firmness() != noRule {
			rules = append(rules, strings.Clone(s.text))
		}
	}
	return rules
}

// firmness is how sure it is that a sentence is a standing rule.
type firmness int

const (
	noRule firmness = iota
	likely          // it could also be a task or a remark
	firm
)

func isOrder(text string) bool { return newSentence(text).firmness() == firm }

func (s sentence) firmness() firmness {
	start := withoutLeadIn(s.own)
	last, _ := utf8.DecodeLastRuneInString(s.own)
	asks := strings.ContainsRune("?？吗", last) || cue("opens question").opens(start)
	if asks || s.introduces() || cue("passing").in(s.own) {
		return noRule
	}
	opensClause := func(clause string) bool { return cue("opens clause").opens(withoutLeadIn(clause)) }
	opensSentence := cue("opens sentence").opens(start)
	switch {
	case s.listed, opensSentence && !s.joined, cue("standing").in(s.own):
		return firm
	case slices.ContainsFunc(clauseMark.Split(s.own, -1), opensClause):
		return firm
	case cue("points").in(s.own), cue("withdraws").in(s.own):
		return noRule
	case opensSentence, cue("may stand").in(s.own), cue("may open").opens(start) && !strings.HasPrefix(start, "no,"):
		return likely
	default:
		return noRule
	}
}

func (s sentence) introduces() bool {
	return strings.HasSuffix(s.own, ":") || strings.HasSuffix(s.own, "：")
}

// withoutLeadIn cuts "oh, and please" and the like from the start of a text.
func withoutLeadIn(text string) string {
	text = strings.TrimLeft(text, " *,:，：")
	if !cue("lead-in").opens(text) {
		return text
	}
	return withoutLeadIn(text[cue("lead-in").lengthAt(text, 0):])
}
