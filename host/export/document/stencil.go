package document

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// hole marks the places of a Stencil in its template. It may stand only in text and in a quoted attribute.
const hole = "_HOLE_"

// Stencil is a template that was executed once, and cut at its holes. It is for what a page has thousands of:
// executing a template takes several calls by reflection for each field.
type Stencil struct{ markup []string }

// NewStencil cuts a template of the program's own.
func NewStencil(page *template.Template, name constant) Stencil { return cut(page, name, false) }

// NewStencils cuts both forms of a template whose argument is a bool.
func NewStencils(page *template.Template, name constant) map[bool]Stencil {
	return map[bool]Stencil{false: cut(page, name, false), true: cut(page, name, true)}
}

func cut(page *template.Template, name constant, variant bool) Stencil {
	var markup strings.Builder
	if err := page.ExecuteTemplate(&markup, string(name), variant); err != nil {
		panic(err)
	}
	return Stencil{strings.Split(markup.String(), hole)}
}

// Fill writes a stencil with one text in each hole, escaped, and with its control characters spelled out.
func (o *Out) Fill(stencil Stencil, texts ...mask.Text) {
	for i, text := range texts {
		o.bytes = append(o.bytes, stencil.markup[i]...)
		o.bytes = appendHTML(o.bytes, text.String())
	}
	for _, rest := range stencil.markup[len(texts):] {
		o.bytes = append(o.bytes, rest...)
	}
}

// Note fills a stencil with a note's class and its words.
func (o *Out) Note(stencil Stencil, note Note) {
	o.Fill(stencil, unchanged(string(note.Class)), note.Text)
}

// Letter is that of a kind, for a hole.
func Letter(kind api.Kind) mask.Text { return unchanged(string(rune(kind))) }

// Digits is a number, for a hole.
func Digits(n int) mask.Text { return unchanged(strconv.Itoa(n)) }
