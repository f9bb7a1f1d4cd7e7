package message

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Definition is one tool as it is offered to the model.
type Definition struct {
	Name        string
	Description string
	Raw         string
}

// Definitions reads a request's tool list.
func Definitions(raw string) []Definition {
	var tools []Definition
	r := rawjson.NewReader(raw)
	for range r.Items() {
		var tool Definition
		start := r.Mark()
		for key := range r.Members() {
			switch key {
			case "name":
				tool.Name = r.Text()
			case "description":
				tool.Description = r.Text()
			}
		}
		tool.Raw = r.Since(start)
		tools = append(tools, tool)
	}
	return tools
}

// ServerOf names the MCP server of a tool, which DSH calls mcp__SERVER__TOOL.
func ServerOf(tool string) (server string, ok bool) {
	rest, ok := strings.CutPrefix(tool, "mcp__")
	if !ok {
		return "", false
	}
	server, _, ok = strings.Cut(rest, "__")
	return server, ok
}
