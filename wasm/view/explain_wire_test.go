package view_test

import (
	"strings"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
)

// askOfLastCall opens a question about the last of some calls.
func askOfLastCall(t *testing.T, question string, calls ...dt.Call) (*viewerTab, *looptest.Element) {
	tab := newViewerTab(t)
	tab.host.Session("s").Add(calls...)
	tab.openCalls("s").Find(".rt-list").Press("End")
	tab.Find(".rt-list").Press("Enter")
	tab.Find(".rt-x-tabs").Find(question).Click()
	return tab, tab.Find(".rt-x-answer")
}

func sentAs(call dt.Call, body string) dt.Call {
	call.Exchange = dt.Sent(body)
	return call
}

func TestAsSentShowsTheBodyAndHandsItOver(t *testing.T) {
	body := `{"model":"m","messages":[{"role":"user","content":"it's late"}],"dsh_session_log":{"events":[]}}`
	call := sentAs(explainBilled(0, 9, dt.User("it's late")), body)
	call.Exchange.Status, call.Exchange.RequestID, call.Exchange.Error = 400, "req_7", `{"error":"too long"}`
	call.Exchange.Encoding = "zstd"
	call.Exchange.Credentials = []wire.Credential{{Header: "x-api-key"}}
	tab, answer := askOfLastCall(t, "As sent", call)
	answer.Want("400", "req_7", "compressed with zstd", "without being model input: dsh_session_log", "too long",
		"messages[0]", "user: it's late", "not kept: x-api-key")

	tab.All(".rt-x-line")[1].Click()
	tab.Find(".rt-body").Want(`"content": "it's late"`)
	tab.Find("Download body").Click()
	tab.Find("Copy as curl").Click()
	if tab.page.Download != body || !strings.Contains(tab.page.Clipboard, `'x-api-key: '"$API_KEY"`) {
		t.Errorf("downloaded %s, copied %s", tab.page.Download, tab.page.Clipboard)
	}
}

func TestACallWithoutABodyLeadsToDSHsForm(t *testing.T) {
	call := explainBilled(0, 9, dt.User("hi"))
	call.Absence = wire.Unseen
	tab, answer := askOfLastCall(t, "As sent", call)
	answer.Want("transport cannot be seen")
	tab.Find("Show the call as DSH built it").Click()
	tab.Find(".rt-x-answer").Want("Its adapter may have changed it", "hi")
}

func TestNothingIsCalledUnchangedWhereTheBodiesDiffer(t *testing.T) {
	first := sentAs(explainBilled(0, 9000, dt.User("hi")), `{"system":"It is nine","messages":["hi"]}`)
	missed := explainBilled(0, 9000, dt.User("hi"))
	changed := sentAs(missed, `{"system":"It is ten","messages":["hi"]}`)
	for question, want := range map[string]string{"Cache": "Changed on the way out", "Diff": "sent different ones"} {
		_, answer := askOfLastCall(t, question, first, changed)
		answer.Want(want, "system", "nine", "ten")
		if strings.Contains(answer.Text(), "Nothing in the prefix changed") {
			t.Errorf("%s: %s", question, answer.Text())
		}
	}
	_, answer := askOfLastCall(t, "Cache", first, sentAs(missed, first.Exchange.Body))
	answer.Want("Nothing in the prefix changed", "The HTTP bodies agree")
}
