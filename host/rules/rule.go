package rules

import (
	"regexp"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// rule is a standing instruction, made ready to be looked for.
type rule struct {
	text     string
	order    string       // normalized, and without its reason and its full stop
	prompt   *dump.Object // that it was typed in
	firmness firmness
	forbids  bool
	literal  bool // it has a path, an identifier or a number, which a summary keeps as it is

	subject topic
	fields  set
}

// literal finds camelCase, a/path, a .dotfile, a --flag, a number or `code`.
var literal = regexp.MustCompile(`[a-z][A-Z]|\w[._/]\w| [-.@]+\w|\d\d|` + "`")

func newRule(text string, firmness firmness, prompt *dump.Object) rule {
	order := strings.TrimRight(withoutReason(normalized(text)), " ,.!，。！；")
	subject := topicOf(order)
	return rule{
		text: strings.Clone(text), order: strings.Clone(order), prompt: prompt, firmness: firmness,
		literal: literal.MatchString(text), forbids: cue("forbids").in(order),
		subject: subject, fields: subject.fields(),
	}
}

// withoutReason cuts off a "because …" that follows an order.
func withoutReason(text string) string {
	at, _ := cue("reason").find(text)
	if at > len(text)/4 {
		return text[:at]
	}
	return text
}
