package session

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// TextWithSchemas is Text in which each tool is followed by the rest of its definition, as indented JSON.
func (c *Content) TextWithSchemas() string {
	if c.Kind != api.KindTools {
		return c.Text()
	}
	drop := func(string) string { return "" }
	var out strings.Builder
	for i, tool := range c.Tools {
		if i > 0 {
			out.WriteString("\n\n")
		}
		out.WriteString(tool.Name + "\n" + tool.Description)
		rest := rawjson.RewriteMember(rawjson.RewriteMember(tool.Raw, "name", drop), "description", drop)
		if rest != "{}" {
			out.WriteByte('\n')
			_ = rawjson.Indent(&out, rest) // a builder does not fail
		}
	}
	return jsonstr.EscapeHalves(out.String())
}
