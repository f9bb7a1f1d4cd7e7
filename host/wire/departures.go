package wire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// mostAbsent bounds the searches that pass over the whole body.
const mostAbsent = 10

// imageMarks stand once in an image of each API. Inside a text their quotes would be escaped.
var imageMarks = []string{`"type":"image"`, `"type":"image_url"`, `"type":"input_image"`, `"inlineData":`, `"image":{`}

// Departures tells what an adapter changed of a request on its way out. parts are in the order that DSH's form is
// shown in, and one without blocks, such as the tools, is passed over. It is nil if all arrived in that order.
func (l *Layout) Departures(parts []message.Message) *api.Departures {
	if !l.IsJSON {
		return nil
	}
	prompt := l.prompt()
	var found api.Departures
	from := 0
	for i := range parts {
		for _, block := range parts[i].Blocks {
			if block.Type == message.BlockImage {
				found.Images++
			}
			if block.Type != message.BlockText || len(found.Absent) == mostAbsent {
				continue
			}
			text := inJSON(block.Text())
			at := strings.Index(prompt[from:], text)
			if at >= 0 {
				from += at + len(text)
			} else if at = strings.Index(prompt, text); at >= 0 {
				found.Reordered = true
				from = at + len(text)
			} else if !slices.Contains(found.Absent, i+1) {
				found.Absent = append(found.Absent, i+1)
			}
		}
	}
	if found.Images > 0 {
		found.ImagesUnsent = max(found.Images-countImages(prompt), 0)
	}
	if found.ImagesUnsent == 0 && !found.Reordered && len(found.Absent) == 0 {
		return nil
	}
	return &found
}

func countImages(prompt string) (count int) {
	for _, mark := range imageMarks {
		count += strings.Count(prompt, mark)
	}
	return count
}

// prompt is the JSON of the system prompt and then the conversation, whichever the body has first.
func (l *Layout) prompt() string {
	fields := slices.Clone(l.fields)
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(promptRank(a.name), promptRank(b.name)) })
	var prompt strings.Builder
	for _, f := range fields {
		if isConversation(f.name) || slices.Contains(systemFields, f.name) || useOf(f.name) == api.UseUnknown {
			prompt.WriteString(f.raw)
		}
	}
	return prompt.String()
}

// inJSON is a text as JSON.stringify spells it inside a string. Adapters trim texts, which changes nothing of note.
func inJSON(text string) string {
	literal := jsonstr.Quote(strings.TrimSpace(text))
	return literal[1 : len(literal)-1]
}
