package rules

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// place is the kind of heading that a line of a summary stands under.
type place int

const (
	amongWork   place = iota // files, errors and jobs, which often name a rule's subject without keeping the rule
	amongIntent              // goals and conventions
	amongRules
)

// line is one line of a summary, or what a semicolon sets apart in one.
type line struct {
	text             string // normalized
	meanings, fields set
	place            place
	strict           bool // it clearly states a rule
	binding          bool // it is strict, or has a weaker word that a rule may have
	split            bool // it has semicolons, and each part between them is a line too
}

// record is what a request still says after a compaction.
type record struct {
	lines        []line
	bytes, runes int
}

// inChinese goes by the three bytes that a Chinese character takes. DSH asks for English, but a model may not obey.
func (rec *record) inChinese() bool { return 2*rec.bytes > 3*rec.runes }

var (
	camelHump = regexp.MustCompile(`([a-z])([A-Z])`)
	semicolon = regexp.MustCompile(`; |；`)
)

// add takes one more text, such as a summary.
func (rec *record) add(text string) {
	_, summary, framed := strings.Cut(text, "<compacted-summary>")
	if framed { // what comes before is DSH's own words
		text = summary
	}
	rec.bytes += len(text)
	rec.runes += utf8.RuneCountInString(text)
	at := amongRules // a text without headings may have them anywhere
	for words := range strings.Lines(text) {
		if strings.HasPrefix(words, "##") {
			at = placeUnder(normalized(words))
			continue
		}
		rec.lines = append(rec.lines, newLine(words, at))
		pieces := semicolon.Split(words, -1)
		if len(pieces) > 1 {
			rec.lines[len(rec.lines)-1].split = true
			for _, piece := range pieces {
				rec.lines = append(rec.lines, newLine(piece, at))
			}
		}
	}
}

func placeUnder(heading string) place {
	switch {
	case cue("rules heading").in(heading):
		return amongRules
	case cue("intent heading").in(heading):
		return amongIntent
	default:
		return amongWork
	}
}

func newLine(text string, at place) line {
	t := topicOf(text + " " + camelHump.ReplaceAllString(text, "$1 $2")) // so that getByRole has "role"
	text = normalized(text)
	l := line{text: text, meanings: t.meanings(), fields: t.fields(), place: at}
	l.strict = cue("strict").in(text) || at == amongRules && cue("strict opening").opens(strings.TrimLeft(text, "-* "))
	l.binding = l.strict || cue("binding").in(text)
	return l
}

// restates reports whether a line has enough of a rule's subject. The less it looks like a rule, the more it needs.
func (l line) restates(r rule) bool {
	share, weight := r.subject.shareIn(l.meanings), r.subject.weightIn(l.meanings)
	switch {
	case strings.Contains(l.text, r.order):
		return true
	case r.firmness == likely, // it may have been a task, which any line can account for
		l.place == amongRules, l.place == amongIntent && l.binding:
		return share >= 0.45 || weight >= 2
	case l.binding:
		return share >= 0.5 || weight >= 3
	case l.place == amongIntent: // naming a convention keeps it, but naming what is forbidden does not
		return share >= 0.6 && !r.forbids
	default:
		return false
	}
}

func (l line) couldBeRule() bool {
	return !l.split && (l.place == amongRules || l.place == amongIntent && l.binding)
}

// likeness is the weight of the words that a line shares with a rule.
// A shared field counts too where a rule is to be expected, and a common word if the line lays one down.
func (l line) likeness(r rule) float64 {
	weight := r.subject.weightIn(l.meanings)
	switch {
	case (l.strict || l.place == amongRules) && r.fields.meets(l.fields):
		return weight + fieldWeight
	case l.strict || weight >= fullWeight:
		return weight
	default:
		return 0
	}
}
