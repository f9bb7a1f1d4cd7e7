package mask

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Words that nothing labels. Each is weighed: its look against the suspicion that lies on its place.

// suspicion is what speaks against all the words in a part of a text.
type suspicion struct {
	evidence
	least look
}

const shortestSuspect, longToken = 7, 20

var (
	joining = charsetOf(`()[]{}<>|;,/\`)
	// A word that is not masked whole is taken apart, by each of these in turn.
	finerParts = []*charset{fieldPart, wordPart, keyPart, urlSafe}
	// leads are the margin, names, user, flag and emphasis before a value in the same word.
	leads = regexp.MustCompile(`^(?:-p|[+-])?(?:[\w./-]+\.\w+-\d+-|[\w./-]*[A-Za-z\d]:+|[A-Za-z_][\w.-]*=|\*\*|\()*` +
		`([a-z]+/)?`)
	// given ends where a value is given to a name or to a call.
	given = regexp.MustCompile(`(?:[A-Za-z]["']? ?[=:] ?\[?|--[a-z-]+ )["']?$|\w\((?:.*, ?)?["']$`)
	// explained starts what a person writes after a value to say what it is.
	explained = regexp.MustCompile(`^ +(?:is |<-|←|是|这)`)
	keyLabel  = regexp.MustCompile(`(?i:key|token|secret|密钥|令牌)\W{0,4}(?:\pL+\W+)?$`)
)

// findUnaided weighs the words against which nothing speaks but their look.
// Such a word has a digit or is long, which lets the search pass over most of a text.
func (s *scan) findUnaided() {
	none := suspicion{evidence{kind: kindSecret, why: api.WhyRandom, doubtful: true}, lookComposed}
	for at := nextNotable(s.text, 0); at < len(s.text); at = nextNotable(s.text, at) {
		word := s.wordAt(at)
		if !isPlain(word.text, none.least) {
			s.weigh(word, none, finerParts)
		}
		at = word.end()
	}
}

// nextNotable finds the first place from at on that holds a digit or lies deep in a word.
func nextNotable(text string, at int) int {
	length := 0
	for i, c := range []byte(text[at:]) {
		length++
		if !fieldPart[c] {
			length = 0
		}
		if digit[c] || length == longToken {
			return at + i
		}
	}
	return len(text)
}

func (s *scan) wordAt(at int) span {
	return s.span(fieldPart.runBack(s.text, at, at), fieldPart.run(s.text, at, len(s.text)))
}

// weigh masks the words in a part of the text whose look is enough for a suspicion.
func (s *scan) weigh(part span, against suspicion, parts []*charset) {
	for word := range parts[0].runs(part, shortestSuspect) {
		if isPlain(word.text, against.least) {
			continue
		}
		value := valueIn(word)
		finer := slices.IndexFunc(parts, func(set *charset) bool { return !set.all(value.text) })
		if s.settle(value, against) || finer <= 0 {
			continue
		}
		inside := against
		if strings.Contains(value.text, "://") { // the rest of a URL is names and numbers
			inside.least = max(against.least, lookKey)
		}
		s.weigh(value, inside, parts[finer:])
	}
}

// valueIn takes the leads off a word, and the punctuation after it.
func valueIn(word span) span {
	parts := leads.FindStringSubmatch(word.text[:min(len(word.text), longestWord)])
	lead, user := parts[0], parts[1]
	if rest := word.text[len(lead)-len(user):]; len(rest) > 32 || isLocation(rest) { // it is no user before a password
		lead = strings.TrimSuffix(lead, user)
	}
	// Base64 with its padding, or anything random, is no name.
	for lead != "" && (padding.all(word.text[len(lead)-1:]) || isRandom(lead)) {
		lead = lead[:strings.LastIndexAny(lead[:len(lead)-1], ":=")+1]
	}
	if !strings.Contains(word.text, "://") {
		word = span{word.start + len(lead), word.text[len(lead):]}
	}
	return span{word.start, strings.TrimSuffix(strings.TrimRight(word.text, ".,;:?)"), "**")}
}

// isPlain is a quick test that most words pass: no piece of them can have a certain look.
func isPlain(word string, least look) bool {
	switch {
	case len(word) < shortestSuspect || !letter.any(word):
		return true
	case len(word) >= longToken && (changes(word) >= 3 || len(longestPiece(word)) >= longToken):
		return false
	case least <= lookNumbered && len(word) >= 14:
		return false
	case !digit.any(word):
		return least >= lookKey || !strings.HasSuffix(word, "!") && changes(word) < 3
	}
	isMixed := hasBothCases(word) || symbol.any(word) || len(word) >= 16 && changes(word) >= 3
	return least >= lookKey && !isMixed
}

// settle masks a value or finds it harmless. It reports false if its pieces have yet to be weighed.
func (s *scan) settle(value span, against suspicion) bool {
	if isPlain(value.text, against.least) || publicValue.MatchString(value.text) {
		return true
	}
	l := lookOf(value.text)
	// A password stands apart, as no part of an expression does.
	isJoined := joining.at(s.text, value.start-1) || joining.at(s.text, value.end()) && alnum.at(s.text, value.end()+1)
	isFormula := isJoined && l == lookComposed && against.why == api.WhyRandom
	if l < min(against.least, lookKey) || isFormula || isHarmless(value.text) {
		return false
	}
	before, after := lineBefore(s.text, value.start, sentenceReach), lineAfter(s.text, value.end(), sentenceReach)
	decoded, isEncoded := decodeBase64(value.text)
	switch {
	case isEncoded && isEncodedSecret(decoded):
		l = lookRandom
	case isEncoded:
		l = min(l, lookKey)
	case l == lookKey && isIdentifier(before, value.text, after, against):
		return true
	case l == lookKey && (isGivenKey(before, value.text) || isMixedToken(value.text)):
		against.least = lookKey
	case l == lookComposed && against.why == api.WhyRandom:
		against.kind = kindPassword
	case l >= lookKey && against.kind == kindPassword && len(value.text) > 32:
		against.kind = kindSecret
	}
	if l >= against.least && !s.isShownHarmless(value, l) {
		s.add(value, against.evidence)
	}
	return l >= against.least || isEncoded
}

// isGivenKey reports a hexadecimal value that is given to a name or a call, and has not a commit's length.
// Such a one is taken for a key, unless the name says otherwise.
func isGivenKey(before, value string) bool {
	// A wallet's key starts with 0x. So does a large number, but that is given to a call such as BigInt.
	isWalletKey := len(value) == 66 && strings.HasPrefix(value, "0x") && !strings.Contains(before, "(")
	return (isWalletKey || hexDigit.all(value) && len(value) >= 32 && len(value) != 40) && given.MatchString(before)
}

// isMixedToken reports a token that is nearly random. Outside code and paths, that is enough.
func isMixedToken(value string) bool {
	isBalanced := lower.count(value)*4 >= len(value) && upper.count(value)*5 >= len(value) // an opcode is not
	return isBalanced && alnum.all(value) && digit.any(value) && oddness(value) >= 0.55
}

// isIdentifier asks more of hashes and UUIDs, of which sessions are full.
func isIdentifier(before, value, after string, against suspicion) bool {
	isUUID := len(value) == 36 && strings.Count(value, "-") == 4
	isFirst := span{text: before}.content().text == ""
	// A hash that starts a line is followed by a commit's subject or a file's name.
	isListed := isFirst && isHex(value) && blank.at(after, 0) && !explained.MatchString(after)
	isAlone := isFirst && after == ""
	isCommit := len(value) == 40 && !strings.Contains(before, against.label) && strings.Index(after, against.label) > 16
	return against.why != api.WhyOrigin && (isListed || isCommit || isUUID && !isAlone && !keyLabel.MatchString(before))
}

// isEncodedSecret judges a text that was written in base64, which is in itself a way to keep it from view.
func isEncodedSecret(text string) bool {
	_, password, _ := strings.Cut(text, ":")
	isSecret := func(m match) bool { return m.why != api.WhyContact }
	isLogin := wordPart.all(text) && !isHarmless(password)
	return isLogin || couldBe(text, lookChosen) || slices.ContainsFunc(search(text, Origin{}), isSecret)
}

// isInData reports whether a place is in the midst of a long run of base64, where any word turns up by chance.
func (s *scan) isInData(place span) bool {
	const reach = 64
	before := s.text[keyPart.runBack(s.text, place.start, reach):place.start]
	return len(before) == reach && isRandom(before)
}
