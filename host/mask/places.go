package mask

import (
	"regexp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// slot is a place for a secret that no name labels, in the syntax of a URL, a command or a file.
type slot struct {
	evidence
	stems   string // with commas between them
	fits    func(value string) bool
	pattern *regexp.Regexp // each of its groups is a secret
}

const (
	argument    = `(?:\d+:\d+|'([^'\n]+)'|"([^"\n]+)"|([^\s'"\x60-][^\s'"\x60]*))` // unless it maps ports
	sameCommand = `(?:[^\n|;&]|\\\n)*?`                                            // passes over the other arguments
	leadsTo     = `(?: is| was|[是为])?[ "'*:=：#]*`
	idNames     = `ssn,sin ,social security,cpf,dni,nie,nric,nino,hkid,curp,aadhaar,passport,iban,` +
		`national,identity,tax,id no,id num,id card,id_card,id_no,id_num,insurance,license,licence,` +
		`account n,account_n,身份证,护照,证件,卡号,银行卡`
	// The lines of a PEM block, whatever margins and quotes stand between them.
	pemGap   = `(?:[\s"',]*` + marginPattern + `)*`
	pemLine  = `(?:[A-Za-z\d+/]{16,}=*|(?:Comment|Version|Proc-Type|DEK-Info): .*)`
	pemLines = `(?:` + pemGap + pemLine + `)*(?:` + pemGap + `[A-Za-z\d+/]+=+)?`
	pemEnd   = `-----END` + pemName
	pemName  = ` [A-Z\d ]*PRIVATE[A-Z ]*-----`
)

func slots() []*slot {
	named := func(label, kind string) evidence { return evidence{kind: kind, why: api.WhyName, label: label} }
	shaped := func(kind string) evidence { return evidence{kind: kind, why: api.WhyShape} }
	is := regexp.MustCompile
	return []*slot{
		// A private key, also if one of its ends is cut off. The lines of any other block are public.
		{shaped(kindPrivateKey), "private key-,private key block-", keyLine.MatchString,
			is(`(-----BEGIN` + pemName + `(?:(?:-{0,4}[^"'\x60-])*-?` + pemEnd + `|` +
				pemLines + `(?:` + pemGap + pemEnd + `)?)|[A-Za-z\d+/]{8,}` + pemLines + pemGap + pemEnd + `)`)},
		{evidence{kind: kindPublic}, "-----begin ", isPublicBlock, is(`(-----BEGIN [A-Z\d ]+-----` + pemLines + `)`)},
		{shaped("password-hash"), "$2a$,$2b$,$2y$,$1$,$5$,$6$,$y$,$apr1$,$argon2,$scrypt$,$pbkdf2", isFilled,
			is(`(\$(?:[156y]|2[aby]|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$[\w./$=,+]{23,}[\w./=])`)},
		{shaped("telegram-token"), ":AA", isFilled, is(`(\d{8,}:AA[\w-]{31,35})`)},
		// A password that was not escaped may hold an @, and a / too.
		{named("URL", kindPassword), "://", isFilled, is(`://[^\s/?#:"'<>\[]*:(?:\d+[/?#]|` +
			`([^\s"'<>/@]{0,7}@[^\s"'<>/@.:,]*/[^\s"'<>@]*[^/\s@]|[^\s"<>@]+(?:@[^\s"'<>/@,]*)*)@)`)},
		{named("URL", kindToken), "://", atLeast(lookKey), is(`://([\w-]{20,})(?::|:x-oauth-basic)?@`)},
		{named("address", kindPassword), "@tcp(,jdbc:oracle:,sqlplus", isFilled,
			is(`\w:([^\s"'/]+)@tcp\(|(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/([^\s@]+)@`)},
		{named("webhook", kindToken), "hook,webhook,infura,alchemy,hc-ping", atLeast(lookKey),
			is(`(?:hook|infura|alchemy\.|hc-ping)[\w./-]*/([\w-]{20,})`)},
		{named(".pgpass", kindPassword), ":543,:643,:*:", isFilled,
			is(`(?m)(?:^|[\s"'+-]|\d:)(?:[\w.-]+:[56]43\d|(?:\*|\w+\.[\w.-]+|localhost):\*|\*:[56]43\d):` +
				`(?:[\w-]+|\*):(?:\w*[g-z_][\w.@-]*|\*):([^\s"'*][^\s"']*)`)},
		{named("-u", kindPassword), "curl ,wget ,smbclient,http ", isFilled,
			is(`\s(?:-[uUa]|--(?:proxy-)?user)[ =]?['"]?[^\s:%'"]+[:%]([^\s'"]+)`)},
		{named("command", kindPassword), "mysql,mariadb,sshpass, login ,mongo,7z ", isFilled,
			is(`(?:(?:mysql|mariadb)` + sameCommand + ` -p|` +
				`(?:sshpass| login|mongo|7z)` + sameCommand + ` -p ?)` + argument)},
		{named("command", kindPassword),
			"sqlcmd,zip ,unzip,ipmitool,mosquitto,keygen,snmpw,snmpg,redis-cli,ldaps,ldapa,ldapm", isFilled,
			is(`(?:(?:sqlcmd|zip|ipmi|mosquitto)` + sameCommand + ` -P|keygen` + sameCommand + ` -[NP]|` +
				`(?:redis-cli|ldap|snmp)` + sameCommand + ` -[awc]) ` + argument)},
		{named("command", kindPassword), "htpasswd -,add_user ,net user ,-pass", isFilled,
			is(`(?:htpasswd -\w*b\w*(?: \S*[./]\S+)? \S+ |(?:add_user|net user) \S+ |-\w*pass\w* pass:)` + argument)},
		{named("command", kindPassword), "ConvertTo-SecureString", isFilled,
			is(`(?i:ConvertTo-SecureString)(?: -\w+)* ` + argument)},
		{named("echo", kindPassword), "chpasswd,sudo -S,-stdin", isFilled,
			is(`echo (?:-n )?['"]?(?:[\w-]+:)?([^\s'"]+)['"]? *\|[^\n|]*(?:chpasswd|sudo -S|-stdin)`)},
		{named("SQL", kindPassword), "identified ", isFilled, is(`IDENTIFIED (?:WITH \w+ )?BY ['"]([^'"\n]+)['"]`)},
		{named("login", kindPassword), " / ,root,user ,/user:,/p:", atLeast(lookChosen),
			is(`(?:(?:admin|root|user \S+|@[\w.-]+)(?: ?/ ?| and |["'], ?["'])|(?:root|user[ :]\S+) (?:on >)?| /p:)` +
				`(\w[\w!@#$%^&*.-]+[\w!])`)},
		{named("call", kindPassword), "login,auth,credential,getConnection", atLeast(lookWord),
			is(`(?i:login|auth|credentials?|getConnection) ?=? ?\((?:\s*[^\s(),]+,){1,2}\s*["']([^"'\n]+)["']\s*\)`)},
		{named("call", kindPassword), "connect,sign(,verify(", atLeast(lookNumbered),
			is(`(?i:connect|sign|verify)\w*\((?:\s*[^\s(),]+,){1,3}?\s*["']([^"'\n,]*[\d!#$][^"'\n]*)["']`)},
		{named("PIN", kindPassword), "pin,cvv,cvc,otp,验证码", isFilled,
			is(`(?:(?i:(?:\b|_)(?:pin|cvv|cvc|otp))|[a-z]Pin|验证码)(?i:[ _]?code|码)?(?:[a-z ]{0,24} is)?` + leadsTo +
				`(\d{4,8}|[3-9]\d\d)(?:[^\w.]|\.\s|\.?$)`)},
		{named("phrase", kindPassword), "phrase,seed,wallet,mnemonic,recovery,助记词", isPassphrase,
			is(`((?:[a-z]{3,8} ){11,23}[a-z]{3,8})`)},
		{named("Cookie", kindToken), "cookie, -b ", atLeast(lookKey),
			is(`[\s;:"'](?:(?i:domain|path|expires)=|[\w.-]+="?([\w%.:+/=|-]{8,}))`)},
		{named("Authorization", kindToken), "authorization,bearer ", atLeast(lookNumbered),
			is(`(?i)(?:authorization\W{1,6}(?:basic|token|bot|apikey)|bearer) +([\w+/=.~|:-]{7,}[\w=])`)},
		{named("ID", "id-number"), idNames, isFilled,
			is(`(?i:(?:` + strings.ReplaceAll(idNames, ",", "|") + `)(?:[ _.]?(?:id|no\.?|u?m?ber|number|号码?))*)` +
				leadsTo + `([A-Z]{0,4} ?(?:\d[A-Z. -]{0,5}){6,}\d[A-Z]?\b)`)},
	}
}

var keyLine = regexp.MustCompile(`[A-Za-z\d][A-Za-z\d+/]{15,}`)

func isPublicBlock(block string) bool { return !strings.Contains(block, "PRIVATE") }

func atLeast(least look) func(string) bool {
	return func(value string) bool { return couldBe(value, least) }
}

// follow searches the text around a stem: its line and those that continue it, or all that could be its block.
func (place *slot) follow(s *scan, stem span) {
	const reach, longestBlock = 200, 16 << 10
	at := stem.start
	if at < s.reached[place] {
		return
	}
	start, end := at-len(lineBefore(s.text, at, reach)), at+len(lineAfter(s.text, at, 2*reach))
	for end < min(at+2*reach, len(s.text)) && continuing.at(s.text, end-1) {
		end += 1 + len(lineAfter(s.text, end+1, reach))
	}
	reached := min(end, at+reach)
	if place.kind == kindPrivateKey || place.kind == kindPublic {
		start, end, reached = max(at-longestBlock, 0), min(at+2*longestBlock, len(s.text)), at+longestBlock
	}
	s.reached[place] = reached
	part := s.span(start, printable.run(s.text, end, longestLine))
	if place.label != "URL" || strings.Contains(part.text, "@") { // a quick test that most URLs fail
		place.search(s, part)
	}
}

func (place *slot) search(s *scan, part span) {
	for _, groups := range place.pattern.FindAllStringSubmatchIndex(part.text, -1) {
		for i := 2; i < len(groups); i += 2 {
			if groups[i] < 0 || !place.fits(part.text[groups[i]:groups[i+1]]) {
				continue
			}
			value, found := s.span(part.start+groups[i], part.start+groups[i+1]), place.evidence
			if found.kind == kindPrivateKey { // it is the same key behind any margin
				found.value = strings.Join(keyLine.FindAllString(value.text, -1), "")
			}
			s.add(value, found)
		}
	}
}
