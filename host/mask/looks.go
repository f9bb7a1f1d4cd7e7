package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// look is how much a value by itself looks like a secret. Each layer says which is the least that it masks:
// the more the surroundings speak against a value, the less its look has to.
type look uint8

const (
	lookWord     look = iota // walrus, 48291, red green blue
	lookNumbered             // nodes4days and cedar-comet-forty, but also python3
	lookChosen               // tinfoil88, as people think up passwords
	lookKey                  // long and made by a machine, as hashes and UUIDs are too
	lookComposed             // Maple!Run77, as the rules for passwords ask
	lookRandom
)

const (
	longestWord   = 80 // of those that people type
	shortestSmall = 24 // the length from which random small letters can be told from words
	oddWord       = 0.45
)

var (
	// chosen matches words with a number in them, or with digits for letters.
	chosen = regexp.MustCompile(`[A-Za-z]{3}[_.-]?\d{2}|[A-Za-z]\d{4}|\d{2}[_.-]?[A-Za-z]{3}|` +
		`^[A-Z][a-z]+(?:[_.-]?[A-Z]|[_.-])[a-z]+[_.-]?\d$|^[A-Z][a-z]{4,}1$|^[a-z]{10,}\d$|` +
		`[A-Za-z](?:[0134]+[a-z]{2}|0[A-Za-z])|[a-z]{3}[1-4][a-z]`)
	// composed matches capitalized words with a number, a word with a year, and a word with a number and a symbol.
	composed = regexp.MustCompile(`^(?:(?:[A-Z][a-z]{2,}[_.-]?){2,}[1-9]\d{1,7}|` +
		`[A-Z][a-z]{3,}[_.-]?(?:19\d\d|20\d\d|123|[$%&*]\d{2,})|[A-Za-z][\w.-]+(?:\d\d!|@\d{3,}))[A-Za-z]?$`)
	// technical matches the numbers of names such as sha256 and ed25519, a ticket, a version, a date or a host's name.
	technical = regexp.MustCompile(`(?:^|\D)(?:16|20|32|64|86|128|192|224|256|384|448|509|512|521|768|1024|1305|` +
		`2048|3072|4096|25519|8601|3339)(?:\D|$)|^[A-Z]+-?\d{1,5}[A-Z]?$|^[a-z-]{2,6}0\d$|(?i:[_.-]v\d+$|^argon2)|` +
		`\d[.:]\d|-\d\d-\d\d`)
	// operator matches what is common in code and patterns, and rare in random characters.
	operator = regexp.MustCompile(`&&|\|\||[!=]=|=>|<<|>>|</|\(\)|\w\([A-Z]\w{3}|` +
		`\.[A-Za-z][a-z]{2}|0x|[a-z]{3}[=(]|%[23]|&\w=|a-z|A-Z|0-9`)
	// strungWords matches three words or more in one.
	strungWords = regexp.MustCompile(`^(?:[a-z]{16,}|[a-z]{4,}(?:-[a-z]{4,}){2,})$`)
	passphrase  = regexp.MustCompile(`^[a-z]{3,}(?: [a-z]{3,}){2,}$|^[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}$`)
)

// couldBe reports whether a value has at least a certain look, and nothing in it shows it to be harmless.
func couldBe(value string, least look) bool { return lookOf(value) >= least && !isHarmless(value) }

func lookOf(value string) look {
	const longestChosen = 28 // a longer word is a name
	value = value[:min(len(value), longestValue)]
	isToken := keyPart.all(strings.TrimRight(value, "="))
	isOdd := changes(value) >= 3 && oddness(value) >= oddWord
	isCode := strings.Contains(value, "-") && changes(value) >= 2 && codes.MatchString(value)
	switch {
	case isToken && isRandom(value):
		return lookRandom
	case isHex(value) && len(value) >= 20, isToken && isMostlyHex(longestPiece(value)):
		return lookKey
	case isManaged(value):
		return lookComposed
	case isCode && !technical.MatchString(value):
		return lookChosen
	case isHex(value) || !letter.any(value) || !wordPart.all(value): // brackets are likelier in code
		return lookWord
	case isComposed(value):
		return lookComposed
	case symbol.any(value) && (digit.any(value) || oddness(value) >= oddWord || hasBothCases(value[1:])):
		return lookChosen
	case isOdd && len(value) >= 16 && changes(value) > 3:
		return lookKey
	case strungWords.MatchString(value) && !mentionsSecret(value):
		return lookNumbered
	case !digit.any(value) && !(isOdd && oddness(value) >= 0.7), len(value) > longestChosen, technical.MatchString(value):
		return lookWord
	case isOdd || chosen.MatchString(value):
		return lookChosen
	}
	return lookNumbered
}

func isMostlyHex(piece string) bool {
	return len(piece) >= 20 && digit.count(piece)*4 > len(piece) && letter.any(piece)
}

// isManaged reports whether a word is like those that password managers make, with symbols of all kinds.
func isManaged(word string) bool {
	isMixed := digit.any(word) && hasBothCases(word) && !keyPart.all(word) && changes(word) >= 3
	isOdd := len(word) >= 12 && len(word) <= longestWord && isMixed && oddness(word) >= 0.6
	return isOdd && !operator.MatchString(word)
}

// isComposed reports whether a word has what the rules for passwords ask for.
func isComposed(word string) bool {
	if !digit.any(word) || len(word) > longestWord || word[0] == '#' || strings.ContainsAny(word, "=:/") {
		return false
	}
	hasAll := strings.ContainsAny(word, "!@#") && hasBothCases(word) // the other symbols are common in formulas
	return hasAll || len(word) >= 9 && composed.MatchString(word) && !technical.MatchString(word)
}

// usualPairs holds the 250 pairs of letters that are most frequent in English and in source code.
var usualPairs = wordSet(`
	ab ac ad ag ai ak al am an ap ar as at au av ay ba be bi bl bo br bs bu ca cc ce ch ci ck cl co cr cs ct
	cu da dd de di dl do dr ds du ea eb ec ed ee ef eg ei el em en ep eq er es et ev ew ex fa fe ff fi fl fo
	fr fs fu ga gc ge gh gi gl gn go gr gs gu ha he hi ho hr ia ib ic id ie if ig il im in io ip ir is it iv
	iz ke ki ks la ld le li ll lo ls lt lu ly ma mb me mi mm mo mp ms mu na nc nd ne nf ng ni nk nl nn no np
	ns nt nu nv oa ob oc od of og oi ok ol om on oo op or os ot ou ov ow pa pc pe pi pl po pp pr ps pt pu py
	qu ra rc rd re rf rg ri rk rl rm rn ro rr rs rt ru ry sa sc se sh si sk sl so sp ss st su sw sy ta tc te
	tf th ti tl tm to tp tr ts tt tu ty ua ub uc ue uf ui ul um un up ur us ut va ve vi wa we wi wo wr xp xt
	yn yp ys yt ze`)

// isChange reports a step between digits and letters, or from a small letter to a capital.
func isChange(a, b byte) bool {
	return alnum[a] && alnum[b] && (digit[a] != digit[b] || lower[a] && upper[b])
}

func changes(value string) (count int) {
	for i := 1; i < len(value); i++ {
		if isChange(value[i-1], value[i]) {
			count++
		}
	}
	return count
}

// oddness is the share of the steps between a value's letters and digits that words seldom take.
// It is about 0.2 for names in code, and 0.7 for random characters.
func oddness(value string) float64 {
	odd, steps := 0, 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if !alnum[a] || !alnum[b] {
			continue
		}
		isRun := b == a+1 || b == a // as in an alphabet or in padding
		if !isRun && (isChange(a, b) || letter[a] && !usualPairs[strings.ToLower(value[i-1:i+1])]) {
			odd++
		}
		steps++
	}
	return float64(odd) / float64(max(steps, 1))
}

// isRandom reports whether a token, or a piece of it, looks made by chance.
func isRandom(token string) bool {
	return slices.ContainsFunc(piecesOf(token), isDrawn) || !isHex(longestPiece(token)) && isDrawn(token)
}

// isDrawn reports whether a value's characters follow one another as by chance. Hexadecimal ones do not count.
func isDrawn(value string) bool {
	shortest := 16
	if !alnum.all(value) || hasBothCases(value) && !digit.any(value) {
		shortest = 20
	} else if hasBothCases(value) {
		shortest = 12
	}
	isVaried := changes(value) >= 3 && alnum.all(value) || len(value) >= shortestSmall && lower.all(value)
	if hasBothCases(value) {
		isVaried = changes(value) >= max(3, len(value)/6)
	}
	if len(value) < shortest || !isVaried || isHex(value) {
		return false
	}
	needed := 0.48 + 1.2/float64(len(value)) // a short name is more often odd by chance
	if len(value) < 32 && technical.MatchString(value) {
		needed += 0.3
	}
	return oddness(value) >= needed
}

// piecesOf lists the runs of letters and digits in a text.
func piecesOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || !alnum[r] })
}

func longestPiece(text string) (longest string) {
	for piece := range alnum.runs(span{text: text}, 1) {
		if len(piece.text) > len(longest) {
			longest = piece.text
		}
	}
	return longest
}

// isHex reports whether a value is hexadecimal, as hashes and UUIDs are, and many keys too.
func isHex(value string) bool {
	value = strings.TrimPrefix(value, "0x")
	return len(value) >= 7 && hashPart.all(value) && digit.any(value) && letter.any(value)
}

func hasBothCases(value string) bool { return upper.any(value) && lower.any(value) }

// isPassphrase reports whether a text is several small words that make no sentence, or a code in groups.
func isPassphrase(text string) bool {
	const seedPhrase = 12 // a wallet's words are drawn from a list that has a few ordinary ones
	words, prose := strings.Fields(text), 0
	for _, word := range words {
		if ordinary[word] || senses[word].sure {
			prose++
		}
	}
	return len(words) > 2 && prose <= len(words)/seedPhrase && passphrase.MatchString(text)
}
