package wire

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrNotRepeatable reports an exchange that no command could send again.
var ErrNotRepeatable = worded.New(text.BodyNotRepeatable)

var headerName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// Curl is a command for a POSIX shell that sends body as e was sent, with each credential taken from a variable.
// e comes from a file, which may be someone else's, so nothing in it is trusted to be what the writer allows.
func Curl(e *Exchange, body string) (string, error) {
	if !e.Repeatable() {
		return "", ErrNotRepeatable
	}
	address := []string{quote(e.URL)} // pieces of one word
	separator := "?"
	if strings.Contains(e.URL, "?") {
		separator = "&"
	}
	headers := slices.DeleteFunc(slices.Clone(e.Headers), func(h Header) bool {
		return !slices.Contains(allowedHeaders, h.Name)
	})
	if e.Packed {
		headers = append(headers, Header{"content-encoding", e.Encoding})
	}
	var options []string
	for _, header := range headers {
		if isPrintable(header.Value) {
			options = append(options, "--header "+quote(header.Name+": "+header.Value))
		}
	}
	for i, credential := range e.Credentials {
		variable := `"$` + keyVariable(i) + `"`
		switch {
		case credential.Parameter != "":
			address = append(address, quote(separator+url.QueryEscape(credential.Parameter)+"="), variable)
			separator = "&"
		case headerName.MatchString(credential.Header):
			lead := credential.Header + ": " + authScheme.FindString(credential.Scheme+" ")
			options = append(options, "--header "+quote(lead)+variable)
		}
	}
	lines := append([]string{"curl --no-buffer --globoff --url " + strings.Join(address, "")}, options...)
	lines = append(lines, "--data-binary @-")
	return printBody(body) + " |\n" + strings.Join(lines, " \\\n  ") + "\n", nil
}

// Repeatable reports whether Curl has a command for the exchange.
func (e *Exchange) Repeatable() bool {
	isHTTP := strings.HasPrefix(e.URL, "https://") || strings.HasPrefix(e.URL, "http://")
	return !e.Cut && isHTTP && isPrintable(e.URL)
}

func keyVariable(i int) string {
	if i == 0 {
		return "API_KEY"
	}
	return "API_KEY_" + strconv.Itoa(i+1)
}

// printBody uses the shell's own printf, since a body is often longer than a program's argument may be.
func printBody(body string) string {
	if isPrintable(body) {
		return "printf '%s' " + quote(body)
	}
	return "printf '%s' " + base64.StdEncoding.EncodeToString([]byte(body)) + " | base64 --decode"
}

// isPrintable reports whether text survives being pasted: a terminal acts on control characters, even inside quotes.
func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
