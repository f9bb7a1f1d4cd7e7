package dump

import (
	"path/filepath"
	"strings"
)

// lineCount counts a session's requests without indexing it, reading only new bytes each time.
// The zero value is ready.
type lineCount struct {
	read  cursor
	lines int
}

// calls counts a session's requests, captured and rebuilt.
func (c *lineCount) calls(files *sessionFiles) int {
	return c.requests(files, RequestsFile) + new(lineCount).requests(files, fillingPrefix+RequestsFile)
}

// requests is the number of lines that are not blank in a file of requests, as far as it can be read.
func (c *lineCount) requests(files *sessionFiles, name string) int {
	f, err := files.open(name)
	if err != nil {
		return 0
	}
	if !c.read.continues(f) {
		*c = lineCount{}
	}
	_ = c.read.advance(f, func(string, span) { c.lines++ }, func(int32) { c.lines++ }) // opening the session reports it
	return c.lines
}

// hasRecords reports whether dir has a ticket, or a record of format 1 near the start of its requests or objects.
// Other programs, such as batch jobs, use the same file names.
func hasRecords(dir string) bool {
	const near = 64 << 10
	marksIn := map[string][2]string{RequestsFile: {`"prefixLen"`, `"suffix"`}, ObjectsFile: {`"h"`, `"v"`}}
	for name, marks := range marksIn {
		f, _ := openPlain(filepath.Join(dir, name)) // one that cannot be read has none
		head, _ := f.read(span{length: int32(min(f.size, near))})
		_ = f.plain.Close() // only read from
		if strings.Contains(head, marks[0]) && strings.Contains(head, marks[1]) {
			return true
		}
	}
	return packNamedIn(dir) != ""
}
