package text_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

func TestEveryPhraseHasBothLanguagesWithTheSameArguments(t *testing.T) {
	verbs := regexp.MustCompile(`%[.\d]*(\[\d\])?[a-z]`)
	paths, _ := filepath.Glob("*.go")
	phrases := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.CompositeLit)
			if !ok {
				continue
			}
			if name, ok := literal.Type.(*ast.Ident); !ok || name.Name != "Phrase" {
				continue
			}
			phrases++
			var counts []int
			for _, element := range literal.Elts {
				if wording, ok := element.(*ast.BasicLit); ok && wording.Value != `""` {
					counts = append(counts, len(verbs.FindAllString(wording.Value, -1)))
				}
			}
			if len(counts) != 2 || counts[0] != counts[1] {
				t.Errorf("%s: %v has these numbers of arguments: %v", path, literal.Elts, counts)
			}
		}
	}
	if phrases == 0 {
		t.Error("no phrase was found")
	}
}

func TestChineseHasOneWordForEachThing(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for other, word := range map[string]string{"子代理": "子智能体", "采集": "捕获"} {
			if strings.Contains(string(source), other) {
				t.Errorf("%s has %s for %s", path, other, word)
			}
		}
	}
}

func TestWording(t *testing.T) {
	for _, test := range [][2]string{
		{text.English.T(text.RequestCount, 1), "1 call"},
		{text.English.T(text.RequestCount, 1234567), "1,234,567 calls"},
		{text.ParseLang("ZH-cn").T(text.RequestCount, 2), "2 次调用"},
		{text.ParseLang("de").T(text.SelectKind, "100%s (s)"), "Select all: 100%s (s)"},
		{text.Number(-123456), "-123,456"},
		{text.Bytes(1023), "1023 B"},
		{text.Bytes(1536), "1.5 KB"},
		{text.Bytes(1<<20 - 1), "1.0 MB"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}
