package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestAStreamedListReadsAsOnePrintedWhole(t *testing.T) {
	type object struct {
		Other []int `json:"other"`
		List  []any `json:"list"`
	}
	printed := func(terminal bool, write func(*printer) error) string {
		var out strings.Builder
		p := newPrinter(&out)
		p.terminal = terminal
		if err := write(p); err != nil {
			t.Fatal(err)
		}
		if err := p.flush(); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for _, terminal := range []bool{false, true} {
		for _, items := range [][]any{{}, {1}, {map[string]any{"a": []int{1}, "b": "]\n"}, "x"}} {
			want := printed(terminal, func(p *printer) error { return p.json(object{[]int{1}, items}) })
			got := printed(terminal, func(p *printer) error {
				return p.jsonWithList(object{[]int{1}, []any{}}, slices.Values(items))
			})
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
