// Package search finds text in everything that a model was sent or said.
package search

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charlievieth/strcase"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Query is a literal text, matched whatever its case.
type Query struct {
	text  string
	loose bool // layout and Markdown's marks do not count
	sieve dump.Sieve
}

// NewQuery checks what a user typed. Its errors are meant for that user.
func NewQuery(text string) (*Query, error) {
	switch length := utf8.RuneCountInString(text); {
	case strings.TrimSpace(text) == "":
		return nil, errors.New("the query is empty: type the text to look for")
	case length > api.MaxQuery:
		return nil, fmt.Errorf("the query is too long: the limit is %d characters, so look for a part of it", api.MaxQuery)
	case !utf8.ValidString(text):
		return nil, errors.New("the query is not valid UTF-8")
	}
	return &Query{text: text, sieve: dump.NewSieve(text)}, nil
}

// textWith returns the first of a stored value's texts that holds the query. Ids, keys and escapes are no text.
func (q *Query) textWith(value string) (text string, found bool) {
	if strings.HasPrefix(value, "[") {
		return q.toolWith(value)
	}
	m := message.Parse(value)
	for i := range m.Blocks {
		if text, found = q.blockWith(&m.Blocks[i]); found {
			return text, true
		}
	}
	return "", false
}

func (q *Query) blockWith(block *message.Block) (text string, found bool) {
	if text, found = q.in(block.Plain()); !found && block.Type == message.BlockToolCall {
		return q.in(block.Text()) // the viewer shows its arguments as the model wrote them
	}
	return text, found
}

func (q *Query) toolWith(tools string) (text string, found bool) {
	r := rawjson.NewReader(tools)
	for range r.Items() {
		definition := message.Unescaped(r.Raw())
		if text, found = q.in(definition); found {
			return text, true
		}
	}
	return "", false
}

// in reports whether a text holds the query, and gives the form of it that does.
func (q *Query) in(text string) (string, bool) {
	if !q.loose {
		return text, strcase.Contains(text, q.text)
	}
	// A phrase from a code block has the marks that one from prose has lost.
	form := loosen(text)
	if strcase.Contains(form, q.text) {
		return form, true
	}
	form = loosen(rendered(text))
	return form, strcase.Contains(form, q.text)
}

// excerpt cuts the first match out of a text that has one, with some of what is around it.
func (q *Query) excerpt(text string) api.Excerpt {
	const beforeBytes, afterBytes = 60, 160
	at := max(strcase.Index(text, q.text), 0)
	start := len(jsonstr.Cut(text, max(at-beforeBytes, 0)))
	snippet := jsonstr.Cut(text[start:], at-start+q.matchLength(text[at:])+afterBytes)
	lead, trail := "", ""
	if start > 0 {
		lead = "…"
	}
	if start+len(snippet) < len(text) {
		trail = "…"
	}
	excerpt := api.Excerpt{Snippet: jsonstr.String(strings.Clone(lead + snippet + trail)), Marks: [][2]int{}}
	for from := at - start; ; {
		next := strcase.Index(snippet[from:], q.text)
		if next < 0 {
			return excerpt
		}
		begin := from + next
		from = begin + q.matchLength(snippet[begin:])
		excerpt.Marks = append(excerpt.Marks, [2]int{len(lead) + begin, len(lead) + from})
	}
}

// matchLength measures the match that text starts with. The two cases of a letter may differ in length.
func (q *Query) matchLength(text string) (length int) {
	for range q.text {
		_, size := utf8.DecodeRuneInString(text[length:])
		length += size
	}
	return length
}
