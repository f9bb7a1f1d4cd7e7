package rules

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// mostRunes is the longest sentence that is read. A longer one is a task, or something pasted.
const mostRunes = 300

// endBytes is how much is read at each end of a long prompt. What lies between was pasted.
const endBytes = 4 << 10

var (
	listMark = regexp.MustCompile(`^(?:[-*•] |\(?\d+[.)] |\d+[、）])\s*`)
	// output finds a program's words: "TypeError", "warning: …", "main.go:12", "[server]: …", or a shell's prompt.
	output = regexp.MustCompile(`\w(?:Error|Exception|Warning|Violation)\b|` +
		`\b(?i:error|warning|fatal|panic)\b ?[\w\[\]]*[:\]]|^\S+\.\w+:\d|^\[[^\]]+\]:|^[|$#>]|^//`)
	// joint finds where a sentence may go on to another order.
	joint = regexp.MustCompile(`, and |; |，(?:还有|另外|而且)`)
)

// sentencesOf reads what the user wrote in a prompt, and passes over what they pasted.
//
// A line that ends in a colon says what the block after it is: a list of rules, or a quotation.
func sentencesOf(prompt string) (list []sentence) {
	var fenced, quoted, listsRules bool
	blockStarted := false // a blank line ends a list or quotation only once that has had a line
	end := 0
	for line := range strings.Lines(prompt) {
		start := end
		end += len(line)
		line = strings.TrimSpace(line)
		if line == "" {
			quoted = quoted && !blockStarted
			listsRules = listsRules && !blockStarted
			continue
		}
		blockStarted = true
		if strings.HasPrefix(line, "```") || line == `"""` {
			fenced = !fenced
			quoted = false
			continue
		}
		if fenced || quoted || start > endBytes && end < len(prompt)-endBytes {
			continue
		}
		item := listMark.ReplaceAllString(line, "")
		read := sentencesOfLine(item, listsRules && item != line)
		list = append(list, read...)
		if len(read) > 0 && read[len(read)-1].introduces() {
			lead := read[len(read)-1].own
			listsRules = cue("brings rules").in(lead)
			quoted = !listsRules && cue("brings quotation").in(lead)
			blockStarted = false
		}
	}
	return list
}

// sentencesOfLine stops where a program's output starts.
func sentencesOfLine(line string, listed bool) (list []sentence) {
	for _, text := range splitAtStops(line) {
		if utf8.RuneCountInString(text) > mostRunes {
			continue
		}
		at := output.FindStringIndex(text)
		if at != nil && !isOrder(text[:at[0]]) {
			break
		}
		for n, piece := range splitOrders(text) {
			s := newSentence(piece)
			s.joined = n > 0
			s.listed = listed
			list = append(list, s)
		}
	}
	return list
}

// splitAtStops ends a sentence at a Chinese stop, or at an English one that a space follows.
func splitAtStops(line string) (list []string) {
	start := 0
	for at, r := range line {
		end := at + utf8.RuneLen(r)
		english := (r == '.' || r == '!' || r == '?') && strings.HasPrefix(line[end:], " ")
		abbreviated := english && (strings.HasSuffix(line[:at], "e.g") || strings.HasSuffix(line[:at], "i.e"))
		if english && !abbreviated || r == '。' || r == '！' || r == '？' || r == '；' {
			list = append(list, strings.TrimSpace(line[start:end]))
			start = end
		}
	}
	if start < len(line) {
		list = append(list, strings.TrimSpace(line[start:]))
	}
	return list
}

// splitOrders parts "Never push, and always use tabs", since a summary may keep one of the two.
func splitOrders(text string) (pieces []string) {
	start := 0
	for _, at := range joint.FindAllStringIndex(text, -1) {
		if isOrder(text[at[1]:]) {
			pieces = append(pieces, text[start:at[0]])
			start = at[1]
		}
	}
	return append(pieces, text[start:])
}
