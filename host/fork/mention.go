package fork

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// mentionPattern matches a mention of a session as DSH's composer writes it. DSH shows it as "@" and the label.
var (
	mentionPattern = regexp.MustCompile(`@\[((?:\\.|[^\\\]])*)\]\(dsh-session:[^\s)]*\)`)
	escapePattern  = regexp.MustCompile(`\\(.)`)
)

// mentions maps the way that a prompt's mentions are shown to the way that they are written.
type mentions map[string]string

// mentionsIn finds the mentions of a text. It finds none if the text as shown would be ambiguous,
// as it is when two of the sessions have one title.
func mentionsIn(text string) mentions {
	found := mentions{}
	for _, written := range mentionPattern.FindAllString(text, -1) {
		found[showMention(written)] = written
	}
	if found.restore(found.show(text)) != text {
		return nil
	}
	return found
}

func showMention(written string) string {
	label := mentionPattern.FindStringSubmatch(written)[1]
	return "@" + escapePattern.ReplaceAllString(label, "$1")
}

// show is the text as DSH's chat shows it.
func (m mentions) show(text string) string {
	if len(m) == 0 {
		return text
	}
	return mentionPattern.ReplaceAllStringFunc(text, showMention)
}

// restore makes mentions again of those that are still in an edited text.
func (m mentions) restore(text string) string {
	if len(m) == 0 {
		return text
	}
	var choices []string
	for shown := range m {
		choice := regexp.QuoteMeta(shown)
		if endsInWord.MatchString(shown) { // "@Fix" is not in "@Fixture"
			choice += `\b`
		}
		choices = append(choices, choice)
	}
	// A mention that is written out matches whole, and stays.
	choices = slices.Insert(choices, 0, mentionPattern.String())
	pattern, err := regexp.Compile(strings.Join(choices, "|"))
	if err != nil {
		// A label is not UTF-8. mentionsIn sees that the text is not restored, and leaves it as it is written.
		return text
	}
	pattern.Longest()
	return pattern.ReplaceAllStringFunc(text, func(found string) string { return cmp.Or(m[found], found) })
}

var endsInWord = regexp.MustCompile(`\w$`)
