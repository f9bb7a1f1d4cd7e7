package search

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Mark points out the first match in a preview of some content. A preview has only the start of a long text,
// and no schema of a tool, so a match that it lacks is added with its surroundings.
func (q *Query) Mark(preview *api.Preview, content *session.Content) {
	for i := range preview.Parts {
		part := &preview.Parts[i]
		if start, end := q.find(string(part.Text)); start >= 0 {
			part.Mark = &[2]int{start, end}
			return
		}
	}
	if text, found := q.textWith(content.Raw); found {
		preview.Parts = append(preview.Parts, q.surroundings(text))
	}
}

// surroundings is the first match in a text that has one, with what fills a screen on either side.
func (q *Query) surroundings(text string) api.Part {
	const marginBytes, longestMatch = 2000, 16 << 10
	start, end := q.find(text)
	from := len(jsonstr.Cut(text, max(start-marginBytes, 0)))
	if from > 0 {
		from += strings.IndexByte(text[from:start], '\n') + 1 // a line's start, if one is near
	}
	end = len(jsonstr.Cut(text, min(end, start+longestMatch)))
	return api.Part{
		Type: api.PartText,
		Text: jsonstr.String(jsonstr.Cut(text[from:], end-from+marginBytes)),
		Mark: &[2]int{start - from, end - from},
		Line: strings.Count(text[:from], "\n") + 1,
	}
}
