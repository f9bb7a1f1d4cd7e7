package ledger_test

import (
	"slices"
	"strings"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
)

func TestNewMessagesAreSizedAsTheRouteCounts(t *testing.T) {
	long := func(letter string) string { return dt.User(strings.Repeat(letter, 1000)) } // estimated at 300 tokens
	const thought = `{"role":"assistant","content":[{"type":"reasoning","text":"hm"}]}`
	for name, c := range map[string]struct {
		reply  string
		growth int // of the prompt, by the reply and one long message
		lost   string
	}{
		"a tokenizer that needs fewer": {dt.Assistant("ok"), 201, "700"},
		"one that needs more":          {dt.Assistant("ok"), 452, "450"},
		"counts that fit no tokenizer": {dt.Assistant("ok"), 3000, "600"},
		"a step with reasoning":        {thought, 201, "600"},
	} {
		t.Run(name, func(t *testing.T) {
			first := chat(1)
			grown := slices.Concat(first, []string{c.reply, long("a")})
			rewritten := []string{first[0], dt.User("question 0"), c.reply, long("a"), long("b")}
			got := account(t, 0,
				viaPiAI("local", "m", first, 2000, 0, 0),
				viaPiAI("local", "m", grown, 2000+c.growth, 2000, 0),
				viaPiAI("local", "m", rewritten, 1900, 1000, 0))
			want(t, verdicts(got), "first intact broken+rewritten:"+c.lost)
		})
	}
}
