package message

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// subjectKeys are the arguments that say what a tool call is about, the most telling first.
var subjectKeys = []string{"command", "file_path", "pattern", "path", "url", "query", "name", "description"}

// Subject is the command, file or query of a tool call, in one short line. It is "" if the call has none.
func (b *Block) Subject() string {
	const mostBytes, mostRead = 120, 8 << 10
	subject, rank := "", len(subjectKeys)
	arguments, _ := b.Head(mostRead) // a file that is written can follow, and need not be decoded
	r := rawjson.NewReader(arguments)
	for key := range r.Members() {
		if at := slices.Index(subjectKeys[:rank], key); at >= 0 && r.Peek() == '"' {
			subject = r.Text()
			rank = at
		}
	}
	line := strings.Join(strings.Fields(jsonstr.Cut(subject, mostBytes)), " ")
	if len(subject) > mostBytes {
		line += "…"
	}
	return strings.Clone(line) // or it would keep its whole message in memory
}
