package rules

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

//go:embed words
var wordFiles embed.FS

// linesOf reads a file of words/ without its comments.
func linesOf(name string) (lines []string) {
	text, _ := wordFiles.ReadFile("words/" + name) // it is embedded
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// How much sharing a word with a line says.
const (
	fullWeight   = 1.0
	halfWeight   = 0.5 // of a lone Chinese character, which may belong to another word, and of a small number
	commonWeight = 0.3
	fieldWeight  = 0.6 // of two words that are only related
)

// word is one word of a text. Two words match if they share a meaning.
type word struct {
	meanings []string // its lines in the glossary, or else just its stem
	weight   float64  // 0 for a filler
	foreign  bool     // Chinese that the glossary lacks, so that English cannot match it
}

// glossary has English words by their stems, and Chinese ones as they are.
var glossary = sync.OnceValue(func() map[string]word {
	words := map[string]word{}
	add := func(file string, weight float64) {
		for _, meaning := range linesOf(file) {
			for spelling := range strings.FieldsSeq(meaning) {
				key := stem(spelling)
				known := word{meanings: append(words[key].meanings, meaning), weight: weight}
				if utf8.RuneCountInString(key) == 1 {
					known.weight = min(weight, halfWeight)
				}
				words[key] = known
			}
		}
	}
	add("subjects.txt", fullWeight)
	add("common.txt", commonWeight)
	return words
})

// fields has, for each meaning, the fields that it is in.
var fields = sync.OnceValue(func() map[string][]string {
	byMeaning := map[string][]string{}
	for _, field := range linesOf("fields.txt") {
		for name := range strings.FieldsSeq(field) {
			meaning := chiefMeaning(name)
			byMeaning[meaning] = append(byMeaning[meaning], field)
		}
	}
	return byMeaning
})

// chiefMeaning is the line of the glossary that starts with an English word, or else the first that has it.
func chiefMeaning(spelling string) string {
	key := stem(spelling)
	meanings := glossary()[key].meanings
	if len(meanings) == 0 {
		return key
	}
	chief := slices.IndexFunc(meanings, func(line string) bool { return strings.HasPrefix(line, spelling+" ") })
	return meanings[max(chief, 0)]
}

var fillers = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for filler := range strings.FieldsSeq(strings.Join(linesOf("fillers.txt"), " ")) {
		set[filler] = true
	}
	return set
})

// stem cuts an English word in lower case down to what its forms share: "commits" and "committed" give "commit".
func stem(word string) string {
	const shortest, longest = 3, 7
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	cut := func(endings ...string) {
		for _, ending := range endings {
			rest, found := strings.CutSuffix(word, ending)
			if found && len(rest) >= shortest {
				word = rest
				return
			}
		}
	}
	cut("s")
	cut("ing", "ed", "ly")
	cut("e", "s")
	cut("i", "y")
	if last := len(word) - 1; last >= shortest && word[last] == word[last-1] {
		word = word[:last]
	}
	return word[:min(len(word), longest)]
}
