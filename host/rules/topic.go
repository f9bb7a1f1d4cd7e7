package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// topic is the words of a text that say what it is about, each once.
type topic []word

func isHan(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }

func topicOf(text string) topic {
	words := slices.Concat(spacedWords(text), chineseWords(text))
	seen := map[string]bool{}
	return slices.DeleteFunc(words, func(w word) bool {
		repeated := seen[w.meanings[0]]
		seen[w.meanings[0]] = true
		return repeated
	})
}

// spacedWords reads all that is not Chinese. A path or a name falls into its pieces.
func spacedWords(text string) (words []word) {
	apart := func(r rune) bool { return isHan(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for spelling := range strings.FieldsFuncSeq(strings.ToLower(text), apart) {
		if fillers()[spelling] {
			continue
		}
		key := stem(spelling)
		known, found := glossary()[key]
		if !found {
			known = word{meanings: []string{key}, weight: fullWeight}
		}
		words = append(words, known)
	}
	return words
}

// chineseWords takes the longest known word at each place. What lies between those is read two characters at a time.
func chineseWords(text string) (words []word) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isHan(r) }) {
		var unknown []rune
		flush := func() {
			for pair := range slices.Chunk(unknown, 2) {
				weight := halfWeight * float64(len(pair))
				words = append(words, word{meanings: []string{string(pair)}, weight: weight, foreign: true})
			}
			unknown = nil
		}
		for rest := []rune(run); len(rest) > 0; {
			known, length := longestWord(rest)
			if length == 0 {
				unknown = append(unknown, rest[0])
			} else {
				flush()
			}
			if known.weight > 0 {
				words = append(words, known)
			}
			rest = rest[max(length, 1):]
		}
		flush()
	}
	return words
}

// longestWord finds the word or filler that some Chinese starts with. The length is 0 if there is none.
func longestWord(text []rune) (found word, length int) {
	const longest = 4
	for length = min(len(text), longest); length > 0; length-- {
		spelling := string(text[:length])
		if fillers()[spelling] {
			return word{}, length
		}
		if known, listed := glossary()[spelling]; listed {
			return known, length
		}
	}
	return word{}, 0
}

// translatable is t without the Chinese that the glossary lacks.
func (t topic) translatable() topic {
	return slices.DeleteFunc(slices.Clone(t), func(w word) bool { return w.foreign })
}

// set is of meanings, or of fields.
type set map[string]bool

func (t topic) meanings() set {
	all := set{}
	for _, w := range t {
		for _, meaning := range w.meanings {
			all[meaning] = true
		}
	}
	return all
}

func (s set) has(w word) bool {
	return slices.ContainsFunc(w.meanings, func(meaning string) bool { return s[meaning] })
}

func (t topic) weight() (sum float64) {
	for _, w := range t {
		sum += w.weight
	}
	return sum
}

// weightIn is the weight of those of t's words that another text has too.
func (t topic) weightIn(other set) (sum float64) {
	for _, w := range t {
		if other.has(w) {
			sum += w.weight
		}
	}
	return sum
}

// shareIn is how much of t another text has, from 0 to 1.
func (t topic) shareIn(other set) float64 {
	return t.weightIn(other) / max(t.weight(), commonWeight)
}

// fields is the fields that t's telling words are in.
func (t topic) fields() set {
	all := set{}
	for _, w := range t {
		if w.weight < fullWeight {
			continue
		}
		for _, meaning := range w.meanings {
			for _, field := range fields()[meaning] {
				all[field] = true
			}
		}
	}
	return all
}

func (s set) meets(other set) bool {
	for meaning := range s {
		if other[meaning] {
			return true
		}
	}
	return false
}
