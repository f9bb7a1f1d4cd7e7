package message

import (
	"math"
	"strings"
	"unicode"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const summaryUnits = 160

// Summary is the message's first 160 UTF-16 units on one line, without reasoning.
func (m *Message) Summary() string {
	const usuallyEnough = 1024 // bytes; only a text of mostly white space needs more
	if line, complete := m.summarize(usuallyEnough); complete {
		return line
	}
	line, _ := m.summarize(math.MaxInt)
	return line
}

func (m *Message) summarize(limit int) (summary string, complete bool) {
	var line oneLine
	line.text.Grow(summaryUnits + len("…"))
	for i := range m.Blocks {
		block := &m.Blocks[i]
		if block.Type == BlockReasoning {
			continue
		}
		text, whole := block.Readable(limit)
		if !line.add(text) {
			return line.text.String() + "…", true
		}
		if !whole {
			return "", false
		}
		line.spaceDue = true
	}
	return line.text.String(), true
}

// oneLine collects text with white space runs folded and the ends trimmed.
type oneLine struct {
	text     strings.Builder
	units    int
	spaceDue bool
}

// add reports false once text no longer fits.
func (l *oneLine) add(text string) bool {
	for text != "" {
		r, size := jsonstr.DecodeRune(text)
		character := text[:size]
		text = text[size:]
		if isSpace(r) {
			l.spaceDue = true
			continue
		}
		if l.spaceDue && l.units > 0 && !l.write(" ") {
			return false
		}
		l.spaceDue = false
		if !l.write(character) {
			return false
		}
	}
	return true
}

func (l *oneLine) write(character string) bool {
	l.units += jsonstr.Units(character)
	if l.units > summaryUnits {
		return false
	}
	l.text.WriteString(character)
	return true
}

// isSpace is JavaScript's \s.
func isSpace(r rune) bool {
	return r == '\uFEFF' || (r != '\u0085' && unicode.IsSpace(r))
}
