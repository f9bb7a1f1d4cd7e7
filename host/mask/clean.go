package mask

import (
	"encoding/base64"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// view is a text with its escapes decoded, and the way back to where each byte came from.
type view struct {
	text   string
	source *view   // nil for the text as it was written
	shifts []shift // at both ends of each escape
}

type shift struct{ at, inSource int }

// readings lists a text as it is written, without backslashes and colours, and without a URL's escapes either.
func readings(text string) []*view {
	written := &view{text: text}
	clean := written.decode('\\', readBackslash).decode('\x1b', readColour)
	return []*view{written, clean, clean.decode('%', readPercent)}
}

// findIn applies find to each reading that differs, and gives the matches their places in the written text.
func findIn(views []*view, find func(text string) []match) (found []match) {
	for _, v := range slices.Compact(views) {
		for _, m := range find(v.text) {
			found = append(found, match{v.written(m.start), v.written(m.end), m.evidence})
		}
	}
	return found
}

func (v *view) written(at int) int {
	if v.source == nil {
		return at
	}
	if after := sort.Search(len(v.shifts), func(n int) bool { return v.shifts[n].at > at }); after > 0 {
		at += v.shifts[after-1].inSource - v.shifts[after-1].at
	}
	return v.source.written(at)
}

// decode replaces the escapes that start with a certain byte. read gives a size of 0 where there is none.
func (v *view) decode(first byte, read func(text string) (decoded string, size int)) *view {
	var shifts []shift
	var out strings.Builder
	copied := 0
	for at := indexFrom(v.text, 0, first); at >= 0; {
		decoded, size := read(v.text[at:])
		if size > 0 {
			out.Grow(len(v.text) - copied)
			out.WriteString(v.text[copied:at])
			shifts = append(shifts, shift{out.Len(), at}, shift{out.Len() + len(decoded), at + size})
			out.WriteString(decoded)
			copied = at + size
		}
		at = indexFrom(v.text, at+max(size, 1), first)
	}
	if copied == 0 {
		return v
	}
	out.WriteString(v.text[copied:])
	return &view{out.String(), v, shifts}
}

func indexFrom(text string, from int, c byte) int {
	if next := strings.IndexByte(text[from:], c); next >= 0 {
		return from + next
	}
	return -1
}

var (
	backslash  = charsetOf(`\`)
	escapable  = charsetOf(`nrt"/u`)
	codeUnit   = regexp.MustCompile(`^\\u(?:[dD][89abAB]..\\u)?[\da-fA-F]{4}`) // or a pair of them
	colourCode = regexp.MustCompile(`^\x1b\[[\d;]*[A-Za-z]`)
)

// readBackslash reads an escape of JSON or of a string literal, however often it has been quoted again.
func readBackslash(text string) (decoded string, size int) {
	last := backslash.run(text, 0, 16) - 1
	if !escapable.at(text, last+1) {
		return "", 0
	}
	if i := strings.IndexByte(`nrt"/`, text[last+1]); i >= 0 {
		return "\n\r\t\"/"[i : i+1], last + 2
	}
	escape := codeUnit.FindString(jsonstr.Cut(text[last:], 12))
	if escape == "" {
		return "", 0
	}
	return jsonstr.Unquote(`"` + escape + `"`), last + len(escape)
}

// readColour reads a terminal's colour code, which stands for nothing.
func readColour(text string) (decoded string, size int) {
	return "", len(colourCode.FindString(jsonstr.Cut(text, 36)))
}

func readPercent(text string) (decoded string, size int) {
	if hexDigit.run(text, 1, 2) < 3 {
		return "", 0
	}
	decoded, _ = url.PathUnescape(text[:3])
	return decoded, 3
}

// withLinesApart turns the quotes around each JSON string of several lines into line ends,
// so that the first and last lines of a file in a tool's arguments read like the others.
func withLinesApart(text string) string {
	if !isJSON(text) {
		return text
	}
	apart := []byte(text)
	for start, end := range scalars(text) {
		if strings.Contains(text[start:end], `\n`) {
			apart[start], apart[end-1] = '\n', '\n'
		}
	}
	return string(apart)
}

// decodeBase64 gives the text that a value encodes. ok is false if it encodes none.
func decodeBase64(value string) (text string, ok bool) {
	bytes, err := base64.RawStdEncoding.DecodeString(urlToStandard.Replace(value))
	isBinary := func(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) && !unicode.IsSpace(r) }
	if err != nil || len(bytes) < anchorBytes || strings.ContainsFunc(string(bytes), isBinary) {
		return "", false
	}
	return strings.TrimSpace(string(bytes)), true
}

var urlToStandard = strings.NewReplacer("-", "+", "_", "/", "=", "")

// marginPattern matches what read, grep, a diff or a log puts before a line, and its indent. Only the evidence
// that goes by whole lines asks for it, so a margin that is not known here hides nothing from the rest.
const marginPattern = `(?:` +
	`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3} +\d+ )?\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-][\d:]+)?\]? |` + // a time
	`(?:INFO|WARN|WARNING|DEBUG|ERROR):? |\[[\w.:/ -]+\]:? |[\w.-]+\[\d+\]: |[\w.-]+\d +\| |` + // a logger
	`(?:Line )?\d+(?:[:\t→]|- )|[\w./@-]*[./][\w-]+(?::\d+:|-\d+-)|` + // a line's number and file
	`[ \t+>-])*`

var margin = regexp.MustCompile(`^` + marginPattern)

// span is a part of a text.
type span struct {
	start int
	text  string
}

func (s *scan) span(start, end int) span { return span{start, s.text[start:end]} }

func (p span) end() int { return p.start + len(p.text) }

// content is a line without its margin and its indent.
func (p span) content() span {
	skipped := len(margin.FindString(p.text))
	return span{p.start + skipped, strings.TrimRightFunc(p.text[skipped:], unicode.IsSpace)}
}

const longestLine = 2000

// linesFrom yields the line that starts at a position and those below it. It stops at one that is longer than limit.
func linesFrom(text string, at, limit int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at < len(text) {
			next, _, _ := strings.Cut(text[at:min(at+limit+1, len(text))], "\n")
			if len(next) > limit || !yield(span{at, strings.TrimSuffix(next, "\r")}) {
				return
			}
			at += len(next) + 1
		}
	}
}
