package findings

import (
	"strings"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// alike reports whether most of a text's words are those of the text before.
func alike(before, now string) bool {
	const least = 0.7
	words := map[string]int{}
	for word := range strings.FieldsSeq(before) {
		words[word]++
	}
	shared := 0
	for word := range strings.FieldsSeq(now) {
		if words[word] > 0 {
			words[word]--
			shared += len(word) + 1
		}
	}
	return float64(shared) >= least*float64(len(now))
}

// changingWords quotes the first change in a text, with the rest of its line.
func changingWords(before, now string) (words []api.Span) {
	const mostBytes, mostSpans = 60, 9
	differ := diff.Differ{Unfolded: true}
	for n, span := range differ.Text(before, now) {
		text := string(span.Text)
		endsLine := false
		switch {
		case span.Op != api.OpSame:
		case n == 0: // what comes before the change: keep the end of its last line
			text = text[strings.LastIndexByte(text, '\n')+1:]
			text = text[len(jsonstr.Cut(text, max(len(text)-mostBytes, 0))):]
		default:
			text, _, endsLine = strings.Cut(text, "\n")
		}
		if text != "" {
			text = strings.Clone(jsonstr.Cut(text, mostBytes+utf8.UTFMax))
			words = append(words, api.Span{Op: span.Op, Text: jsonstr.String(text)})
		}
		if endsLine || len(words) == mostSpans {
			break
		}
	}
	return words
}
