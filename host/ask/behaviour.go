package ask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/charlievieth/strcase"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Behaviour tells whether a reply does something. Its words are matched as they read once Markdown is rendered,
// in any case, and as whole words: `sed` is not in "used".
type Behaviour struct {
	original *api.Answer // the reply that it was picked from
	tool     string
	sought   string // its words, in the form that spaced gives
	longest  string // the longest of them. A text without it is ruled out cheaply.
}

// NewBehaviour prepares to look for wanted. It returns nil if wanted names neither words nor a tool.
// If the user selected only part of a word in the original reply, it matches inside words too.
func NewBehaviour(wanted api.Behaviour, original *api.Answer) *Behaviour {
	if isBlank(wanted.Match) && wanted.Tool == "" {
		return nil
	}
	b := &Behaviour{original: original, tool: wanted.Tool}
	words := strings.Fields(spaced(wanted.Match))
	if len(words) == 0 {
		b.longest = strings.TrimSpace(wanted.Match) // nothing but Markdown's marks, if anything
		return b
	}
	b.longest = slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
	b.sought = " " + strings.Join(words, " ") + " "
	insideWords := *b
	insideWords.sought = strings.TrimSpace(b.sought)
	if !b.In(original) && insideWords.In(original) {
		return &insideWords
	}
	return b
}

// In reports whether a reply has the behaviour. Its reasoning does not count.
func (b *Behaviour) In(answer *api.Answer) bool {
	if b.tool == "" && b.inText(string(answer.Text)) {
		return true
	}
	return slices.ContainsFunc(answer.ToolCalls, b.inCall)
}

// Recurred judges a new answer. It is nil if the answer hit the limit on output too early to tell,
// that is, if the original would not show the behaviour either when cut off at the same place.
func (b *Behaviour) Recurred(answer *api.Answer) *bool {
	if b.In(answer) {
		return new(true)
	}
	if answer.Status != api.StatusMaxTokens {
		return new(false)
	}
	// DSH keeps no tool call of an answer that is cut off, so only text can be compared.
	start := jsonstr.Cut(string(b.original.Text), len(answer.Text))
	if b.In(&api.Answer{Text: jsonstr.String(start)}) {
		return new(false)
	}
	return nil
}

func (b *Behaviour) inCall(call api.ToolCall) bool {
	arguments := message.Unescaped(string(call.Arguments))
	if b.tool != "" {
		return call.Name == b.tool && b.inText(arguments)
	}
	return b.inText(call.Name + " " + arguments)
}

// wordsIn reports whether a text holds the behaviour's words. It is false if the behaviour is only a tool.
func (b *Behaviour) wordsIn(text string) bool { return b.longest != "" && b.inText(text) }

// What Markdown's source has and its rendering does not show.
var (
	linkTarget = regexp.MustCompile(`\]\([^)\s]*\)`)
	listMarker = regexp.MustCompile(`(?m)^[ \t>]*(?:[-+*]|\d{1,3}[.)])[ \t]+`)
)

func (b *Behaviour) inText(text string) bool {
	if !strcase.Contains(text, b.longest) {
		return false
	}
	if b.sought == "" || strings.Contains(spaced(text), b.sought) {
		return true
	}
	rendered := listMarker.ReplaceAllString(linkTarget.ReplaceAllString(text, ""), "")
	return strings.Contains(spaced(rendered), b.sought)
}

// spaced writes a text in lower case, with one space around each word and each sign, and without Markdown's marks.
// In scripts that have no spaces, each character is a word.
func spaced(text string) string {
	out := []byte{' '}
	endWord := func() {
		if out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	for _, c := range text {
		switch {
		case unicode.IsSpace(c) || strings.ContainsRune("*_`~#>|\\[]", c):
			endWord()
		case isWordCharacter(c):
			out = append(out, string(unicode.ToLower(c))...)
		default:
			endWord()
			out = append(out, string(c)...)
			endWord()
		}
	}
	endWord()
	return rawjson.View(out)
}

func isWordCharacter(c rune) bool {
	if c > unicode.MaxLatin1 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
		return false
	}
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c)
}

// Suggestions lists what a reply's tool calls can be asked about: each program that a command runs, and each tool.
func Suggestions(answer *api.Answer) []api.Behaviour {
	suggestions := []api.Behaviour{}
	add := func(b api.Behaviour) {
		if !slices.Contains(suggestions, b) {
			suggestions = append(suggestions, b)
		}
	}
	for _, call := range answer.ToolCalls {
		command := jsonstr.Unquote(rawjson.Member(string(call.Arguments), "command"))
		firstLine, _, _ := strings.Cut(strings.TrimSpace(command), "\n")
		for _, found := range program.FindAllStringSubmatch(firstLine, mostPrograms) {
			if found[1] != "cd" {
				add(api.Behaviour{Tool: call.Name, Match: found[1]})
			}
		}
		add(api.Behaviour{Tool: call.Name})
	}
	return suggestions
}

const mostPrograms = 4

// program finds the first word of each command in a line of shell.
var program = regexp.MustCompile(`(?:^|&&|\s\|\|?|;\s)\s*([\w./-]+)(?:\s|$)`)
