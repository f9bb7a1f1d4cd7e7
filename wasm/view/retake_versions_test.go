package view_test

import (
	"net/http"
	"testing"
	"time"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/fork/forktest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
)

// retryElsewhere retries the first turn as another page would.
func (c *retakeChat) retryElsewhere() {
	c.t.Helper()
	servertest.Call[api.Forked](c.host, http.StatusOK, "fork", `{"id":"s","turn":1}`)
}

func TestThePagerFollowsVersionsThatComeAndGo(t *testing.T) {
	c := newRetakeChat(t)
	seq, _ := c.s.Turn("one")
	later, _ := c.s.Turn("two")
	watcher, row := c.row("prompt", "s", later), c.row("prompt", "s", seq)
	watcher.Unmount()

	c.retryElsewhere()
	c.retryElsewhere()
	c.Happen("awaitSessions")
	row.Want("v1 · 1/3")

	delete(c.dsh.Sessions, "child-1")
	c.Happen("awaitSessions")
	row.Want("v1 · 1/2")
	row.Find("Next version").Click()
	c.want(c.opened, []string{"child-2"})
}

func TestPagingToATurnThatDSHHasNotLoadedLoadsIt(t *testing.T) {
	c := newRetakeChat(t)
	first, _ := c.s.Turn("one")
	last, _ := c.s.Turn("two")
	c.retryElsewhere()
	child := c.row("prompt", "child-1", len(c.dsh.Sessions["child-1"].Events)-3)
	child.Find("Previous version").Click()
	child.Unmount()

	c.row("prompt", "s", last)
	c.want(c.loaded, []string{`{"id":"s","seq":2}`})
	pager := c.row("prompt", "s", first)
	c.want(c.Focused, pager.Find("Next version").Props["id"])
}

func TestTheEditorShowsAMentionAsDSHDoes(t *testing.T) {
	c := newRetakeChat(t)
	row := c.row("prompt", "s", c.s.Begin("see @[Cart](dsh-session:AA)"))
	row.Find("Edit message").Click()
	c.want(row.Find("<textarea>").Props["defaultValue"], "see @Cart")
}

// failedTurn stages a turn whose second step failed, and opens that call by the eye on its error.
func (c *retakeChat) failedTurn() *looptest.View {
	history := []string{dt.WithID(dt.User("one"), "s-prompt-1")}
	dump := c.host.Session("s")
	dump.Clock = time.UnixMilli(int64(1000 * c.s.Begin("one")))
	dump.Add(dt.Billed(history, 0, 100).Saying("tool-calls"))
	c.s.CallTool("read")
	c.s.Step()
	dump.Clock = time.UnixMilli(int64(1000 * len(c.s.Events)))
	dump.Add(dt.Failed(append(history, dt.Assistant("reading"), dt.Result("c", "text"))))

	row := c.row("error", "s", c.s.Add("turn/end", forktest.Object{}))
	row.Find("What the model saw").Click()
	row.Want("Call 2 · turn 1")
	return row
}

func TestARedoStartsFromTheCallOnShowAndKeepsItsDraft(t *testing.T) {
	c := newRetakeChat(t)
	row := c.failedTurn()
	row.Find("Redo from this step").Click()
	row.Want("Redo from step 2")
	c.want(row.Find("Fork and send").Props["disabled"], true)
	retakeType(row, "<textarea>", "try another way")
	row.Find("<textarea>").Press("Escape")
	row.Find("Redo from this step").Click()
	row.Find("Fork and send").Click()
	c.want([]any{c.opened, c.dsh.Cuts[0].InsideTurn}, []any{[]string{"child-1"}, true})
	c.want(c.dsh.Last().Prompt["content"], forktest.Message("", "", "try another way")["content"])
}

func TestARedoThatDSHCannotDoSaysSo(t *testing.T) {
	c := newRetakeChat(t)
	row := c.failedTurn()
	c.dsh.Lacks = []string{"agents.create"}
	row.Find("Redo from this step").Click()
	row.Want("This version of DSH cannot fork", "agents.create")
	c.want(len(row.All("<textarea>")), 0)
}

func TestCompareFollowsAVersionThatIsRunning(t *testing.T) {
	c := newRetakeChat(t)
	row := c.failedTurn()
	c.want(len(row.All("Compare versions")), 0)
	c.retryElsewhere()
	c.Tick()
	row.Find("Compare versions").Click()
	row.Want("v2 was not captured")

	prompt := dt.WithID(dt.User("one"), c.dsh.Last().Prompt["id"].(string))
	c.host.Session("child-1").Add(dt.Billed([]string{prompt}, 0, 100).Saying("stop", dt.Text("this time it worked")))
	c.Tick()
	row.Want("this time it worked")
}
