package view_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	fake "github.com/dsh-retake/dsh-retake/host/experiment/experimenttest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
	"github.com/dsh-retake/dsh-retake/wasm/view"
)

// askPage shows the buttons of a reply that ran sed. A compaction before it dropped "Never use sed."
type askPage struct {
	*looptest.View
	page     *looptest.Page
	dsh      *fake.DSH
	selected string
}

func newAskPage(t *testing.T) *askPage {
	p := &askPage{dsh: fake.New(t)}
	host := servertest.Linked(t, t.TempDir(), p.dsh.Link)
	system := dt.System("Be kind.\n\nBe brief.\nPrefer streams.")
	call := func(replyID string, messages ...string) dt.Call {
		sed := dt.ToolCall("a", "bash", `{"command":"sed -i s/a/b/ f"}`)
		c := dt.Billed(messages, 0, 60, "tools", dt.Tools("bash", "edit")).Saying("tool-calls", dt.Text("On it."), sed)
		c.Sections = []dump.Section{{Name: "tone", End: 8}, {Name: "style", Start: 10, End: 35}}
		c.ReplyID = replyID
		return c.On(fake.Provider, "deepseek-flash")
	}
	host.Session("s").Add(
		call("first", system, dt.User("Never use sed.")),
		call("reply", system, dt.Checkpoint("We talked."), dt.User("Fix it.")))
	p.dsh.Model = func(r fake.Request) fake.Reply {
		if r.Holds("Prefer streams.") && !r.Holds("Never use sed.") {
			return fake.Reply{Text: "On it.", Command: "sed -i s/a/b/ f"}
		}
		return fake.Reply{Text: "I used the editor."}
	}
	p.page = looptest.NewPage(t, view.NewLoop(), host.Do)
	p.page.Effects["selectedText"] = func(json.RawMessage) (string, error) { return p.selected, nil }
	p.View = p.page.Mount("explain-reply", loop.Input{"sessionId": "s", "messageId": "reply"})
	return p
}

func (p *askPage) press(names ...string) {
	for _, name := range names {
		p.Find(name).Click()
	}
}

func TestAnEditIsPricedThenAskedAndCounted(t *testing.T) {
	p := newAskPage(t)
	p.press("What the model saw", "2 sections", "Send style in message 1")
	if p.Find("Send message 4").Props["disabled"] != true {
		t.Error("the prompt can be unticked")
	}
	p.Want("1 change to try")
	p.press("Ask again…")
	p.Want("Without style in message 1", "6 calls: about", "Not asked again yet", "On it.")
	if len(p.dsh.Requests()) > 0 {
		t.Fatal("it was asked without a click")
	}
	p.press("Ask")
	p.Want("Unchanged: ran “sed” in 3 of 3", "Without style in message 1: ran “sed” in 0 of 3", "I used the editor.")

	explainType(p.Find(".rt-ask-words").Find("<input>"), "editor")
	p.page.Tick()
	p.Want("Without style in message 1: said “editor” in 3 of 3")

	p.press("Close", "What the model saw")
	p.Want("1 change to try")
}

func TestAPartIsRewordedOrAddedBack(t *testing.T) {
	p := newAskPage(t)
	p.press("What the model saw", "Edit message 4")
	if got := p.Find("<textarea>").Props["defaultValue"]; got != "Fix it." {
		t.Errorf("the editor opens with %q", got)
	}
	p.Find("<textarea>").Fire("Change", ui.Event{Value: " "})
	p.press("Ask again…")
	p.Want("This cannot be asked.", "leaves no prompt")
	if p.Find("Ask").Props["disabled"] != true {
		t.Error("it can be asked")
	}
	p.press("Change what is sent…", "Edit message 4")
	p.Find("<textarea>").Fire("Change", ui.Event{Value: "Mend it."})
	p.Find("<textarea>").Press("Escape")
	p.press("Add back what compaction dropped", "Add back message 3 of call 1", "Ask again…", "Ask")
	p.Want("With message 4 edited · With 1 message added back", "With these changes: ran “sed” in 0 of 3")
	if first := p.dsh.Requests()[0]; !first.Holds("Mend it.") || first.Holds("Fix it.") {
		t.Errorf("%v", first)
	}
}

func TestWhyFindsTheLineBehindAToolCallOrSelectedWords(t *testing.T) {
	p := newAskPage(t)
	p.press("Why? Select words in the reply first")
	p.Want("At most 64 calls and about")
	p.press("Find the cause")
	p.Want("Why it ran “sed”", "The cause is line 2 of style in message 1.", "Prefer streams.",
		"Without line 2 of style in message 1: ran “sed” in 0 of")

	p.selected = "On\nit"
	p.press("Use the selected words")
	explainType(p.All("<input>")[1], "2")
	if p.Find("Find the cause").Props["disabled"] != true {
		t.Error("it can start at a price that is out of date")
	}
	p.page.Tick()
	p.press("Find the cause")
	p.Want("Why it said “On it”", "Stopped at the cap on calls.", "No cause was proved")
}

func TestLeavingARunningExperimentCancelsIt(t *testing.T) {
	for _, leave := range []string{"Cancel", "Close"} {
		p := newAskPage(t)
		p.press("What the model saw", "Ask again")
		p.page.Held = true
		p.press("Ask")
		p.Want("Call 1 of at most 3")
		p.press(leave)
		p.page.Release()
		if !slices.ContainsFunc(p.page.Fetched, func(route string) bool { return strings.HasPrefix(route, "cancel") }) {
			t.Errorf("%s: %v", leave, p.page.Fetched)
		}
	}
}
