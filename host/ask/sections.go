package ask

import (
	"strings"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// sectionsFit reports whether sections lie in order within a text. They may be damaged without the request's hash
// showing it, since they are stored apart.
func sectionsFit(sections []dump.Section, text string) bool {
	isBoundary := func(at int) bool { return at == len(text) || at < len(text) && utf8.RuneStart(text[at]) }
	end := 0
	for _, s := range sections {
		if s.Name == "" || s.Start < end || s.End < s.Start || !isBoundary(s.Start) || !isBoundary(s.End) {
			return false
		}
		end = s.End
	}
	return true
}

// changeSections edits a system prompt. A section that is left out takes the blank lines before it along.
func changeSections(text string, sections []dump.Section, made changes) string {
	var out strings.Builder
	end := 0
	for _, s := range sections {
		before, body := text[end:s.Start], text[s.Start:s.End]
		if c, ok := made[s.Name]; ok {
			body = c.text
		}
		separates := body != "" && (out.Len() > 0 || end == 0)
		if separates || !isBlank(before) {
			out.WriteString(before)
		}
		out.WriteString(body)
		end = s.End
	}
	return out.String() + text[end:]
}
