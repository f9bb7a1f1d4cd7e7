package mask

import "sync"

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
