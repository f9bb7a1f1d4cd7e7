package capture

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// section is one that DSH assembled the system prompt from.
type section struct{ Name, Text string }

// sectionFinder locates sections in a session's system prompts. It keeps its last result, since both seldom change.
type sectionFinder struct {
	prompt   dump.Hash
	sections []section
	found    *dump.Value
}

func (f *sectionFinder) find(request *snapshot) *dump.Value {
	prompt, ok := request.systemPrompt()
	if !ok {
		return nil
	}
	if prompt.Hash != f.prompt || !slices.Equal(request.sections, f.sections) {
		parsed := message.Parse(prompt.Raw)
		f.prompt = prompt.Hash
		f.sections = request.sections
		f.found = dump.SectionsValue(locate(parsed.Text("\n", false), request.sections))
	}
	return f.found
}

// systemPrompt is the newest system message, or else the option that DSH 0.1 and one-shot calls use.
func (s *snapshot) systemPrompt() (prompt dump.Value, ok bool) {
	for i, m := range slices.Backward(s.messages.traits) {
		if m.isSystem {
			return s.messages.values[i], true
		}
	}
	option, ok := s.fields["system"]
	return option.Value, ok
}

// locate finds the sections in order. One that the prompt lacks is left out: a title's prompt has none of them.
func locate(prompt string, sections []section) []dump.Section {
	var found []dump.Section
	from := 0
	for _, s := range sections {
		start := indexOfLines(prompt, s.Text, from)
		if start >= 0 {
			from = start + len(s.Text)
			found = append(found, dump.Section{Name: s.Name, Start: start, End: from})
		}
	}
	return found
}

// indexOfLines is where text first stands as whole lines of prompt, from an offset on, or -1.
func indexOfLines(prompt, text string, from int) int {
	if text == "" {
		return -1
	}
	at := strings.Index("\n"+prompt[from:]+"\n", "\n"+text+"\n")
	if at < 0 {
		return -1
	}
	return from + at
}
