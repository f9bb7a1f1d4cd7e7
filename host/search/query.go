// Package search finds text in everything that a model was sent or said.
package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charlievieth/strcase"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Query is a literal text, matched whatever its case and whatever white space stands between its words.
// A field of one line turns a pasted line break into a space, and copied text often ends in one.
type Query struct {
	text  string
	words []string
	loose bool // layout and Markdown's marks do not count
	sieve dump.Sieve
	// wordSieves has one for each word of several. A stored value that fails any of them need not be decoded.
	wordSieves []dump.Sieve
}

// NewQuery checks what a user typed. Its errors are meant for that user.
func NewQuery(typed string) (*Query, error) {
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "":
		return nil, worded.New(text.QueryEmpty)
	case utf8.RuneCountInString(typed) > api.MaxQuery:
		return nil, worded.New(text.QueryTooLong, api.MaxQuery)
	case !utf8.ValidString(typed):
		return nil, worded.New(text.QueryNotUTF8)
	}
	q := &Query{text: typed, words: strings.Fields(typed)}
	longestFirst := slices.SortedStableFunc(slices.Values(q.words), func(a, b string) int { return len(b) - len(a) })
	q.sieve = dump.NewSieve(longestFirst[0])
	const mostSieved = 4
	for _, word := range longestFirst[1:min(len(longestFirst), mostSieved)] {
		q.wordSieves = append(q.wordSieves, dump.NewSieve(word))
	}
	return q, nil
}

// mayBeIn rules out most stored values that have only the query's longest word.
func (q *Query) mayBeIn(value string) bool {
	for _, sieve := range q.wordSieves {
		spelled := func(spelling string) bool { return strcase.Contains(value, spelling) }
		if sieve != nil && !slices.ContainsFunc(sieve, spelled) {
			return false
		}
	}
	return true
}

// find gives the first match in a text. start is -1 without one.
func (q *Query) find(text string) (start, end int) {
	for from := 0; ; {
		next := strcase.Index(text[from:], q.words[0])
		if next < 0 {
			return -1, -1
		}
		start = from + next
		if length := q.matchLength(text[start:]); length > 0 {
			return start, start + length
		}
		_, size := utf8.DecodeRuneInString(text[start:])
		from = start + size
	}
}

// matchLength measures the match that a text starts with, or gives 0. The two cases of a letter may differ in length.
func (q *Query) matchLength(text string) int {
	rest := text
	for i, word := range q.words {
		spaced := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if i > 0 && len(spaced) == len(rest) {
			return 0
		}
		var found bool
		rest, found = strcase.CutPrefix(spaced, word)
		if !found {
			return 0
		}
	}
	return len(text) - len(rest)
}

func (q *Query) isIn(text string) bool {
	start, _ := q.find(text)
	return start >= 0
}

// textWith returns the first of a stored value's texts that holds the query. Ids, keys and escapes are no text.
func (q *Query) textWith(value string) (text string, found bool) {
	if strings.HasPrefix(value, "[") {
		return q.toolWith(value)
	}
	m := message.Parse(value)
	for i := range m.Blocks {
		text, found = q.blockWith(&m.Blocks[i])
		if found {
			return text, true
		}
	}
	return "", false
}

func (q *Query) blockWith(block *message.Block) (text string, found bool) {
	text, found = q.in(block.Plain())
	if !found && block.Type == message.BlockToolCall {
		return q.in(block.Text()) // the viewer shows its arguments as the model wrote them
	}
	return text, found
}

func (q *Query) toolWith(tools string) (text string, found bool) {
	r := rawjson.NewReader(tools)
	for range r.Items() {
		definition := message.Unescaped(r.Raw())
		text, found = q.in(definition)
		if found {
			return text, true
		}
	}
	return "", false
}

// in reports whether a text holds the query, and gives the form of it that does.
func (q *Query) in(text string) (string, bool) {
	if !q.loose {
		return text, q.isIn(text)
	}
	// A phrase from a code block has the marks that one from prose has lost.
	form := loosen(text)
	if q.isIn(form) {
		return form, true
	}
	form = loosen(rendered(text))
	return form, q.isIn(form)
}

// excerpt cuts the first match out of a text that has one, with some of what is around it.
func (q *Query) excerpt(text string) api.Excerpt {
	const beforeBytes, afterBytes = 60, 160
	const longestMatch = 8 * api.MaxQuery // white space could make one of any length
	at, end := q.find(text)
	at = max(at, 0)
	start := len(jsonstr.Cut(text, max(at-beforeBytes, 0)))
	snippet := jsonstr.Cut(text[start:], min(end, at+longestMatch)-start+afterBytes)
	lead, trail := "", ""
	if start > 0 {
		lead = "…"
	}
	if start+len(snippet) < len(text) {
		trail = "…"
	}
	excerpt := api.Excerpt{Snippet: jsonstr.String(strings.Clone(lead + snippet + trail)), Marks: [][2]int{}}
	for from := at - start; ; {
		begin, end := q.find(snippet[from:])
		if begin < 0 {
			return excerpt
		}
		excerpt.Marks = append(excerpt.Marks, [2]int{len(lead) + from + begin, len(lead) + from + end})
		from += end
	}
}
