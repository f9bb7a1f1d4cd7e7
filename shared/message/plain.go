package message

import (
	"math"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Plain is the block's text with no JSON escape left in it. A tool call's arguments
// are JSON inside a string, so what it wrote is escaped twice in the dump.
func (b *Block) Plain() string {
	text, _ := b.Readable(math.MaxInt)
	if b.Type != BlockToolCall || !strings.Contains(text, `\`) {
		return text
	}
	return "→ " + b.Name + "(" + Unescaped(b.Text()) + ")"
}

// Unescaped is a JSON text with each string written as it reads. One with a broken string stays as it is.
func Unescaped(source string) string {
	var out strings.Builder
	for rest := source; ; {
		quote := strings.IndexByte(rest, '"')
		if quote < 0 {
			return out.String() + rest
		}
		r := rawjson.NewReader(rest[quote:])
		literal := r.Raw()
		if r.Err() != nil {
			return source
		}
		out.WriteString(rest[:quote+1])
		out.WriteString(jsonstr.Unquote(literal))
		out.WriteByte('"')
		rest = rest[quote+len(literal):]
	}
}
