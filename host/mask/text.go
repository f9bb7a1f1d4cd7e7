package mask

import (
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const placeholderStart = "[MASKED:"

// Text has been through a Masker. No other package can put text into one, so a
// renderer that takes only Text cannot write what was not masked.
type Text struct{ masked string }

// String is the text as it may be written.
func (t Text) String() string { return t.masked }

// Empty reports whether there is no text.
func (t Text) Empty() bool { return t.masked == "" }

// Cut keeps at most limit bytes, and splits no character and no placeholder.
func (t Text) Cut(limit int) Text {
	head := jsonstr.Cut(t.masked, limit)
	open := strings.LastIndexByte(head, '[')
	if open >= 0 && strings.HasPrefix(t.masked[open:], placeholderStart) && !strings.Contains(head[open:], "]") {
		head = head[:open]
	}
	return Text{head}
}

// Join puts a separator, which must hold nothing of a session's, between texts.
func Join(separator string, texts ...Text) Text {
	parts := make([]string, len(texts))
	for i, text := range texts {
		parts[i] = text.masked
	}
	return Text{strings.Join(parts, separator)}
}

// Labeller masks the short texts that an export repeats for every call, such as the name of a model.
// One in which it masks nothing is searched only once. It is safe for concurrent use.
type Labeller struct {
	masker    *Masker
	unchanged sync.Map
}

// Labeller returns one that masks with m.
func (m *Masker) Labeller() *Labeller { return &Labeller{masker: m} }

// Mask masks a text as its masker does.
func (l *Labeller) Mask(label string) Text {
	if _, known := l.unchanged.Load(label); known {
		return Text{label}
	}
	masked := l.masker.Mask(label)
	if masked.String() == label {
		l.unchanged.Store(label, true)
	}
	return masked
}
