package state

import (
	"math"
	"sort"
)

// RowHeight is a closed row's height in pixels. The style sheet takes it from here.
const RowHeight = 30

// overscan rows are drawn beyond each edge, so that a short scroll shows no blank.
const overscan = 10

// viewport is the part of a long list that is scrolled into view.
type viewport struct {
	rows        int
	top, height float64
	offset      func(position int) float64 // how far from the list's top a row starts
}

// around is the range of rows in view, widened by margin.
func (p viewport) around(margin int) (from, to int) {
	if p.rows == 0 {
		return 0, 0
	}
	return max(p.positionAt(p.top)-margin, 0), min(p.positionAt(p.top+p.height-1)+1+margin, p.rows)
}

// window is the range of rows to draw, and the heights of those left out.
func (p viewport) window() (from, to int, above, below float64) {
	from, to = p.around(overscan)
	return from, to, p.offset(from), p.offset(p.rows) - p.offset(to)
}

// positionAt is the position of the row at an offset.
func (p viewport) positionAt(offset float64) int {
	return max(sort.Search(p.rows, func(position int) bool { return p.offset(position) > offset })-1, 0)
}

// end is the top at which the list is scrolled all the way down.
func (p viewport) end() float64 { return max(p.offset(p.rows)-p.height, 0) }

func (p viewport) clamp(top float64) float64 { return math.Ceil(max(min(top, p.end()), 0)) }

// revealing is the top that takes the least scrolling to show a row, and as much of its body as fits.
func (p viewport) revealing(position int) float64 {
	return min(p.offset(position), max(p.top, p.offset(position+1)-p.height))
}

// keyMove is the move that a key such as ArrowDown makes from the row at cursor.
// With a cursor of -1 it starts at the first row in view, which is also where an arrow key then lands.
func (p viewport) keyMove(key string, cursor int) (from, to int, moves bool) {
	from, step := cursor, 1
	if cursor < 0 {
		from, step = p.positionAt(p.top), 0
	}
	page := max(int(p.height/RowHeight)-1, 1)
	targets := map[string]int{
		"ArrowDown": from + step,
		"ArrowUp":   from - step,
		"PageDown":  from + page,
		"PageUp":    from - page,
		"Home":      0,
		"End":       p.rows - 1,
	}
	to, moves = targets[key]
	return from, max(min(to, p.rows-1), 0), moves
}
