package fork_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/fork"
	"github.com/dsh-retake/dsh-retake/host/fork/forktest"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

// rig is a Forker on a DSH with one session, "s".
type rig struct {
	*forktest.DSH
	*fork.Forker
	s    *forktest.Session
	home string
	t    *testing.T
}

func newRig(t *testing.T) *rig {
	dsh, home := forktest.New(t), t.TempDir()
	return &rig{dsh, fork.New(dsh.Client, home), dsh.Session("s"), home, t}
}

func (r *rig) try(request api.ForkRequest) error {
	if request.ID == "" {
		request.ID = "s"
	}
	_, err := r.Fork(r.t.Context(), &request)
	return err
}

func (r *rig) fork(request api.ForkRequest) forktest.Start {
	r.t.Helper()
	if err := r.try(request); err != nil {
		r.t.Fatal(err)
	}
	return r.Last()
}

// refuses wants an error with that code and piece of text, and no new session.
func (r *rig) refuses(request api.ForkRequest, code, piece string) {
	r.t.Helper()
	forks := len(r.Cuts)
	err := r.try(request)
	if worded.Code(err) != code || !strings.Contains(err.Error(), piece) || len(r.Cuts) != forks {
		r.t.Fatalf("got %#v and %d forks, want %s with %q and none", err, len(r.Cuts)-forks, code, piece)
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if forktest.JSON(got) != forktest.JSON(want) {
		t.Fatalf("got  %s\nwant %s", forktest.JSON(got), forktest.JSON(want))
	}
}

func content(blocks ...any) any { return forktest.Message("", "", blocks...)["content"] }

func edited(text string) *jsonstr.String { return new(jsonstr.String(text)) }

func TestTheCutLiesJustBeforeTheTurn(t *testing.T) {
	r := newRig(t)
	r.s.Add("agent-preset/selected", forktest.Object{"agentPreset": "minimal"})
	r.s.Turn("one")   // 1 to 7
	r.s.Begin("two")  // 8 to 12, stopped on DSH 0.1 before its reply began
	r.s.Turn("three") // from 13
	for turn := 1; turn <= 3; turn++ {
		r.fork(api.ForkRequest{Turn: turn})
	}
	same(t, []int{r.Cuts[0].Before, r.Cuts[1].Before, r.Cuts[2].Before}, []int{2, 9, 14})
	same(t, r.Cuts[1], dsh.Cut{
		Before: 9, Withheld: []dsh.Insertion{{Seq: 8, ID: "s-prompt-8"}}, Preset: "minimal",
		History: dsh.HistoryOf([]string{"s-prompt-1", "s-reply-6"}),
	})
	r.refuses(api.ForkRequest{Turn: 4}, api.ForkNotFound, "no turn 4: the session has 3")
	r.refuses(api.ForkRequest{ID: "none", Turn: 1}, api.ForkNotFound, `no session "none"`)
}

// Whatever was queued, withdrawn, injected or left over from a parent, a retry sends what the turn began with.
func TestARetrySendsWhatTheTurnTookFromTheInbox(t *testing.T) {
	proptest.Check(t, func(rt *rapid.T) {
		r := newRig(t)
		var openings [][]forktest.Object
		queued := 0
		for i, action := range rapid.SliceOfN(rapid.IntRange(0, 5), 1, 20).Draw(rt, "actions") {
			message := forktest.Message(fmt.Sprint("m", i), rapid.SampledFrom([]string{"user", "goal"}).Draw(rt, "source"), fmt.Sprint("text ", i))
			switch {
			case action == 0:
				r.s.Queue(forktest.NextStep, message)
			case action == 1 && queued > 0:
				queued--
				r.s.Discard(forktest.NextTurn, rapid.IntRange(0, queued).Draw(rt, "at"))
			case action == 2:
				r.s.ForgetInbox()
				queued = 0
			case action > 3 && queued > 0:
				queued--
				openings = append(openings, r.s.Claim())
				r.s.Step(openings[len(openings)-1]...)
				r.s.End()
				if _, err := r.Turns(t.Context(), "s", 0); err != nil { // so that the log is folded in pieces
					rt.Fatal(err)
				}
			default:
				queued++
				r.s.Queue(forktest.NextTurn, message)
			}
		}
		for i, opening := range openings {
			last := len(opening) - 1
			if opening[last]["source"].(forktest.Object)["kind"] != "user" {
				r.refuses(api.ForkRequest{Turn: i + 1}, api.ForkInjected, "opened by goal")
				continue
			}
			start := r.fork(api.ForkRequest{Turn: i + 1})
			same(t, start.Prompt["content"], opening[last]["content"])
			same(t, start.Context, opening[:last])
			r.inheritsOnlyWhatWasSent()
		}
	})
}

// inheritsOnlyWhatWasSent wants the last cut to withhold all of the inbox but what had reached the history.
func (r *rig) inheritsOnlyWhatWasSent() {
	r.t.Helper()
	cut := r.Cuts[len(r.Cuts)-1]
	kept, sent := map[any]bool{}, map[any]bool{}
	for _, event := range r.s.Events[:cut.Before] {
		data := event.Data.(forktest.Object)
		if event.Type == "user/message" {
			sent[data["id"]] = true
		}
		inserted, _ := data["inserted"].([]forktest.Object)
		for _, message := range inserted {
			if !slices.Contains(cut.Withheld, dsh.Insertion{Seq: event.Seq, ID: message["id"].(string)}) {
				kept[message["id"]] = true
			}
		}
	}
	if !maps.Equal(kept, sent) {
		r.t.Fatalf("the child keeps %v, and the model was sent %v", kept, sent)
	}
}

func TestTurnsThatBeginUnusually(t *testing.T) {
	r := newRig(t)
	r.s.Queue(forktest.NextStep, forktest.Message("a", "user", "steering that woke the agent"))
	r.s.Queue(forktest.NextStep, forktest.Message("b", "notice", "a job ended"))
	r.s.Step(r.s.Claim()...)
	r.s.End()
	r.s.Claim()
	r.s.Step(forktest.Message("c", "user", "restored, with no inbox events"), forktest.Message("d", "time-context", "noon"))
	r.s.End()
	r.s.Queue(forktest.NextTurn, forktest.Message("e", "user", "failed before it was logged"))
	r.s.Claim()
	r.s.End()
	r.s.Claim()
	r.s.End()

	for i, want := range []string{"steering that woke the agent", "restored, with no inbox events", "failed before it was logged"} {
		same(t, r.fork(api.ForkRequest{Turn: i + 1}).Prompt["content"], content(want))
	}
	r.refuses(api.ForkRequest{Turn: 4}, api.ForkNoPrompt, "turn 4")

	helper := r.Session("helper")
	helper.Subagent = true
	helper.Turn("a task")
	r.refuses(api.ForkRequest{ID: "helper", Turn: 1}, api.ForkSubagent, "another agent")
}

func TestEditingTextAndAttachments(t *testing.T) {
	r := newRig(t)
	a, b, file := forktest.Attachment("image", "a"), forktest.Attachment("image", "b"), forktest.Attachment("file", "c")
	r.s.Turn(a, "old ", b, "text", file)
	r.s.Turn(a)
	for _, test := range []struct {
		request api.ForkRequest
		want    any
	}{
		{api.ForkRequest{Turn: 1, Text: edited("old text")}, content(a, "old ", b, "text", file)},
		{api.ForkRequest{Turn: 1, Text: edited(" <新>\n"), Remove: []int{1}}, content(a, " <新>\n", file)},
		{api.ForkRequest{Turn: 1, Text: edited(" "), Remove: []int{2, 0}}, content(b)},
		{api.ForkRequest{Turn: 2}, content(a)},
		{api.ForkRequest{Turn: 2, Text: edited("now with words")}, content(a, "now with words")},
	} {
		same(t, r.fork(test.request).Prompt["content"], test.want)
	}
	r.refuses(api.ForkRequest{Turn: 1, Text: edited("\uFEFF\u3000\r\n"), Remove: []int{0, 1, 2}}, api.ForkEmpty, "empty")
	r.refuses(api.ForkRequest{Turn: 2, Remove: []int{1}}, api.CodeBadRequest, "attachment 1")
}

func TestTheChildNeverGainsPermission(t *testing.T) {
	const read, write, full = "read-only", "workspace-write", "danger-full-access"
	for _, test := range []struct {
		then, now [2]string
		inherits  bool
	}{
		{[2]string{write, "ask"}, [2]string{write, "ask"}, true},
		{[2]string{read, "ask"}, [2]string{write, "ask"}, true},
		{[2]string{write, "ask"}, [2]string{full, "never"}, true},
		{[2]string{full, "never"}, [2]string{read, "ask"}, false},
		{[2]string{full, "never"}, [2]string{full, "ask"}, false},
		{[2]string{read, "ask"}, [2]string{write, "never"}, false},
		{[2]string{"unheard-of", "ask"}, [2]string{write, "ask"}, false},
	} {
		r := newRig(t)
		r.s.Permit(test.then[0], test.then[1])
		r.s.Turn("one")
		r.s.Permit(test.now[0], test.now[1])
		want := slices.Clone(r.s.Events[len(r.s.Events)-3:])
		for i := range want {
			want[i] = forktest.Event{Type: want[i].Type, Data: want[i].Data}
		}
		if test.inherits {
			want = want[:0]
		}
		same(t, r.fork(api.ForkRequest{Turn: 1}).Settings, want)
	}
}

func TestChoosingTheModel(t *testing.T) {
	r := newRig(t)
	r.s.Turn("failed before any request")
	r.s.Begin("two", forktest.Attachment("image", "a"))
	r.s.Use("flash", "")
	r.s.Step()
	r.s.Use("pro", "max") // switched halfway
	r.s.End()
	r.s.Turn("three")
	r.s.Use("withdrawn", "max")
	r.s.Turn("four")

	for _, test := range []struct {
		turn   int
		wanted api.ForkModel
		want   string // model, effort selected, effort that results, picked
	}{
		{1, api.ForkModel{}, "flash  high false"},
		{2, api.ForkModel{}, "flash  high false"},
		{2, api.ForkModel{Effort: "high"}, "flash high high true"},
		{3, api.ForkModel{}, "pro max max false"},
		{3, api.ForkModel{Model: "plain"}, "plain   false"},
		{4, api.ForkModel{Model: "flash"}, "flash max max false"},
	} {
		start := r.fork(api.ForkRequest{Turn: test.turn, ForkModel: test.wanted})
		same(t, fmt.Sprintf("%s %s %s %t", start.Selection.Model, start.Selection.ReasoningEffort, start.Retake.Effort, start.Retake.Picked), test.want)
	}
	r.refuses(api.ForkRequest{Turn: 4}, api.ForkBadModel, "withdrawn is not available")
	r.refuses(api.ForkRequest{Turn: 3, ForkModel: api.ForkModel{Model: "other"}}, api.ForkBadModel, `no model "other"`)
	r.refuses(api.ForkRequest{Turn: 3, ForkModel: api.ForkModel{Effort: "off"}}, api.ForkBadModel, "it has: high, max")
	r.refuses(api.ForkRequest{Turn: 2, ForkModel: api.ForkModel{Model: "pro"}}, api.ForkNoImages, "pro")
}

func TestACautiousForkStopsForToolsSteeringAndARunningTurn(t *testing.T) {
	r := newRig(t)
	r.s.Turn("before the tool")
	r.s.Begin("with a tool")
	r.s.Add("tool/call", forktest.Object{"name": "bash"})
	r.s.End()
	r.s.Begin("steered")
	r.s.Queue(forktest.NextStep, forktest.Message("m", "user", "faster"))
	r.s.Step()
	r.s.End()
	r.s.Begin("only thinking")
	r.s.Add("tool/call", forktest.Object{"name": "think"})
	r.s.End()

	for i, piece := range []string{"not rolled back", "not rolled back", "not sent again"} {
		r.refuses(api.ForkRequest{Turn: i + 1, Cautious: true}, api.ForkUnconfirmed, piece)
	}
	r.fork(api.ForkRequest{Turn: 4, Cautious: true})
	start := r.fork(api.ForkRequest{Turn: 3})
	same(t, []any{start.Prompt["content"], start.Context}, []any{content("steered"), []any{}})

	r.s.Begin("before its first tool")
	r.s.Running = true
	r.refuses(api.ForkRequest{Turn: 5, Cautious: true}, api.ForkUnconfirmed, "still running")
}

func TestANarrowedChildIsNotToldOfItsParentsApprovalPolicy(t *testing.T) {
	r := newRig(t)
	r.s.Permit("danger-full-access", "never")
	r.s.Queue(forktest.NextStep, forktest.Message("notice", "user-approval", "The approval policy changed"))
	r.s.Turn("one")
	same(t, len(r.fork(api.ForkRequest{Turn: 1}).Context), 1)
	r.s.Permit("read-only", "ask")
	same(t, len(r.fork(api.ForkRequest{Turn: 1}).Context), 0)
}
