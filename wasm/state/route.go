package state

import (
	"fmt"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Route adds a query, given as names and values, to a route's name.
func Route(name string, query ...any) string {
	for i := 0; i < len(query); i += 2 {
		separator := "&"
		if i == 0 {
			separator = "?"
		}
		name += separator + fmt.Sprint(query[i]) + "=" + escapeQuery(fmt.Sprint(query[i+1]))
	}
	return name
}

// callRoute is a route about one call.
func callRoute(name string, call api.CallRef, query ...any) string {
	return Route(name, append([]any{"id", call.ID, "seq", call.Seq}, query...)...)
}

// escapeQuery is url.QueryEscape. That package would bring the parsing of IP addresses into the wasm.
func escapeQuery(value string) string {
	var escaped []byte
	for _, b := range []byte(value) {
		switch {
		case 'a' <= b && b <= 'z', 'A' <= b && b <= 'Z', '0' <= b && b <= '9', b == '-', b == '_', b == '.', b == '~':
			escaped = append(escaped, b)
		case b == ' ':
			escaped = append(escaped, '+')
		default:
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		}
	}
	return string(escaped)
}

// cutForURL shortens a query to just past the host's limit. The host then refuses it in clear words,
// where a server on the way might refuse the whole query as a URL that is too long.
func cutForURL(query string) string {
	if runes := []rune(query); len(runes) > api.MaxQuery {
		return string(runes[:api.MaxQuery]) + "…"
	}
	return query
}
