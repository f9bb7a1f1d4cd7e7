package state

// Field is the text of an input. The browser holds that text, since setting it at each key would break input methods.
type Field struct {
	Text       string
	Generation int // a new one replaces the input, which then shows Text
}

// Reset puts text into the input.
func (f *Field) Reset(text string) {
	f.Text = text
	f.Generation++
}
