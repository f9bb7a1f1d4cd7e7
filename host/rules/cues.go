package rules

import (
	"strings"
	"sync"
)

// phrase is words to look for. One that is written "head…tail" has a gap: tail must follow in the same clause.
type phrase struct{ head, tail string }

// cues is one list of phrases from words/cues.txt, indexed by their first byte. Its methods take normalized text.
type cues [256][]phrase

var cueLists = sync.OnceValue(func() map[string]*cues {
	lists := map[string]*cues{}
	var list *cues
	for _, line := range linesOf("cues.txt") {
		if line[0] == '[' {
			list = new(cues)
			lists[strings.Trim(line, "[]")] = list
			continue
		}
		for text := range strings.SplitSeq(line, " | ") {
			head, tail, _ := strings.Cut(text, "…")
			list[head[0]] = append(list[head[0]], phrase{head, tail})
		}
	}
	return lists
})

func cue(name string) *cues { return cueLists()[name] }

var plainMarks = strings.NewReplacer("’", "'", "**", "")

func normalized(text string) string { return plainMarks.Replace(strings.ToLower(text)) }

// in reports whether a text has one of the phrases.
func (c *cues) in(text string) bool {
	start, _ := c.find(text)
	return start >= 0
}

// opens reports whether a text starts with one of the phrases.
func (c *cues) opens(text string) bool { return text != "" && c.lengthAt(text, 0) > 0 }

// find gives where the first phrase in a text starts and where its head ends, or -1.
func (c *cues) find(text string) (start, end int) {
	for at := range len(text) {
		if c[text[at]] == nil || insideWord(text, at) {
			continue
		}
		if length := c.lengthAt(text, at); length > 0 {
			return at, at + length
		}
	}
	return -1, -1
}

// lengthAt is the length of the head of a phrase that starts at a position, or 0.
func (c *cues) lengthAt(text string, at int) int {
	for _, p := range c[text[at]] {
		end := at + len(p.head)
		if strings.HasPrefix(text[at:], p.head) && !insideWord(text, end) && startsInClause(text[end:], p.tail) {
			return len(p.head)
		}
	}
	return 0
}

// blank puts an underscore in the place of each phrase in a text.
func (c *cues) blank(text string) string {
	start, end := c.find(text)
	if start < 0 {
		return text
	}
	return text[:start] + "_" + c.blank(text[end:])
}

// startsInClause reports whether words occur in a text before its first comma, and do not end inside an English word.
func startsInClause(text, words string) bool {
	for from := 0; ; {
		found := strings.Index(text[from:], words)
		if found < 0 || strings.ContainsAny(text[:from+found], ",，") {
			return false
		}
		from += found + len(words)
		if !insideWord(text, from) {
			return true
		}
	}
}

// insideWord reports whether a position lies between two English letters.
func insideWord(text string, at int) bool {
	isLetter := func(at int) bool { return at >= 0 && at < len(text) && 'a' <= text[at] && text[at] <= 'z' }
	return isLetter(at-1) && isLetter(at)
}
