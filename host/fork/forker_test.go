package fork_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/fork"
	"github.com/dsh-retake/dsh-retake/host/fork/forktest"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (r *rig) storePath() string { return filepath.Join(r.home, "dsh-retake", "forks.json") }

func (r *rig) failToSend() {
	r.t.Helper()
	r.Before["startTurn"] = func() error { return errors.New("the queue is shut") }
	if refusal := r.try(api.ForkRequest{Turn: 1}); worded.Code(refusal) != api.ForkUnsent {
		r.t.Fatalf("got %v", refusal)
	}
	clear(r.Before)
}

func TestAChildWithoutItsPromptIsUsedAgain(t *testing.T) {
	r := newRig(t)
	r.s.Permit("read-only", "ask")
	r.s.Turn("one")
	r.failToSend()
	r.failToSend()
	same(t, r.versions("s", 1), "")

	r.Forker = fork.New(r.Client, r.home) // a restarted host
	start := r.fork(api.ForkRequest{Turn: 1, Text: edited("other words")})
	// The user may have widened the waiting child's permission.
	same(t, []any{start.ID, start.Title, len(start.Settings)}, []any{"child-1", "v2 · other words", 3})
	same(t, r.versions("s", 1), "*s child-1")
	same(t, r.fork(api.ForkRequest{Turn: 1}).ID, "child-2")
}

func TestAWaitingChildIsLeftOnceUsedOrDeleted(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	r.failToSend()
	r.Sessions["child-1"].Turn("typed into it")
	r.failToSend()
	delete(r.Sessions, "child-2")
	same(t, r.fork(api.ForkRequest{Turn: 1}).ID, "child-3")
}

func TestAChildWithAnotherHistoryGetsNoPrompt(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	r.s.Turn("two")
	for _, operation := range []string{"forkSession", "startTurn"} {
		r.Before[operation] = func() error { return dsh.ErrWrongHistory }
		refusal := r.try(api.ForkRequest{Turn: 2})
		if worded.Code(refusal) != api.ForkWrongHistory || len(r.Starts) > 0 {
			t.Fatalf("%s: got %v", operation, refusal)
		}
		clear(r.Before)
	}
	same(t, r.versions("s", 2), "")

	// Nor is it used again.
	r.Sessions["child-1"].Add("user/message", forktest.Message("m", "user", "from another plugin"))
	same(t, r.fork(api.ForkRequest{Turn: 2}).ID, "child-2")
}

func TestADSHThatLacksAMethodIsNotAskedToFork(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	r.Lacks = []string{"agents.create"}
	r.refuses(api.ForkRequest{Turn: 1}, api.ForkUnsupported, "agents.create")
}

func TestAForkOutlastsItsRequest(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	ctx, cancel := context.WithCancel(t.Context())
	r.Before["forkSession"] = func() error { cancel(); return nil }
	if _, err := r.Fork(ctx, &api.ForkRequest{ID: "s", Turn: 1}); err != nil {
		t.Fatal(err)
	}
	same(t, r.versions("s", 1), "*s child-1")
}

func TestEqualRequestsUnderWayShareAChild(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.s.Turn("one")
		gate, results := make(chan struct{}), make(chan error)
		r.Before["forkSession"] = func() error { <-gate; return nil }
		for range 2 {
			go func() { results <- r.try(api.ForkRequest{Turn: 1}) }()
		}
		synctest.Wait()
		close(gate)
		if err := errors.Join(<-results, <-results); err != nil || len(r.Starts) != 1 {
			t.Fatalf("%d turns started: %v", len(r.Starts), err)
		}
	})
}

func TestARepeatedAttemptGetsItsChildAgain(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	child := func(request api.ForkRequest) string {
		t.Helper()
		request.ID, request.Turn = "s", 1
		forked, err := fork.New(r.Client, r.home).Fork(t.Context(), &request) // each time a restarted host
		if err != nil {
			t.Fatal(err)
		}
		return forked.Child
	}
	same(t, child(api.ForkRequest{Attempt: "a", Cautious: true}), "child-1")
	same(t, child(api.ForkRequest{Attempt: "a"}), "child-1")
	same(t, len(r.Starts), 1)

	same(t, child(api.ForkRequest{Attempt: "b"}), "child-2")
	same(t, child(api.ForkRequest{Attempt: "a", Text: edited("other words")}), "child-3")
	same(t, []string{child(api.ForkRequest{}), child(api.ForkRequest{})}, []string{"child-4", "child-5"})

	delete(r.Sessions, "child-1")
	same(t, []string{child(api.ForkRequest{Attempt: "a"}), child(api.ForkRequest{Attempt: "a"})}, []string{"child-6", "child-6"})
}

func TestARepeatSendsThePromptOnlyIfDSHDidNotTakeIt(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	request := api.ForkRequest{Turn: 1, Attempt: "a"}
	r.Before["startTurn"] = func() error { return errors.New("the queue is shut") }
	same(t, r.try(request) != nil, true)

	clear(r.Before)
	r.Unanswered = "startTurn"
	same(t, []any{r.try(request) != nil, len(r.Starts), r.versions("s", 1)}, []any{true, 1, ""})

	r.Unanswered, r.Forker = "", fork.New(r.Client, r.home) // a restarted host
	same(t, []any{r.try(request), len(r.Cuts), len(r.Starts), r.versions("s", 1)}, []any{nil, 1, 1, "*s child-1"})
}

func TestTwoHostsLoseNoFork(t *testing.T) {
	// On the fake clock a slow disk cannot use up the wait for the lock.
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.s.Turn("one")
		var all sync.WaitGroup
		for range 6 {
			all.Go(func() {
				if _, err := fork.New(r.Client, r.home).Fork(t.Context(), &api.ForkRequest{ID: "s", Turn: 1}); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		same(t, r.versions("s", 1), "*s child-1 child-2 child-3 child-4 child-5 child-6")
		same(t, r.Last().Title, "v7 · one")
		if info, err := os.Stat(r.storePath()); err != nil || info.Mode().Perm() != 0o600 {
			t.Fatal(info, err)
		}
	})
}

func TestALineageThatCannotBeReadIsNotOverwritten(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	r.fork(api.ForkRequest{Turn: 1})
	const torn = `{"forks": [`
	if err := os.WriteFile(r.storePath(), []byte(torn), 0o600); err != nil {
		t.Fatal(err)
	}
	err := r.try(api.ForkRequest{Turn: 1})
	if kept, _ := os.ReadFile(r.storePath()); err == nil || !strings.Contains(err.Error(), r.storePath()) || string(kept) != torn || len(r.Cuts) != 1 {
		t.Fatalf("%v, %d forks, file %q", err, len(r.Cuts), kept)
	}
}

func TestAChildThatCannotBeRecordedIsStillReported(t *testing.T) {
	r := newRig(t)
	r.s.Turn("one")
	r.Before["startTurn"] = func() error { return errors.Join(os.Remove(r.storePath()), os.Mkdir(r.storePath(), 0o700)) }
	forked, err := r.Fork(t.Context(), &api.ForkRequest{ID: "s", Turn: 1})
	if err != nil || forked.Child != "child-1" || !forked.Warning.Exists() {
		t.Fatal(forked, err)
	}
}

func TestOnlyNewEventsOfALoadedSessionAreRead(t *testing.T) {
	for _, cold := range []bool{false, true} {
		r := newRig(t)
		r.s.Cold = cold
		r.s.Turn("one")
		first := len(r.s.Events)
		r.fork(api.ForkRequest{Turn: 1})
		r.s.Turn("two")
		same(t, r.fork(api.ForkRequest{Turn: 2}).Prompt["content"], content("two"))
		same(t, r.Sent-len(r.s.Events), map[bool]int{true: first}[cold])
	}
}
