package mask

import (
	"regexp"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Origin is what the tool call behind a text says of it. The zero value says nothing.
type Origin struct {
	label  string // the part of the call that tells
	least  look   // of the words that are masked in the text
	prints bool   // the call prints a secret and little else; otherwise it shows something that holds secrets
	isFile bool
}

// OriginUnseen is that of a summary of a history that cannot be searched, where any word may have been a password.
func OriginUnseen() Origin { return Origin{label: message.SourceCheckpoint, least: lookNumbered} }

var (
	// printer matches commands that make a secret or fetch one.
	printer = regexp.MustCompile(`(?i)openssl (?:rand|passwd)|/dev/u?random|pwgen|mkpasswd|\bapg\b|diceware|xkcdpass|` +
		`secrets\.(?:token|choice)|token_(?:hex|urlsafe)|randomBytes|os\.urandom|SecureRandom|\bgen(?:key|psk)\b|` +
		`(?:gen|print|get|create|new|random|find)[\w-]*[_ -](?:token|password|secret|key)\b|key:generate|` +
		`(?:auth|token) (?:token|create)\b|\b(?:go)?pass (?:show|generate)|\bop read|\b(?:rails|rake) secret|` +
		`secret-tool lookup|with-decryption`)
	// holder matches the files and commands that hold secrets, and holderWord the names of others.
	holder = regexp.MustCompile(`(?:^|[\s/\\])(?:\.env\b|\w*\.env$|[._]netrc|\.pgpass|\.npmrc|\.pypirc|\.my\.cnf|` +
		`id_[a-z\d]+$|shadow$|userlist|printenv|env(?:$| \|)|vault |\.kube/config|\.docker/config)|` +
		`\.(?:tfvars|keytab)\b`)
	holderWord = regexp.MustCompile(`(?i)(?:\b|_)(?:secret|token|(?:api)?key|cred(?:ential)?|passw\w*|auth)s?(?:\b|_)`)
	sourceFile = regexp.MustCompile(`\.(?:go|[cm]?[jt]sx?|py|rs|java|kt|rb|php|cs|c|h|cpp|swift|md|html|css|vue|pub|` +
		`example)$`)
	// searcher matches commands whose arguments are words to look for or to write down, and say nothing of the output.
	searcher = regexp.MustCompile(`^\s*(?:cd \S+ && )?(?:git|grep|rg|find|ls|go|p?npm|yarn|pytest|cargo|make|\w+sum)\s`)

	// frame matches the lines that DSH's tools and a diff put around an output.
	frame = regexp.MustCompile(`^(?:</?(?:path|type|content)>|\(End of file|\[(?:exit code|stderr|stdout)|` +
		`Found \d+ match|--- |\+\+\+ |@@ |\s*$)`)
	fieldOrMarkup = regexp.MustCompile(`^[\w.-]+(?:=[^=]|: | = )|^[\w-]+:$|^["{\[<]`)
)

// OriginOf judges a tool call by its name and by the command or file in its arguments, which are JSON.
func OriginOf(tool, arguments string) Origin {
	const judged = 400
	subject, isFile := tool, false
	r := rawjson.NewReader(arguments)
	for key := range r.Members() {
		switch key {
		case "command", "cmd", "code":
			subject, isFile = jsonstr.Cut(r.Text(), judged), false
		case "file_path", "path":
			subject, isFile = r.Text(), true
		}
	}
	if isFile && sourceFile.MatchString(subject) {
		return Origin{}
	}
	isSearch := searcher.MatchString(subject)
	if label := printer.FindString(subject); label != "" && !isFile && !isSearch {
		return Origin{label: strings.Clone(label), least: lookChosen, prints: true}
	}
	label := holder.FindString(subject)
	if label == "" && !isSearch && !sourceFile.MatchString(subject) {
		label = holderWord.FindString(subject)
	}
	if label == "" {
		return Origin{}
	}
	return Origin{label: strings.Clone(strings.Trim(label, ` /\|_`)), least: lookChosen, isFile: isFile}
}

// OfArguments is the origin of the call's own arguments: what is written to a file is as suspect as what is read.
func (o Origin) OfArguments() Origin {
	if !o.isFile {
		return Origin{}
	}
	return o
}

// findByOrigin takes all that could be a secret, and a word that stands alone where a secret is expected.
func (s *scan) findByOrigin(origin Origin) {
	const fewLines = 2
	if origin == (Origin{}) {
		return
	}
	found := evidence{kind: kindSecret, why: api.WhyOrigin, label: origin.label, doubtful: true}
	var lines []span
	for next := range linesFrom(s.text, 0, len(s.text)) {
		if !frame.MatchString(next.text) {
			lines = append(lines, next.content())
			s.weigh(next.content(), suspicion{found, origin.least}, finerParts)
		}
	}
	if !origin.prints && len(lines) > fewLines {
		return
	}
	found.doubtful = !origin.prints
	for _, next := range lines {
		if len(next.text) >= 6 && !fieldOrMarkup.MatchString(next.text) && !isHarmless(next.text) {
			s.add(next, found)
		}
	}
}
