package ask

import (
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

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
