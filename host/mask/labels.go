package mask

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Values that a secret's name labels: in settings, flags, JSON, YAML, XML, code, sentences and tables.

// longestValue bounds the work on a value that turns out to be none. One that is taken is read to its end.
const longestValue = 256

// link is a way from a name to its value.
type link struct {
	between *regexp.Regexp
	name    *regexp.Regexp // matches the line up to the end of the name
	isData  *regexp.Regexp // reads on from the start of a value without quotes, and tells data from code and prose
	ifSure  bool           // only a sure name has this link
}

const (
	variable   = `(?:^|[^a-z_])[A-Z][A-Z\d_]+$`
	endsLine   = `^\S*[^\s,;](?:\s*$|\s+#|"|</)|^\d+[,}]`
	endsClause = `^[!-~]*[\w!](?:[.,;)]?$|[.,;)] | [(-]| (?:and|but|if|so|or|then|now|btw)\b| ?[^ -~])|^[a-z]{15}`
	never      = `^$`
	nextLine   = `(?:[ \t]*(?:[|>]-?)?\r?\n` + marginPattern + `)?[ \t]*`
	inClause   = `(?:[^\n.,;=(){}，。]| \([a-z ]+\)){0,60}?` // passes over words such as "for the database"
)

func newLink(between, name, isData string, ifSure bool) link {
	is := regexp.MustCompile
	return link{is(`^(?:` + between + `)`), is(name), is(isData), ifSure}
}

// The first link that leads to a secret counts.
var links = []link{
	// What is sure to have a value: a variable, a flag (but not "the --flag"), a line of a Dockerfile or of .netrc.
	newLink(`(?:="?|: )\$\{\w+:-|:-|=`, variable, ``, false),
	newLink(`[= ]`, `(?:^|[^e] |[^h]e )-[\w.-]+$|(?:ENV|setx|(?:login|username) \S+) \w+$`, ``, false),
	newLink(`=`, ``, `^(?:[^\s,;)\]}]|[)\]}]\w)+(?:$|[\s"]|;\S|,[A-Za-z])`, false),
	newLink(`["'\x60*]*[ \t]*[:：](?:\*\*)?`+nextLine+`|"?>`, ``, endsLine, false),
	// A file of settings or a table of two columns, which unlike code has no indent.
	newLink(` += +`, `^(?:`+marginPattern+`(?:\S[ \t]?|[+-]))?[\w.-]+$`, endsLine, true),
	newLink(`[ \t]+`, `^`+marginPattern+`[a-z]+$`, endsLine, true),
	newLink(` (?:for )?[\w.@-]+ = `, `(?:^|")`+marginPattern+`(?:[A-Z][a-z]+ )*\w+$`, endsLine, true),
	// Code: an assignment or a default.
	newLink(`["'\]]*[ \t]*(?:: ?[\w&<>\[\].?]+ =|:=|=>|=)`+nextLine, ``, never, false),
	newLink(`(?:["'],|["'\])]* (?:\?\?|\|\||or)) *`, variable+`|(?:put|set\w*|fill)\(["'][#\w.-]+$`, never, false),
	// Another field of the same object, if the name is itself a value, as in name: DB_PASSWORD.
	newLink(`(?:[^\n}]*\n){0,4}?[^\n}]*?(?i:\b(?:value|default|text)["']? *[:=] *|<(?:value|string)>)`,
		`(?:variable|[:=>])[ "']*[\w.-]+$`, endsLine, true),
	// A sentence, or a call.
	newLink(inClause+`(?: (?:is|was)(?: now| still| just)?:? |: |[是为成]了?[:：]?|：) *\**`, ``, endsClause, true),
	newLink(inClause+` to \**|[ (]\**`, ``, never, true),
}

// takeLabelled takes the value that a name leads to, and reports whether there was one.
func (s *scan) takeLabelled(n name) bool {
	rest := s.text[n.end():min(n.end()+longestValue, len(s.text))]
	// Such a word between a name and a value makes that the value of something else.
	leadsAway := func(word string) bool {
		return word != "type" && attributes[word] || harmlessLabel.MatchString(" "+word)
	}
	for _, l := range links {
		if l.ifSure && !n.sure {
			continue
		}
		between := l.between.FindString(rest)
		applies := between != "" && l.name.MatchString(n.before+n.text)
		if !applies || slices.ContainsFunc(splitWords(between), leadsAway) {
			continue
		}
		value, isData := s.valueAt(n.end()+len(between), l)
		if s.takeValue(n, value, isData) {
			return true
		}
	}
	return false
}

var (
	// quoted matches a string, unless it is the next key. A quote within a word does not end it.
	quoted   = regexp.MustCompile(`^(?:"((?:[^"]|"\w)*)"?|'((?:[^']|'\w)*)'?|\x60([^\x60]*)\x60?)(:?)`)
	valueEnd = regexp.MustCompile(`["'\x60](?:\W|$)|</|[&;][A-Za-z_]+=|[,;:.\\*]*$|,"`)
)

// valueAt reads the value that a link leads to.
func (s *scan) valueAt(from int, l link) (value span, isData bool) {
	rest := lineAfter(s.text, from, longestValue)
	if parts := quoted.FindStringSubmatch(rest); parts != nil && parts[4] == "" {
		return span{from + 1, parts[1] + parts[2] + parts[3]}, true
	}
	if phrase := strings.TrimSpace(rest[:phrasePart.run(rest, 0, len(rest))]); isPassphrase(phrase) {
		return span{from, phrase}, l.isData.MatchString("word")
	}
	word := rest[:printable.run(rest, 0, longestWord)]
	isData = l.isData.MatchString(rest[:min(len(word)+len(" then x"), len(rest))])
	word = word[:valueEnd.FindStringIndex(word)[0]]
	if !strings.ContainsAny(word, "([{") {
		word = strings.TrimRight(word, ")]},")
	}
	return span{from, word}, isData && !quote.at(word, 0)
}

// takeValue takes a value that fits its name. Under a sure name any data is a secret.
func (s *scan) takeValue(n name, value span, isData bool) bool {
	const longestName = 24
	// KEY=, TOKEN= and pass: have no other meaning.
	isSetting := strings.HasPrefix(s.text[n.end():], "=") && !lower.any(n.text[strings.LastIndexAny(n.text, ".-")+1:])
	isBare := blank.at(s.text, value.start-1) // neither in quotes nor joined to its name, so it may be a name in code
	isInProse := isBare && endsInWord.MatchString(n.before)
	isPass := strings.EqualFold(n.text, "pass") && !isInProse
	n.sure = n.sure || isData && (isPass || isSetting && keyLabel.MatchString(n.text))
	least := max(n.suspicion().least, lookChosen)
	isSet := isSetting && value.start == n.end()+1 && !strings.Contains(value.text, n.text)
	if isData && n.sure && (n.kind == kindPassword || len(value.text) >= 8) && (isSet || !isName(value.text, n, isBare)) {
		least = lookWord
	} else if isData && n.kind == kindPassword {
		least = lookNumbered
	}
	first, _, isList := strings.Cut(value.text, ",") // whose items are near the name
	isPhrase := least == lookWord && !isBare && joinedWords.MatchString(value.text) && !mentionsSecret(value.text)
	if !isPhrase && !couldBe(value.text, least) || isList && couldBe(first, lookKey) {
		return false
	}
	if !n.sure && s.isShownHarmless(value, lookOf(value.text)) {
		return false
	}
	if len(value.text) >= longestWord-2 { // it was cut, and punctuation may have been trimmed there
		value = s.span(value.start, valuePart.run(s.text, value.end(), len(s.text)))
		s.reached[api.WhyName] = max(s.reached[api.WhyName], value.end()-longestName)
	}
	s.add(value, evidence{kind: n.kind, why: api.WhyName, label: n.text, doubtful: !n.sure})
	return true
}

var (
	endsInWord = regexp.MustCompile(`[a-z] $`)
	// joinedWords would be a sentence or a field, if a name did not label them.
	joinedWords = regexp.MustCompile(`^[a-z]\w*(?: [\w ]*\d!?|\.\w{4,})$`)
)

// isName reports whether a value is a type, a constant or a label, as in "password": "Password".
func isName(value string, n name, isBare bool) bool {
	isNew := func(word string) bool { return !strings.Contains(strings.ToLower(n.text), word) }
	isConstant := !lower.any(value) && strings.Contains(value, "_")
	isLabel := mentionsSecret(value) && (upper.any(value) || !slices.ContainsFunc(splitWords(value), isNew))
	return isConstant || isLabel || isBare && !hasBothCases(value) && letter.any(value) && technical.MatchString(value)
}

var (
	// header matches short names between delimiters. With only spaces between them, they must be capitalized.
	header = regexp.MustCompile(`^(?:(?:[\pL\w ./()#*-]*[|│])+[\pL\w ./()#*-]*|` +
		`(?:"?[\pL\w]+(?: \w+)?"?[,;\t])+"?[\pL\w ]+"?|(?:\p{Lu}[\w-]*(?: \w+)? {2,})+\p{Lu}[\w -]*)$`)
	cell = regexp.MustCompile(`[ "'\x60]*(.*?)[ "'\x60]*?(?:$| *[|│,;\t]| {2})`)
)

// takeColumn takes the cells under a name that stands in a table's header.
func (s *scan) takeColumn(n name) {
	after := lineAfter(s.text, n.end(), longestValue)
	top := s.span(n.start-len(n.before), n.end()+len(after))
	isDelimited := strings.ContainsAny(strings.TrimSpace(top.text), "|│,;\t") || strings.Contains(top.text, "  ")
	if !isDelimited || strings.ContainsAny(top.text, "={") || !header.MatchString(top.content().text) {
		return
	}
	if s.isBelowARow(top) {
		return
	}
	top = top.content()
	headings := cell.FindAllStringIndex(top.text, -1)
	column := slices.IndexFunc(headings, func(at []int) bool { return top.start+at[1] >= n.end() })
	if column < 0 || n.start < s.reached[column] {
		return
	}
	for row := range linesFrom(s.text, n.end()+len(after)+1, longestLine) {
		row = row.content()
		cells := cell.FindAllStringSubmatchIndex(row.text, -1)
		s.reached[column] = row.start
		if len(cells) >= len(headings) {
			s.takeValue(n, s.span(row.start+cells[column][2], row.start+cells[column][3]), true)
		} else if alnum.any(row.text) || row.start > top.end()+2*len(top.text) { // it is not the rule under the header
			return
		}
	}
}

// isBelowARow reports whether a table with bars has begun above a line, which then is not its header.
func (s *scan) isBelowARow(line span) bool {
	above := lineBefore(s.text, max(line.start-1, 0), longestValue)
	if strings.Contains(above, "---") {
		above = lineBefore(s.text, max(line.start-len(above)-2, 0), longestValue)
	}
	bars := strings.Count(line.content().text, "|")
	return bars > 0 && bars == strings.Count(span{text: above}.content().text, "|")
}
