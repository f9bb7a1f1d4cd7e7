package jsonform

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Messages is the chosen entries as they are stored, in one indented object.
func Messages(s *document.Source) document.Document {
	now := time.Now()
	damaged, place := s.Damage()
	head := func(out *document.Out) {
		out.Constant("{\n  \"sessionId\": ")
		out.Text(s.Masker.Mask(s.Session.ID), jsonstr.AppendQuote)
		out.Constant(",\n  \"exportedAt\": \"")
		out.Time(now)
		out.Constant(`"`)
		if s.Turn != nil {
			describeTurn(out, s)
		} else {
			listIndexes(out, s)
		}
		if damaged > 0 {
			out.Constant(",\n  \"" + damageKey + `": `)
			out.Text(s.Masker.Mask(place), jsonstr.AppendQuote)
		}
		out.Constant(",\n  \"messages\": [")
	}
	render := func(out *document.Out, piece int) {
		if piece == 0 {
			head(out)
		} else {
			out.Constant(",")
		}
		c := s.Load(s.Chosen.At(piece))
		raw := s.Session.JSON(c)
		if c.Raw != "" && c.Damage.Exists() && strings.HasSuffix(raw, "}") {
			raw = string(markDamaged([]byte(raw), c.Damage.String()))
		}
		out.Text(s.Masker.MaskJSON(raw), listItem)
		if piece == s.Chosen.Len()-1 {
			out.Constant("\n  ]\n}")
		}
	}
	name := "messages_" + document.Stamp(s.Peek(s.Chosen.At(0)).Call.At)
	size := func(piece int) int { return s.Peek(s.Chosen.At(piece)).Object.Size() }
	return document.Document{Name: name, Ext: ".json", Pieces: s.Chosen.Len(), Size: size, Render: render}
}

func describeTurn(out *document.Out, s *document.Source) {
	turn := s.Turn
	out.Constant(",\n  \"requestSeq\": ")
	out.Number(turn.Last.Seq)
	out.Constant(",\n  \"startSeq\": ")
	out.Number(turn.Start.Seq)
	out.Constant(",\n  \"startIndex\": ")
	out.Number(slices.Index(turn.Start.Messages(0), turn.Prompt))
	if turn.Joined() {
		out.Constant(",\n  \"joinedCompaction\": true")
	} else {
		out.Constant(",\n  \"joinedCompaction\": false")
	}
	if turn.Interrupted != "" {
		out.Constant(",\n  \"interrupted\": ")
		out.Text(s.Masker.Mask(turn.Interrupted), jsonstr.AppendQuote)
	}
	if turn.Unfinished {
		out.Constant(",\n  \"unfinished\": true")
	}
}

func listIndexes(out *document.Out, s *document.Source) {
	out.Constant(",\n  \"entries\": [")
	for n := range s.Chosen.Len() {
		if n > 0 {
			out.Constant(", ")
		}
		out.Number(s.Chosen.At(n).Index)
	}
	out.Constant("]")
}

// listItem appends a JSON value on lines of its own, indented to stand in the list of messages.
func listItem(dst []byte, value string) []byte {
	const margin = "\n    "
	var indented bytes.Buffer
	_ = rawjson.Indent(&indented, value) // it was checked when it was read
	dst = append(dst, margin...)
	return append(dst, bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte(margin))...)
}
