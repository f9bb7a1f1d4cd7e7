package cli

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// style is a terminal's code for a colour or weight.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// printer is an output that spells out every control character but those of its own styles.
// It does so for a pipe too, which often ends in a terminal. flush returns the first error in writing.
type printer struct {
	raw      io.Writer
	buffer   *bufio.Writer
	width    int // of the terminal; 0 if it is none
	terminal bool
	styled   bool
	lang     text.Lang // English unless a person is known to read it
}

func newPrinter(w io.Writer) *printer {
	p := &printer{raw: w, buffer: bufio.NewWriterSize(w, 64<<10)}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		p.width, _, _ = term.GetSize(int(f.Fd())) // without a width, nothing is cut to fit
		p.lang = userLanguage()
		p.terminal = true
		p.styled = terminalTakesStyles()
	}
	return p
}

// terminalTakesStyles is false on Windows, whose console prints the codes as text unless a program changes its mode.
func terminalTakesStyles() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && runtime.GOOS != "windows"
}

// Write implements io.Writer. A UTF-8 character must not be split between two calls.
func (p *printer) Write(words []byte) (int, error) {
	if _, err := p.buffer.WriteString(printable.Text(rawjson.View(words))); err != nil {
		return 0, err
	}
	return len(words), nil
}

func (p *printer) flush() error { return p.buffer.Flush() }

func (p *printer) print(s style, words string) {
	words = printable.Text(words)
	if p.styled && s != plain {
		words = "\x1b[" + string(s) + "m" + words + "\x1b[0m"
	}
	_, _ = p.buffer.WriteString(words) // the buffer keeps the error for flush
}

func (p *printer) line(s style, words string) {
	p.print(s, words)
	p.print(plain, "\n")
}

// words fills in a phrase in p's language.
func (p *printer) words(phrase text.Phrase, args ...any) string {
	return worded.Sprintf(p.lang, phrase, args...)
}

// say prints a phrase as a line.
func (p *printer) say(phrase text.Phrase, args ...any) { p.line(plain, p.words(phrase, args...)) }

// indented prints text from a dump so that none of its lines can pass for one of ours.
func (p *printer) indented(s style, words string) {
	p.line(s, "  "+strings.ReplaceAll(strings.TrimRight(words, "\r\n"), "\n", "\n  "))
}
