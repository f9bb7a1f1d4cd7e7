package fork

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// versionMark matches the number in a child's title. Titles that are stored may also have it at their end.
var versionMark = regexp.MustCompile(`^v\d+(?: · |$)| ?\(v\d+\)$`)

// title is one of the titles that a session has had.
type title struct {
	text     string
	madeFrom int // the seq of the last message that DSH made it from, or 0 if it was set by hand or by a fork
}

func readTitle(data gjson.Result) title {
	t := title{text: data.Get("title").Str}
	for _, seq := range data.Get("messageSeqs").Array() {
		t.madeFrom = max(t.madeFrom, int(seq.Int()))
	}
	return t
}

// inheritedTitle is the newest title that DSH made only from messages before a seq, or that was typed; else "".
// named tells whether the user typed it.
//
// A title with a version mark was set by a fork, so the log shows it as typed. forkNamed tells whether it really was.
func (l *Log) inheritedTitle(before int, forkNamed bool) (text string, named bool) {
	for _, t := range slices.Backward(l.titles) {
		if versionMark.MatchString(t.text) && !forkNamed && len(l.said) > 0 {
			t.madeFrom = l.said[0].seq // DSH makes a title from the first prompt
		}
		if t.madeFrom < before {
			return versionMark.ReplaceAllString(t.text, ""), t.madeFrom == 0
		}
	}
	return "", false
}

// childTitle puts the number first, where neither DSH's limit on length nor a narrow sidebar cuts it off.
func childTitle(text string, number int) string {
	return strings.TrimSuffix(fmt.Sprintf("v%d · %.200s", number, strings.TrimSpace(text)), " · ")
}
