// Package document is what the formats of an export share: the Source that they read, and the Out that they write
// to. An Out takes no plain string, so a format cannot write text that has not been through the masker.
package document

import (
	"slices"
	"strings"
	"time"
)

// Document is one file. Its pieces are rendered side by side, and written in order.
type Document struct {
	Name   string // follows the session's title, and holds none of its text
	Ext    string
	Pieces int
	Size   func(piece int) int // of what it writes, roughly
	Reads  func(piece int) int // bytes that it holds in memory besides; nil for none
	Render func(out *Out, piece int)
}

// Held is what Reads tells of a piece, or 0.
func (d Document) Held(piece int) int {
	if d.Reads == nil {
		return 0
	}
	return d.Reads(piece)
}

// Stamp is a time as file names have it.
func Stamp(t time.Time) string { return t.Local().Format("20060102-150405") }

// Joined makes one document of several, with a line end between them.
func Joined(documents []Document) Document {
	if len(documents) == 1 {
		return documents[0]
	}
	whole := Document{Name: documents[0].Name, Ext: strings.Replace(documents[0].Ext, ".json", ".jsonl", 1)}
	starts := make([]int, len(documents))
	for i, d := range documents {
		starts[i] = whole.Pieces
		whole.Pieces += d.Pieces
	}
	locate := func(piece int) (Document, int) {
		after, _ := slices.BinarySearch(starts, piece+1)
		return documents[after-1], piece - starts[after-1]
	}
	whole.Size = func(piece int) int {
		d, own := locate(piece)
		return d.Size(own)
	}
	whole.Reads = func(piece int) int {
		d, own := locate(piece)
		return d.Held(own)
	}
	whole.Render = func(out *Out, piece int) {
		d, own := locate(piece)
		if own == 0 && piece > 0 {
			out.Constant("\n")
		}
		d.Render(out, own)
	}
	return whole
}
