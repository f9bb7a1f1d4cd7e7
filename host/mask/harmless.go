package mask

import (
	"regexp"
	"strings"
)

// What shows a value to be no secret: the value itself, or what stands around it.

var (
	// ordinary words follow a secret's name in prose, in types and in settings about it.
	ordinary = wordSet(`the and not yes off are for with from its this that password passwd pass token
		you your our must should can will may has have here there now below above again also still only just never
		always same true false null nil none undefined empty blank unset unknown default optional auto string str text
		bytes int number bool boolean any object varchar char value new old wrong right incorrect invalid valid weak
		strong long short safe secure fine good bad too very hidden set sent kept read write available necessary
		present different mandatory sensitive simple plain plaintext what which where when how await self
		inherit include omit case-sensitive auto-generated hard-coded base64-encoded url-encoded`)
	standInMarks = strings.Fields(`${ $( {{ [masked: xxxx *** ... … • your_ your- placeholder redacted replace
		_here -here`)
	standIn = regexp.MustCompile(`^(?:<.*>|<[a-z]+|\[.*\]|\{.*\}|%.*%|%\w|__\w+__|\$[A-Z_\d]+|\$[A-Za-z_.-]+)$`)
	// location matches a path, a URL, a file's name, a host, user@host and a package's version.
	location = regexp.MustCompile(`^(?:[.~]*/[a-z_.-]{2,}(?:/|$)|[.~/]+/|[A-Z]:\\)|(?:^|/)[a-z_.-]{3,}/[a-z_.-]{2,}/|` +
		`://|^(?:[\w.+-]*/[\w./-]*|[\w-]+|[^A-Z]+)\.[a-z]{1,4}\d?(?::\d+)*$|` +
		`^@[a-z/-]+$|@[\w/^~-]*(?:\.[a-z]{2}|[.:]\d)|^[a-z][\w.-]{2,}@[a-z][a-z\d-]*$`)
	// expression matches a field, a call, an index, a variable or a comparison.
	expression = regexp.MustCompile(`^[!&*@$(]*(?:[a-z_]\w*(?:(?:\??\.|->|::)[A-Za-z_$]\w*)+|` +
		`[A-Za-z_][\w.:?>-]*[(\[<{](?:[^)\]]|[)\]]+(?:\W|$))*)$|^[$&*%#!]+[A-Za-z_]+\d?$|^\*[a-z]+\d+$|` +
		`[!=]=[^=]|&&|\|\|`)
	// description matches a validation rule, a version, a number, a colour, a remark, a ticket, the name of
	// a pod or a machine, a participle, or fields of a query or of XML.
	description = regexp.MustCompile(`^required\b|^[~^]?\d+\.\d+\.\d+|^0x\w{1,16}$|^#[\da-fA-F]+$|` +
		`^[{\[]|^\([a-z]+\)$|^(?:PR|GH|MR|[Ii]ssue|[Bb]ug)#\d+$|[a-z]-(?:[a-z\d]{8,10}|token)-[a-z\d]{5}$|` +
		`^[a-z]+-[\da-f]{17}$|^[A-Za-z][a-z]+(?:ed|ing)$|[?&;][\w-]{2,}=|&\w=|</|%[23][\dA-F].*%[23]|` +
		`^[23][\dA-F][a-z]+$`)
	// publicValue starts ids, digests, public keys, their fingerprints, pictures and our own placeholders.
	publicValue = regexp.MustCompile(`^(?:(?:call|toolu|tooluse|srvtoolu|chatcmpl|cmpl|msg|resp|req|run|thread|asst|` +
		`file|org|proj|user|usr|cus|pi|ch|evt|sub|price|prod|acct|in|pm|txn|dpl|prj|pk_live|pk_test|sha\d+|md5|` +
		`nonce|CVE|GHSA)[_-][\w+/=-]+$|_Z[NK]\d|AAAA[BCE]|age1|bafy|bc1|Qm\w{44}$|01[0-9A-Z]{24}$|[0-9A-F]{40}$|0x\w{40}$|` +
		`iVBORw0K|/9j/|R0lGOD|UklGR|JVBERi|AGFzbQ|\[MASKED:)`)
)

func isFilled(value string) bool { return !isStandIn(value) && !ordinary[strings.ToLower(value)] }

// isStandIn reports whether a value refers to a secret, or shows where one would go.
func isStandIn(value string) bool {
	isMarked := containsAny(strings.ToLower(value), standInMarks)
	return len(value) <= longestWord && (isMarked || standIn.MatchString(value) || strings.Trim(value, value[:1]) == "")
}

func isLocation(value string) bool {
	isData := !strings.ContainsAny(value, "._") && keyPart.all(strings.TrimRight(value, "=")) && isDrawn(value)
	return strings.ContainsAny(value, `./\@`) && !isData && location.MatchString(value)
}

// isHarmless reports a stand-in, an ordinary word, a sentence, a word of another script, a location or code.
func isHarmless(value string) bool {
	value = value[:min(len(value), longestValue)]
	switch {
	case len(value) < 4 || !isFilled(value) || isLocation(value):
		return true
	case !printable.all(value) || !alnum.any(value):
		return !isPassphrase(value)
	case isManaged(value):
		return false
	}
	isNumbered := digit.at(value, len(value)-1) && digit.at(value, len(value)-2) && !technical.MatchString(value)
	isWords := !urlSafe.all(value) && !isNumbered && (!digit.any(value) || oddness(value) < oddWord)
	return isWords && expression.MatchString(value) || description.MatchString(value)
}

// harmlessLabels introduce values that only look random.
const harmlessLabels = `ids?|[ug]?uid|kid|oid|hash|sha|md|digest|checksum|sum|shasum|integrity|e ?tag|` +
	`fingerprint|thumbprint|commit|blob|tree|revision|rev|ref|version|build|nonce|cursor|trace|span|request|` +
	`correlation|public|pub|pubkey|publishable|idempotency|cache|page|next|continuation|` +
	`boundary|image|pod|container|class`

var (
	// These match the words before a value, in small letters and with a space before each.
	harmlessLabel = regexp.MustCompile(` (?:` + harmlessLabels + `)(?: (?:key|token|is|was|the|w|\d+))*$|` +
		` cache(?: \w+){1,4} keys?$`)
	idLabel = regexp.MustCompile(` (?:in|at|since|from|of|for|by|on|index|user|job|task|order|tenant|group|` +
		`session|account|project|tx|host|name|branch|tag|address)$| (?:` + harmlessLabels + `)(?: \w+){1,2}$`)
)

// surroundings make a value a name or data, unless its look is above a limit.
// A pattern matches the value's line, with the value written as ◇.
var surroundings = []struct {
	limit   look
	pattern *regexp.Regexp
}{
	// Data, a digest, a model's signed reasoning, a document in a URL, or a value that a Chinese word calls harmless.
	{lookRandom, regexp.MustCompile(`(?:;base64,|\bh1:|[\\%]|(?:[sS]ignature|encrypted_content)": ?"|` +
		`/(?:d|file|folder|design|track|playlist|video|run|job|post)s?/|(?:提交|哈希|版本|摘要|公钥|指纹|校验|编号)\p{Han}{0,2}[：: \x60]*)◇`)},
	// A function, a file, a folder outside a URL, or anything in a folder of the system's.
	{lookRandom, regexp.MustCompile(`◇\(|◇\.[a-z]|` +
		`(?:^|[\s"'=])(?:[\w.~/-]*/◇/|(?:~|/(?:nix|tmp|var|usr|opt|home|Users))/(?:[\w.-]+/)*(?:[\w-]*\.)?◇)`)},
	// A step of a path, a field, an index or a variable.
	{lookComposed, regexp.MustCompile(`/[^\s/]+/◇|\w(?:\.|::|\[["'])◇|◇(?:/|": | = )`)},
	// A name on a line of code.
	{lookComposed, regexp.MustCompile(`(?:\w\(| :?= |^(?:import|from|type|class) )(?:.*[^"'\x60])?◇|` +
		`(?:^|[^"'\x60])◇(?:.*(?:\w\(| :?= |[;{]$)|,$)`)},
}

// isShownHarmless reports whether what stands around a value on its line shows it to be no secret.
func (s *scan) isShownHarmless(value span, l look) bool {
	const reach = 64
	before, after := lineBefore(s.text, value.start, reach), lineAfter(s.text, value.end(), reach)
	words := " " + strings.Join(splitWords(before[strings.LastIndexAny(before, ",;&?")+1:]), " ")
	id := idLabel.FindString(words)
	if harmlessLabel.MatchString(words) || l <= lookKey && id != "" && !mentionsSecret(id) {
		return true
	}
	line := span{text: before + "◇" + after}.content().text
	for _, around := range surroundings {
		if l <= around.limit && around.pattern.MatchString(line) {
			return true
		}
	}
	return false
}
