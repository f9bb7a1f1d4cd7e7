package wording

import (
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Sameness says that two requests do not differ, and whether their HTTP bodies could be compared too.
func Sameness(l text.Lang, diff *api.Diff) string {
	if diff.Bodies == nil || diff.Bodies.Partial {
		return l.T(text.WireSameForm)
	}
	return l.T(text.DiffSame)
}

// BodyMarks lists the ways in which a kept body is not plain JSON, exactly as it was sent.
func BodyMarks(l text.Lang, w *api.Wire) (marks []string) {
	switch {
	case w.Packed:
		marks = append(marks, l.T(text.WirePacked, w.Encoding))
	case w.Encoding != "":
		marks = append(marks, l.T(text.WireCompressed, w.Encoding))
	}
	if w.Cut {
		marks = append(marks, l.T(text.WireCut))
	} else if w.NotJSON && !w.Packed {
		marks = append(marks, l.T(text.WireNotJSON))
	}
	if w.Scrubbed {
		marks = append(marks, l.T(text.WireScrubbed))
	}
	return marks
}

// BodyExtras names the fields of a body that are not model input, or is "".
func BodyExtras(l text.Lang, w *api.Wire) string {
	if len(w.Extras) == 0 {
		return ""
	}
	var names []string
	bytes := 0
	for _, extra := range w.Extras {
		names = append(names, string(extra.Path))
		bytes += extra.Bytes
	}
	share := Percent(float64(bytes) / float64(w.Bytes))
	return l.T(text.WireExtras, text.Bytes(int64(bytes)), share, strings.Join(names, ", "))
}

// Departures tells what an adapter changed of a request.
func Departures(l text.Lang, d *api.Departures) string {
	sentences := []string{l.T(text.WireDeparted)}
	if d.ImagesUnsent > 0 {
		sentences = append(sentences, l.T(text.WireImagesUnsent, d.ImagesUnsent, d.Images))
	}
	if d.Reordered {
		sentences = append(sentences, l.T(text.WireReordered))
	}
	if len(d.Absent) > 0 {
		var positions []string
		for _, position := range d.Absent {
			positions = append(positions, strconv.Itoa(position))
		}
		sentences = append(sentences, l.T(text.WireAbsent, strings.Join(positions, ", ")))
	}
	return Sentences(l, sentences...)
}
