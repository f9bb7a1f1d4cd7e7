// Package markdowntest reads Markdown with a CommonMark parser, for tests of its structure.
package markdowntest

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Structure lists a heading with its #s, a fence's text after "|", and any other markup by its kind.
func Structure(markdown string) (blocks []string) {
	source := []byte(markdown)
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Document, *ast.Text, *ast.Paragraph:
		case *ast.Heading:
			blocks = append(blocks, strings.Repeat("#", node.Level)+" "+string(node.Lines().Value(source)))
		case *ast.FencedCodeBlock:
			blocks = append(blocks, "|"+strings.TrimSuffix(string(node.Lines().Value(source)), "\n"))
		default:
			blocks = append(blocks, node.Kind().String())
		}
		return ast.WalkContinue, nil
	})
	return blocks
}
