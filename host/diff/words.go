package diff

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// inWord is false for the scripts that put no spaces between words, so each of their characters is compared alone.
func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_') &&
		(r < 0xE00 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

func splitWords(text string) (words []string) {
	for text != "" {
		r, size := jsonstr.DecodeRune(text)
		if inWord(r) {
			size = len(text) - len(strings.TrimLeftFunc(text, inWord))
		}
		words = append(words, text[:size])
		text = text[size:]
	}
	return words
}

// commonEnds measures what two texts share at their start and, apart from that, at their end. It splits no word.
func commonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	if head == len(a) && head == len(b) {
		return head, 0
	}
	head = min(len(jsonstr.Cut(a, head)), len(jsonstr.Cut(b, head)))
	if startsInWord(a[head:]) || startsInWord(b[head:]) {
		wordStart := len(strings.TrimRightFunc(a[:head], inWord))
		earliest := len(jsonstr.Cut(a, max(head-longestWord, 0)))
		head = max(wordStart, earliest)
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	end := a[len(a)-tail:]
	for end != "" && !utf8.RuneStart(end[0]) {
		end = end[1:]
	}
	if endsInWord(a[:len(a)-len(end)]) || endsInWord(b[:len(b)-len(end)]) {
		start := jsonstr.Cut(end, longestWord)
		end = end[len(start)-len(strings.TrimLeftFunc(start, inWord)):]
	}
	return head, len(end)
}

// longestWord is how far a change is widened to take in a whole word.
const longestWord = 64

func startsInWord(text string) bool {
	r, _ := jsonstr.DecodeRune(text)
	return inWord(r)
}

func endsInWord(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return inWord(r)
}
