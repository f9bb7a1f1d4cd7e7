package mask

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// sense is what a name says of the value that it stands for.
type sense struct {
	kind string // "" if it says nothing
	// sure is false for a word with other meanings, such as key. It speaks only against what could be a secret.
	sure bool
}

// senses holds the words for secrets, with _ for a space. One of five letters or more also counts
// at the end of another: PGPASSWORD.
var senses = senseByWord(map[sense]string{
	{kindPassword, true}: `password passwort passwd passphrase passcode pwd pw psk requirepass storepass keypass rootpw
		bindpw masterauth mnemonic 密码 口令 授权码 助记词`,
	{kindPassword, false}: `pass pin login logon log_in sign_in logged_in creds credential username admin sudo ssh_
		auth htpasswd decrypt encrypted_ protected_ unlock zip_ -securestring wifi community vpn rdp
		recovery_code backup_code 恢复码
		contrase senha パスワード 비밀번호 пароль 账号 帐号 账户 用户名 登录 登陆 解压 解密 解锁 加密 凭据 凭证`,
	{kindSecret, true}: `secret apikey appkey secretkey accesskey privatekey authtoken 密钥 秘钥 私钥 令牌`,
	{kindSecret, false}: `token key sk _api_ seed salt pepper otp totp hmac license licence webhook recovery codes
		activate serial cipher security sign wallet 钱包 激活码 加签`,
	{kindToken, false}: `authorization bearer cookie sig signature sessionid sessid appid jwt 鉴权 签名`,
})

var (
	// qualifiers make a key or a token surely a secret.
	qualifiers = wordSet(`api access secret private auth app license encryption signing master account client
		subscription refresh bot admin session deploy service shared security bearer oauth`)
	// otherUses make it something else.
	otherUses = wordSet(`primary foreign sort cache public pub publishable partition next page continuation cancel eos
		bos pad unk gpg idempotency dedup object row group site host max min num use has is require show forgot`)
	// attributes follow the word for a secret in the name of something about it.
	attributes = wordSet(`url uri endpoint file path dir name names id ids arn ref type kind count length len size limit
		ttl expiry expires expiration lifetime timeout age days policy field label header prefix pattern regex format
		enabled required mode method provider error message prompt hint placeholder fingerprint version usage env var
		algorithm rounds stdin helper sock command reset variable`)
)

func senseByWord(vocabulary map[sense]string) map[string]sense {
	byWord := map[string]sense{}
	for meaning, words := range vocabulary {
		for word := range wordSet(words) {
			byWord[strings.ReplaceAll(word, "_", " ")] = meaning
		}
	}
	return byWord
}

var typeOrARN = regexp.MustCompile(`::$|\barn:`)

// name is a word for a secret, with the rest of the name that it is in.
type name struct {
	span
	sense
	before string // on its line
}

// follow takes what the name around a word for a secret labels, heads or stands near.
func (meaning sense) follow(s *scan, stem span) {
	isVerdict := strings.HasSuffix(s.text[:stem.start], "--- ") // of a test
	if isVerdict || stem.start < s.reached[api.WhyName] {
		return
	}
	n := name{stem, meaning, lineBefore(s.text, stem.start, sentenceReach)}
	if letter[stem.text[0]] && (len(stem.text) == 3 || !strings.Contains(stem.text, " ")) {
		n.span = s.span(dotted.runBack(s.text, stem.start, longestWord), urlSafe.run(s.text, stem.start, longestWord))
		n.before = lineBefore(s.text, n.start, sentenceReach)
		n.sense = senseOf(n.qualified())
		s.reached[api.WhyName] = n.end()
	}
	// What follows the name of a type, or of a secret that AWS keeps, is no secret.
	isType := strings.HasSuffix(n.before, ":") && typeOrARN.MatchString(n.before)
	if n.kind == "" || isType || s.isInData(n.span) || !lower.all(n.text) && isRandom(n.text) {
		return
	}
	isInSentence := lower.all(n.text) && strings.HasPrefix(s.text[n.end():], " ") && letter.at(s.text, n.end()+1)
	if !n.sure && isInSentence {
		s.takeNearby(n, false)
		return
	}
	s.takeColumn(n)
	s.takeNearby(n, s.takeLabelled(n))
}

// qualified is a name with the word before it, if that changes its meaning, as in "API key" and "primary key".
func (n name) qualified() string {
	before, isApart := strings.CutSuffix(n.before, " ")
	previous := strings.ToLower(before[letter.runBack(before, len(before), longestWord):])
	if isApart && (qualifiers[previous] || otherUses[previous]) {
		return previous + " " + n.text
	}
	return n.text
}

func mentionsSecret(value string) bool {
	return slices.ContainsFunc(splitWords(value), func(word string) bool { return senses[word].kind != "" })
}

// senseOf looks for a word for a secret anywhere in a name.
func senseOf(text string) (found sense) {
	if lower.all(text) {
		return senseOfWord(text)
	}
	words := splitWords(text)
	for i, word := range words {
		next, previous := senseOfWord(word), words[max(i-1, 0)]
		isQualified := (word == "key" || word == "token") && qualifiers[previous]
		next.sure = next.sure || isQualified || word == "pass" && i > 0 && i == len(words)-1
		switch {
		case attributes[word], next.kind != "" && otherUses[previous] && !next.sure:
			found = sense{}
		case next.kind == "": // privateKeyLoc is likely to be code, and db_password_replica a setting
			found.sure = found.sure && (digit.all(word) || !alnum.all(text))
		case next.sure || !found.sure:
			found = next
		}
	}
	found.sure = found.sure && text != "PWD" // the working directory
	return found
}

func senseOfWord(word string) sense {
	const shortestEnding = 5
	for start := 0; start == 0 || start <= len(word)-shortestEnding; start++ {
		if found, ok := senses[word[start:]]; ok {
			return found
		}
	}
	return sense{kind: senses[strings.TrimSuffix(word, "s")].kind}
}

var ownWord = regexp.MustCompile(`[A-Z][a-z]+|\d+`)

// splitWords takes DB_PASSWORD2, db.password2 and DBPassword2 apart alike.
func splitWords(text string) []string {
	return piecesOf(strings.ToLower(ownWord.ReplaceAllString(text, " $0 ")))
}

// suspicion is what a name lays on the words near it.
func (n name) suspicion() suspicion {
	least := lookKey
	if n.sure && n.kind == kindPassword {
		least = lookNumbered
	} else if n.sure || n.kind == kindPassword {
		least = lookChosen
	}
	return suspicion{evidence{kind: n.kind, why: api.WhyNearby, label: n.text, doubtful: true}, least}
}

const sentenceReach = 120

var (
	// leftOpen ends a line that leads to the next ones, as a heading with a remark in brackets does too.
	leftOpen = regexp.MustCompile(`(?:[:：=\[(?？是为]|[|>][+-]?|(?i:values)| [a-z]+\))[ *"']*$`)
	// pointersUp say that a line speaks of those before it.
	pointersUp = []string{"^ ", "that's ", "that is ", "this is ", "above", "上面", "以上", "这是"}
	codes      = regexp.MustCompile(`^(?:(?:\d+[.)] +)?[A-Za-z\d]{4,12}(?:-[A-Za-z\d]{4,5})*(?: +|$))+$`)
)

// takeNearby weighs the words on a name's line, and goes down the lines until several have held nothing.
func (s *scan) takeNearby(n name, hasValue bool) {
	const mostMisses = 4
	against := n.suspicion()
	after := lineAfter(s.text, n.end(), sentenceReach)
	start := n.start - len(n.before)
	if containsAny(strings.ToLower(n.before+after), pointersUp) {
		start = max(start-sentenceReach, 0)
	}
	start = max(fieldPart.runBack(s.text, start, sentenceReach), s.reached[n.sense])
	end := fieldPart.run(s.text, n.end()+len(after), longestValue)
	if start >= end { // each word is weighed once for each sense
		return
	}
	s.reached[n.sense] = end
	s.weigh(s.span(start, end), against, finerParts)
	isHeading := after == "" && len(n.before) < 24
	isOpen := isHeading || leftOpen.MatchString(after[max(len(after)-len(" values "), 0):])
	if !isOpen && (hasValue || against.least == lookKey) {
		return
	}
	against.least = max(against.least, lookChosen)
	misses := 0
	for below := range linesFrom(s.text, end, longestLine) {
		s.reached[n.sense] = below.end()
		content := below.content()
		count := len(s.found)
		isCode := digit.count(content.text)*5 >= max(len(content.text), 8) && codes.MatchString(content.text)
		if isOpen && (isCode || n.sense == sense{kindPassword, true} && strungWords.MatchString(content.text)) {
			s.add(content, against.evidence)
		}
		s.weigh(content, against, finerParts)
		if len(s.found) == count {
			misses++
		}
		if misses > mostMisses {
			return
		}
	}
}
