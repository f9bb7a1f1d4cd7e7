package terms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Where a path ends is a guess if it has Chinese, which stands among words without spaces, or spaces of its own.

// longestName is the most Chinese characters in a row that are taken for a name, and not for a sentence.
const longestName = 16

func isSlash(c byte) bool { return c == '/' || c == '\\' }

// isWideLetter is true of Chinese, Japanese and Korean.
func isWideLetter(r rune) bool {
	const firstHan, lastHan = 0x4E00, 0x9FFF // tried first, for speed
	return r >= firstHan && r <= lastHan || utf8.RuneLen(r) > 2 && unicode.IsLetter(r)
}

func wideLettersAt(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isWideLetter)) }

func lastName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// wideName is the length of the Chinese at the start of rest if it goes on the term so far,
// as part of a name in a path.
func wideName(term, rest string) int {
	length := wideLettersAt(rest)
	if length == 0 || utf8.RuneCountInString(rest[:length]) > longestName {
		return 0
	}
	name := lastName(term)
	opensName := term != "" && name == ""
	// Letters after it are a name of their own, as in 新建helper.js. Digits and a version are not: 附件3.pdf, 方案v2.md.
	after := strings.TrimLeft(strings.TrimPrefix(rest[length:], "v"), "0123456789_-")
	goesOn := after != rest[length:] && wideLettersAt(after) > 0 && endsName(after[wideLettersAt(after):])
	if opensName || !hasEnding(name) && (endsName(after) || goesOn) {
		return length
	}
	return 0
}

// endsName reports whether text starts with what ends a name in a path: a slash or a file's ending.
func endsName(text string) bool {
	return len(text) > 1 && (isSlash(text[0]) || text[0] == '.' && isLower(text[1]))
}

// hasEnding reports whether a name ends as a file's does, in ".go" or ".xlsx". A longer ending is a field or a method.
func hasEnding(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	ending := name[dot+1:]
	return dot >= 0 && ending != "" && len(ending) <= 4 && isLower(ending[0]) && ending == strings.ToLower(ending)
}

// spacedName is the length of the space at the start of rest, and of what has to go with it, if the name
// of a folder or file goes on after it: "My Documents", "Program Files (x86)", and in a Windows path "old files\".
func spacedName(term, rest string) int {
	name := lastName(term)
	if name == term || name == "" || strings.Contains(name, ".") || strings.Count(name, " ") >= 3 || len(rest) < 3 {
		return 0
	}
	if strings.HasPrefix(rest, " (x86)") {
		return len(" (x86)")
	}
	capitals := isUpper(name[0]) && isUpper(rest[1]) && isLower(rest[2])
	word := strings.TrimLeftFunc(rest[1:], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	windows := term[1] == ':' && len(word) < len(rest)-1 && strings.HasPrefix(word, `\`)
	if capitals || windows {
		return 1
	}
	return 0
}

// quotedPath is the length of the path with spaces that fills the quotes which open at the start of text, or 0.
func quotedPath(text string) int {
	path, _, closed := strings.Cut(text[1:min(len(text), longest)], text[:1])
	first, _, spaced := strings.Cut(path, " ")
	if !closed || !spaced || len(first) < 2 || hasEnding(first) || strings.ContainsAny(path, "\n\t,;|&<>*=$") {
		return 0
	}
	// A command's arguments, or a second path.
	for _, opening := range []string{" -", " /", " ~", " ."} {
		if strings.Contains(path, opening) {
			return 0
		}
	}
	onDrive := first[1] == ':' && len(first) > 2 && isSlash(first[2])
	rooted := onDrive || first[0] == '/' || strings.HasPrefix(first, "~/")
	if rooted || strings.ContainsAny(first, `/\`) && hasEnding(path) {
		return len(path)
	}
	return 0
}

var prosePairs = strings.Fields("and/or either/or he/she his/her yes/no on/off true/false read/write input/output")

func isPath(term string) bool {
	slash := strings.IndexAny(term, `/\`)
	if slash < 0 || hasEnding(term) {
		return hasEnding(term)
	}
	left, right := term[:slash], term[slash+1:]
	if left == "" || left == "~" || strings.ContainsAny(right, `/\`) || strings.Contains(term, ".") {
		return true
	}
	// One slash also joins words, units and acronyms: and/or, km/h, TCP/IP, 是/否.
	short := utf8.RuneCountInString(left) < 2 || utf8.RuneCountInString(right) < 2
	acronyms := isUpper(term[0]) && term == strings.ToUpper(term)
	return !short && !acronyms && !slices.Contains(prosePairs, term)
}
