package diff

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

const (
	contextLines = 1
	mostLines    = 200
	lineBytes    = 2000
)

// listing is a diff of bounded size, which ends in a skipped run once it is full.
type listing []api.DiffLine

func (l *listing) add(op string, lines ...string) {
	for _, line := range lines {
		if len(*l) >= mostLines {
			(*l)[mostLines-1] = api.DiffLine{Op: "…"}
			return
		}
		line = jsonstr.Shorten(line, lineBytes)
		*l = append(*l, api.DiffLine{Op: op, Text: jsonstr.String(line)})
	}
}

// Lines lists the lines that differ, each run with a line of context.
func Lines(before, after string) []api.DiffLine {
	old, current := strings.Split(before, "\n"), strings.Split(after, "\n")
	var out listing
	shown := 0
	edits := new(Differ).Align(old, current)
	for i, edit := range edits {
		from := max(edit.Start-contextLines, shown)
		if from > shown {
			out.add("…", "")
		}
		out.add(" ", old[from:edit.Start]...)
		out.add("-", old[edit.Start:edit.End]...)
		out.add("+", current[edit.ReplStart:edit.ReplEnd]...)
		shown = min(edit.End+contextLines, len(old))
		if i+1 < len(edits) {
			shown = min(shown, edits[i+1].Start)
		}
		out.add(" ", old[edit.End:shown]...)
	}
	return out
}

var toolSigns = map[api.Op]string{api.OpAdded: "+", api.OpChanged: "~", api.OpRemoved: "-"}

// Tools lists the tools that were added, changed or removed. If none was, it shows their new order.
func Tools(before, after []message.Definition) []api.DiffLine {
	var out listing
	for _, change := range new(Differ).Tools(before, after) {
		if change.Op != api.OpMoved {
			out.add(toolSigns[change.Op], string(change.Name))
		}
	}
	if len(out) == 0 {
		return Lines(strings.Join(names(before), "\n"), strings.Join(names(after), "\n"))
	}
	return slices.Clip(out)
}
