package document

import (
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/printable"
)

func TestHTMLIsPrintableTextEscaped(t *testing.T) {
	parts := []string{
		"a", " ", "~", `"`, "'", "&", "<", ">", "\r", "\n", "\t", "\x00", "\x1b", "\x7f",
		"é", "数", "😀", "\u202e", "\u0085", "\xed\xa0\xbd", "\xff", "\xe6",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "text"), "")
		got := string(appendHTML([]byte("<p>"), text))
		want := "<p>" + html.EscapeString(printable.Text(text))
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
