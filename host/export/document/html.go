package document

import "github.com/dsh-retake/dsh-retake/host/printable"

var entities = [256]string{'"': "&#34;", '\'': "&#39;", '&': "&amp;", '<': "&lt;", '>': "&gt;"}

// verbatim is true of the bytes that stand in a page as they are, whatever is around them.
var verbatim = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = entities[c] == ""
	}
	table['\t'] = true
	table['\n'] = true
	return table
}()

// appendHTML appends what html.EscapeString makes of printable.Text. A report is mostly such text, so this
// passes over it once and makes no copy on the way.
func appendHTML(dst []byte, text string) []byte {
	for {
		end := 0
		for end < len(text) && verbatim[text[end]] {
			end++
		}
		dst = append(dst, text[:end]...)
		text = text[end:]
		if text == "" {
			return dst
		}
		if entity := entities[text[0]]; entity != "" {
			dst = append(dst, entity...)
			text = text[1:]
			continue
		}
		// The run takes line ends along, because a carriage return is dropped if one follows it.
		end = 1
		for end < len(text) && (text[end] < ' ' || text[end] > '~') {
			end++
		}
		dst = append(dst, printable.Text(text[:end])...)
		text = text[end:]
	}
}
