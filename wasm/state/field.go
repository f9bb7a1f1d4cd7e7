package state

// Field is the text of an input that the page owns, as input methods need.
type Field struct {
	Text       string
	Generation int // a new one replaces the input, which then shows Text
}

// Reset puts text into the input.
func (f *Field) Reset(text string) { f.Text, f.Generation = text, f.Generation+1 }
