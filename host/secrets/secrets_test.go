package secrets_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// hex looks like a hash, so it is masked only where something tells that it is a secret.
var hex = masktest.New(1).Random(masktest.Hex, 32)

type home struct {
	t       *testing.T
	root    string
	library *library.Library
	finder  *secrets.Finder
}

func newHome(t *testing.T) *home {
	s := settings.New(t.TempDir())
	lib := library.New(s)
	return &home{t, s.DefaultRoot(), lib, secrets.New(lib)}
}

// add writes a session of one call. With a parent it is that one's subagent.
func (h *home) add(id, parent string, messages ...string) *dumptest.Session {
	s := dumptest.NewSession(h.t, filepath.Join(h.root, id))
	s.Add(dumptest.Call{Messages: messages})
	if err := dump.NewIndex(s.Dir).SaveMeta(api.Meta{Parent: parent, Subagent: parent != ""}); err != nil {
		h.t.Fatal(err)
	}
	return s
}

func (h *home) open(id string) *session.Session {
	s, err := h.library.Open(id)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(s.Close)
	return s
}

// masks reports whether an export of a session would mask a value that stands bare.
func (h *home) masks(id, value string) bool {
	m, err := h.finder.For(h.t.Context(), h.open(id), mask.Options{}, nil)
	if err != nil {
		h.t.Fatal(err)
	}
	return !strings.Contains(m.Mask("saw "+value).String(), value)
}

func ran(id, command, output string) []string {
	call := dumptest.ToolCall(id, "bash", `{"command":`+dumptest.Quote(command)+"}")
	return []string{dumptest.Message("assistant", "model", call), dumptest.Result(id, output)}
}

func TestASecretIsKnownToTheWholeFamilyAndToNoOther(t *testing.T) {
	h := newHome(t)
	h.add("parent", "", dumptest.User("go"))
	h.add("reader", "parent", ran("c1", "cat .env", "MAPS="+hex)...)
	h.add("sibling", "parent", dumptest.User("go"))
	h.add("stranger", "", dumptest.User("go"))
	for id, want := range map[string]bool{"parent": true, "reader": true, "sibling": true, "stranger": false} {
		if h.masks(id, hex) != want {
			t.Errorf("in %s, masked is not %v", id, want)
		}
	}
}

func TestAParentThatIsSavedLaterCounts(t *testing.T) {
	h := newHome(t)
	h.add("parent", "", dumptest.User("go"))
	reader := h.add("reader", "", ran("c1", "cat .env", "MAPS="+hex)...)
	for _, meta := range []api.Meta{{Title: "read"}, {Parent: "parent"}} {
		if err := dump.NewIndex(reader.Dir).SaveMeta(meta); err != nil {
			t.Fatal(err)
		}
		if got := h.masks("parent", hex); got != (meta.Parent != "") {
			t.Errorf("with %+v, masked: %v", meta, got)
		}
	}
}

func TestWithTheParentsDumpGone(t *testing.T) {
	h, quoted := newHome(t), "Kx9mQ2"+"vL7pRw"
	parent := h.add("parent", "", dumptest.Tool("DB_PASSWORD="+quoted))
	h.add("child", "parent", dumptest.Checkpoint("saw "+quoted))
	h.add("sibling", "parent", dumptest.Tool("API_KEY="+hex))
	if err := os.RemoveAll(parent.Dir); err != nil {
		t.Fatal(err)
	}
	if !h.masks("child", quoted) || !h.masks("child", hex) {
		t.Error("a secret is left")
	}
}

func TestAWeakPasswordInASummaryIsMaskedOnceTheParentIsGone(t *testing.T) {
	for _, parentSaid := range []string{"the password is hunter2", "go"} {
		h := newHome(t)
		parent := h.add("parent", "", dumptest.User(parentSaid))
		h.add("child", "parent", dumptest.Checkpoint("got in with hunter2"), dumptest.User("run python3"))
		if got := h.masks("child", "hunter2"); got != (parentSaid != "go") {
			t.Errorf("after %q, masked: %v", parentSaid, got)
		}
		if err := os.RemoveAll(parent.Dir); err != nil {
			t.Fatal(err)
		}
		h.finder = secrets.New(h.library) // as after a restart
		if !h.masks("child", "hunter2") || h.masks("child", "python3") {
			t.Error("want the summary's word masked, and not the prompt's")
		}
	}
}

func TestAResultIsJudgedByItsOwnCall(t *testing.T) {
	h, commit := newHome(t), masktest.New(2).Random(masktest.Hex, 40)
	messages := ran("same", "openssl rand -hex 16", hex)
	s := h.add("s", "", messages[0])
	if h.masks("s", hex) {
		t.Error("masked before it was printed")
	}
	s.Add(dumptest.Call{Messages: append(messages, ran("same", "git rev-parse HEAD", commit)...)})
	if !h.masks("s", hex) || h.masks("s", commit) {
		t.Error("want the generator's output masked, and not the commit")
	}
}

func TestTheHostsEnvironmentIsKnown(t *testing.T) {
	t.Setenv("MAPS_API_KEY", hex)
	h := newHome(t)
	h.add("s", "", dumptest.User("go"))
	if !h.masks("s", hex) {
		t.Error("it is left")
	}
}

func TestACancelledSearchIsMadeAgainAndAFinishedOneIsNot(t *testing.T) {
	h := newHome(t)
	h.add("s", "", dumptest.Tool("API_KEY="+hex))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := h.finder.For(ctx, h.open("s"), mask.Options{}, nil); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if !h.masks("s", hex) {
		t.Error("it is left")
	}
	var work atomic.Int64
	_, err := h.finder.For(t.Context(), h.open("s"), mask.Options{}, func(_, total int64) { work.Add(total) })
	if err != nil || work.Load() != 0 {
		t.Errorf("%d bytes were read again: %v", work.Load(), err)
	}
}
