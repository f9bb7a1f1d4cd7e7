package worded_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// englishOnly matches the files of the host whose errors are for programmers, or go only into traces.
var englishOnly = regexp.MustCompile(
	`_test\.go$|test/|^(build|parallel)/|^link/link\.go|^capture/(capture|lane)\.go|^otlp/content\.go|^export/document/`)

func TestNoErrorOfTheHostIsInEnglishAlone(t *testing.T) {
	files := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || englishOnly.MatchString(path) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", path), nil, 0)
		if err != nil {
			return err
		}
		files++
		for _, message := range plainMessages(file) {
			t.Errorf("host/%s: %s needs a phrase in shared/text, and worded.New", path, message)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("%d files were read: %v", files, err)
	}
}

// plainMessages finds the words that a file gives to errors.New or fmt.Errorf. A format of verbs alone has none.
func plainMessages(file *ast.File) (messages []string) {
	hasWord := regexp.MustCompile(`[a-z]{2}`)
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		if name := types.ExprString(call.Fun); name != "errors.New" && name != "fmt.Errorf" {
			continue
		}
		for part := range ast.Preorder(call.Args[0]) {
			if literal, ok := part.(*ast.BasicLit); ok && hasWord.MatchString(literal.Value) {
				messages = append(messages, literal.Value)
			}
		}
	}
	return messages
}
