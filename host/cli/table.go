package cli

import (
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// leastRoom is the width that a last column keeps, however narrow the terminal is.
const leastRoom = 24

// table aligns cells by their width on a terminal. On a terminal, it also cuts its last column to fit.
type table struct {
	rows   [][]string
	right  []bool // of each column, whether it is aligned to the right
	widths []int
}

// newTable takes the headings, with commas between them. One that starts with ">" heads a column of numbers.
func newTable(list string) *table {
	headings := strings.Split(list, ", ")
	t := &table{right: make([]bool, len(headings)), widths: make([]int, len(headings))}
	for i := range headings {
		headings[i], t.right[i] = strings.CutPrefix(headings[i], ">")
	}
	t.add(headings...)
	return t
}

func (t *table) add(cells ...string) {
	const widest = 130 // or one absurd cell would pad every row
	last := len(cells) - 1
	for i := range cells {
		cells[i] = printable.Line(cells[i])
		if i < last {
			cells[i] = fit(cells[i], widest)
			t.widths[i] = max(t.widths[i], uniseg.StringWidth(cells[i]))
		}
	}
	t.rows = append(t.rows, cells)
}

func (t *table) print(p *printer) {
	const gap = "  "
	for n, cells := range t.rows {
		var line strings.Builder
		last, used := len(cells)-1, 0
		for i, cell := range cells[:last] {
			if t.right[i] {
				line.WriteString(padLeft(cell, t.widths[i]) + gap)
			} else {
				line.WriteString(padRight(cell, t.widths[i]) + gap)
			}
			used += t.widths[i] + len(gap)
		}
		if p.width > 0 {
			cells[last] = fit(cells[last], max(p.width-used, leastRoom))
		}
		weight := plain
		if n == 0 {
			weight = bold
		}
		p.line(weight, strings.TrimRight(line.String()+cells[last], " "))
	}
}

func padLeft(cell string, width int) string { return padding(cell, width) + cell }

func padRight(cell string, width int) string { return cell + padding(cell, width) }

// padding is the spaces that fill a number of terminal cells beside a text. A width in fmt
// would count characters, and a Chinese one takes two cells.
func padding(cell string, width int) string {
	return strings.Repeat(" ", max(width-uniseg.StringWidth(cell), 0))
}

// fit cuts text to a number of terminal cells.
func fit(text string, room int) string {
	if len(text) <= room {
		return text
	}
	kept, used := 0, 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		used += clusters.Width()
		if used > room {
			return text[:kept] + "…"
		}
		if used < room { // one cell stays free for the ellipsis
			_, kept = clusters.Positions()
		}
	}
	return text
}

func localTime(t time.Time, layout string) string {
	if t.IsZero() {
		return wording.Unknown
	}
	return t.Local().Format(layout)
}
