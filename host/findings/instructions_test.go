package findings_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestARuleIsFollowedUntilItIsDroppedAndPutBack(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	history := []string{dt.User("Fix the cart. Never touch the payments table. Always indent with tabs.")}
	summarize := func(summary string) {
		instructed := slices.Concat(history, []string{dt.Context("", "Summarize.")})
		s.Add(dt.Call{Messages: instructed, Options: []string{"purpose", `"compaction"`}, Reply: summary})
		history = []string{dt.Checkpoint(summary)}
	}
	say := func(prompt string) {
		history = append(history, dt.User(prompt))
		s.Add(dt.Call{Messages: history, Reply: "ok", ReplyID: "reply to " + prompt})
		history = append(history, dt.Assistant("ok"))
	}
	check := func(findings string) api.Findings {
		t.Helper()
		found := servertest.Get[api.Findings](h, "findings?id=s")
		want(t, names(found), findings)
		return found
	}
	const dropped = "[dropped-instruction/Never touch the payments table.]"

	say("one")
	summarize("The payments table must stay untouched. Indentation is by tabs.")
	say("two")
	check("[]")
	summarize("Indentation is by tabs.")
	pending := check(dropped)
	want(t, []any{pending.Findings[0].Evidence, pending.Findings[0].Cost, pending.Marks[0].Reply}, "[{s 4} <nil> reply to two]")
	say("three")
	want(t, check(dropped).Marks[0].Reply, "reply to three")
	say("These still hold:\n- Never touch the payments table.")
	check("[]")
	want(t, servertest.Get[api.Compaction](h, "compaction?id=s&seq=5").Instructions, "[{Never touch the payments table. true}]")
}

func TestARuleOfAListIsPutBackByItsOwnWords(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	summary := dt.Checkpoint("The cart is fixed.")
	s.Add(dt.Call{Messages: []string{dt.User("House rules:\n- tabs for indentation")}, Reply: "ok"})
	history := []string{summary, dt.User("Go on")}
	s.Add(dt.Call{Messages: history, Reply: "ok"})
	want(t, findingsOf(h, "s"), "[dropped-instruction/tabs for indentation]")
	putBack := dt.User("These instructions of mine still hold:\n- tabs for indentation")
	s.Add(dt.Call{Messages: append(history, dt.Assistant("ok"), putBack)})
	want(t, findingsOf(h, "s"), "[]")
}

func TestPuttingBackNeedsDSHAndAText(t *testing.T) {
	h := servertest.New(t)
	servertest.Call[api.Reply](h, http.StatusBadRequest, "put-back", `{"id":"s","text":" "}`)
	want(t, servertest.Call[api.Reply](h, http.StatusServiceUnavailable, "put-back", `{"id":"s","text":"Never."}`).Code, "NO_DSH")
}

func TestSecretsAreListedByProviderOnRequestAndWithoutTheirValues(t *testing.T) {
	h := servertest.New(t)
	secret := "Kx9mQ2" + "vL7pRw"
	first := []string{dt.User("go")}
	leaked := []string{first[0], dt.Assistant("ok"), dt.User("DB_PASSWORD=" + secret + "\nMail me at someone@example.org")}
	h.Session("s").Add(dt.Billed(first, 0, 10), dt.Billed(leaked, 0, 10), dt.Billed(leaked, 0, 10), dt.Billed(leaked, 0, 10).On("openai", "m"))
	want(t, names(servertest.Get[api.Findings](h, "findings?id=s")), "[]")
	for _, route := range []string{"findings?secrets=1&id=s", "findings?secrets=1"} {
		var sent []string
		for _, found := range servertest.Get[api.Findings](h, route).Findings {
			sent = append(sent, fmt.Sprint(found.Kind, " ", strings.Contains(string(found.Subject), "DB_PASSWORD"), " ", found.Provider, " ", found.Evidence.Seq))
		}
		want(t, sent, "[secret-sent true deepseek-official 2 secret-sent true openai 4]")
		want(t, strings.Contains(h.Do(route, "").Body.String(), secret[:3]), "false")
	}
}
