package ask

import (
	"strings"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// fits reports whether sections can be those of a text. Their record is not covered by the request's hash.
func fits(sections []dump.Section, text string) bool {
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

const noTools = "[]"

// changeTools edits a list of tools.
func changeTools(list string, made changes) string {
	tools := rawjson.Split(list)
	for i, tool := range tools {
		c, ok := made[jsonstr.Unquote(rawjson.Member(tool, "name"))]
		switch {
		case c.removed:
			tools[i] = ""
		case ok:
			description := jsonstr.Quote(c.text)
			tools[i] = rawjson.RewriteMember(tool, "description", func(string) string { return description })
		}
	}
	return rawjson.Join(tools)
}

// changeToolHistory makes the same changes to DSH's record of which tools were there first and which were added.
// For some models DSH builds the list that it sends from that record, and would ignore a change to the tools alone.
func changeToolHistory(history string, made changes) string {
	if history == "" || len(made) == 0 {
		return history
	}
	change := func(list string) string { return changeTools(list, made) }
	history = rawjson.RewriteMember(history, "tools", change)
	if rawjson.Member(history, "tools") == noTools {
		return "" // all that remain would be deferred; without a history they are offered at once
	}
	return rawjson.RewriteMember(history, "updates", func(list string) string {
		updates := rawjson.Split(list)
		for i, update := range updates {
			updates[i] = rawjson.RewriteMember(update, "additions", change)
		}
		return rawjson.Join(updates)
	})
}
