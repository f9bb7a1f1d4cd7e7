package mask

import (
	"encoding/base64"
	"iter"
	"net/url"
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// view is a text with its escapes decoded, and the way back to where each byte came from.
type view struct {
	text   string
	shifts []shift // at both ends of each escape
}

type shift struct{ at, source int }

// decoder reads the escape that text starts with. A size of 0 says that there is none.
type decoder func(text string) (decoded string, size int)

// decode replaces the escapes that start with a certain byte.
func decode(source string, first byte, read decoder) view {
	var shifts []shift
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		next := strings.IndexByte(source[at:], first)
		if next < 0 {
			break
		}
		at += next
		decoded, size := read(source[at:])
		if size > 0 {
			out.Grow(len(source) - copied)
			out.WriteString(source[copied:at])
			shifts = append(shifts, shift{out.Len(), at}, shift{out.Len() + len(decoded), at + size})
			out.WriteString(decoded)
			copied = at + size
		}
		at += max(size, 1)
	}
	if copied == 0 {
		return view{text: source}
	}
	out.WriteString(source[copied:])
	return view{out.String(), shifts}
}

// restore moves matches in the decoded text to their places in the source.
func (v view) restore(found []match) []match {
	for i, m := range found {
		found[i].start, found[i].end = v.source(m.start), v.source(m.end)
	}
	return found
}

func (v view) source(at int) int {
	after := sort.Search(len(v.shifts), func(n int) bool { return v.shifts[n].at > at })
	if after == 0 {
		return at
	}
	return v.shifts[after-1].source + at - v.shifts[after-1].at
}

var (
	backslash  = charsetOf(`\`)
	colourCode = charsetOf(digits + ";")
)

// readBackslash reads an escape of JSON or of a string literal, however often it has been quoted again.
func readBackslash(text string) (decoded string, size int) {
	const mostBackslashes = 16
	at := backslash.run(text, 0, mostBackslashes)
	if at == len(text) {
		return "", 0
	}
	if i := strings.IndexByte(`nrt"/`, text[at]); i >= 0 {
		return "\n\r\t\"/"[i : i+1], at + 1
	}
	if text[at] == 'u' && hexDigit.run(text, at+1, 4) == at+5 {
		return jsonstr.Unquote(`"` + text[at-1:at+5] + `"`), at + 5
	}
	return "", 0
}

// readColour reads a terminal's colour code, which stands for nothing.
func readColour(text string) (decoded string, size int) {
	if strings.HasPrefix(text, "\x1b[") && letter.at(text, colourCode.run(text, 2, 32)) {
		return "", colourCode.run(text, 2, 32) + 1
	}
	return "", 0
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
