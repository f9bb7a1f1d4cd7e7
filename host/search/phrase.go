package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// NewPhrase is NewQuery for text selected in a rendered reply, which has lost its layout and Markdown's marks.
func NewPhrase(text string) (*Query, error) {
	q, err := NewQuery(loosen(text))
	if err != nil {
		return nil, err
	}
	q.loose = true
	q.sieve = phraseSieve(q.text)
	q.wordSieves = nil // a mark may stand inside any word
	return q, nil
}

// phraseSieve looks for pieces of a phrase that its source's layout has not split.
func phraseSieve(phrase string) dump.Sieve {
	at := strings.IndexFunc(phrase, func(r rune) bool { return unspaced(r) && unicode.IsLetter(r) })
	if at >= 0 {
		r, _ := utf8.DecodeRuneInString(phrase[at:])
		return dump.NewSieve(string(r))
	}
	words := strings.FieldsFunc(phrase, func(r rune) bool { return !isWordRune(r) })
	if len(words) == 0 {
		return nil
	}
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	// A mark may stand inside a word, as in un*believ*able, but hardly inside each of three.
	const enoughWords = 3
	if len(words) < enoughWords {
		return append(dump.NewSieve(words[0]), "`", "*", "~~", "](")
	}
	var sieve dump.Sieve
	for _, word := range words[:enoughWords] {
		sieve = append(sieve, dump.NewSieve(word)...)
	}
	return sieve
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// unspaced reports whether a character is of Chinese or Japanese writing, where a line may break anywhere.
func unspaced(r rune) bool {
	return r >= 0x2E80 && r <= 0x9FFF || r >= 0xF900 && r <= 0xFAFF ||
		r >= 0xFF00 && r <= 0xFFEF || r >= 0x20000 && r <= 0x3FFFF
}

var codeAndBold = strings.NewReplacer("`", "", "**", "")

// loosen drops backticks and **, and leaves one space between words and none beside Chinese characters.
// It is applied to the phrase and to the text alike.
func loosen(text string) string {
	var loose strings.Builder
	loose.Grow(len(text))
	spaced := false // the word before ends in a script that has spaces
	for word := range strings.FieldsSeq(codeAndBold.Replace(text)) {
		first, _ := utf8.DecodeRuneInString(word)
		if spaced && !unspaced(first) {
			loose.WriteByte(' ')
		}
		loose.WriteString(word)
		last, _ := utf8.DecodeLastRuneInString(word)
		spaced = !unspaced(last)
	}
	return loose.String()
}

// rendered takes out what a reader of Markdown does not see. It is no parser, because much of the Markdown that
// a model reads is in a tool's output, behind line numbers or comment signs and cut short.
func rendered(text string) string {
	out := make([]byte, 0, len(text))
	for line := range strings.Lines(text) {
		out = appendInline(out, withoutMargin(line))
	}
	return string(out)
}

// withoutMargin drops the words that open a line and only lay it out.
func withoutMargin(line string) string {
	for {
		line = strings.TrimLeft(line, " \t")
		end := strings.IndexAny(line, " \t\r\n")
		if end <= 0 || !isLayout(line[:end]) {
			return line
		}
		line = line[end:]
	}
}

// isLayout knows line numbers, the marks of lists, quotes and headings, comment signs,
// and the rule under a table's heading.
func isLayout(word string) bool {
	afterNumber := strings.TrimLeft(word, "0123456789")
	if afterNumber != word {
		return afterNumber == "." || afterNumber == ")" || afterNumber == ":"
	}
	return strings.Trim(word, "-+*>#/|:=") == ""
}

// appendInline adds a line without its emphasis, link targets, escapes and table bars. Code stays as it is.
func appendInline(out []byte, line string) []byte {
	isTableRow := strings.Contains(line, " | ") || strings.HasPrefix(line, "|")
	label := -1 // where in out the last [ is
	for i := 0; i < len(line); i++ {
		c := line[i]
		rest := line[i+1:]
		switch {
		case c == '`':
			code, _, _ := strings.Cut(rest, "`")
			out = append(out, code...)
			i += len(code) + 1
		case c == '\\' && rest != "" && strings.IndexByte("\\`*_~[]()#+-.!|<>", rest[0]) >= 0:
			out = append(out, rest[0])
			i++
		case c == '[':
			label = len(out)
			out = append(out, c)
		case c == ']' && label >= 0 && targetLength(rest) > 0:
			out = slices.Delete(out, label, label+1)
			label = -1
			i += targetLength(rest)
		case c == '|' && isTableRow:
			out = append(out, ' ')
		case (c == '*' || c == '_' || c == '~') && isEmphasis(line, i):
		default:
			out = append(out, c)
		}
	}
	return out
}

// targetLength measures the "(url)" or "[name]" that follows a link's label. It is 0 if none does.
func targetLength(rest string) int {
	const longestTarget = 500
	if rest == "" || rest[0] != '(' && rest[0] != '[' {
		return 0
	}
	depth := 0
	for i := range min(len(rest), longestTarget) {
		switch rest[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}

// isEmphasis tells the marks of *this*, _this_ and ~~this~~ from those of 2 * 3, snake_case and ~/src.
func isEmphasis(line string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(line[:i])
	after, _ := utf8.DecodeRuneInString(line[i+1:])
	switch line[i] {
	case '*':
		return !unicode.IsSpace(before) || !unicode.IsSpace(after)
	case '_':
		return !isWordRune(before) || !isWordRune(after)
	default:
		return before == '~' || after == '~'
	}
}
