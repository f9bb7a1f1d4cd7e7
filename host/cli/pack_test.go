package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (h *home) ids() (ids []string) {
	for _, session := range decode[api.Overview](h.run(0, "list --json")).Sessions {
		ids = append(ids, session.ID)
	}
	return slices.Sorted(slices.Values(ids))
}

func TestEveryCommandReadsAPackAndNoneMakesOne(t *testing.T) {
	h := newHome(t)
	h.chat("old", 2)
	s := h.chat("new", 3)
	requests := filepath.Join(s.Dir, dump.RequestsFile)
	stored := h.read(requests)
	commands := []string{
		"show new", "calls new", "request new", "diff new", "search answer", "verify", "findings", "spend --json",
		"export new --format md -o -", "export new --format payload -o -",
	}
	var before []string
	for _, command := range commands {
		before = append(before, h.run(0, command).out)
	}

	h.run(0, "pack --all").has("Packed 2 of 2 sessions")
	for i, command := range commands {
		if after := h.run(0, command).out; after != before[i] {
			t.Errorf("%s gave\n%s\nand gives\n%s", command, before[i], after)
		}
	}
	if _, err := os.Stat(requests); err == nil {
		t.Error("the plain file is still there")
	}
	h.run(0, "unpack new").has("Unpacked 1 of 1 sessions")
	h.run(0, "unpack --all").has("Unpacked 1 of 2 sessions")
	if h.read(requests) != stored {
		t.Error("unpacking gave other bytes")
	}
}

func TestPackRefusesWhatItShould(t *testing.T) {
	h := newHome(t)
	h.chat("s", 1)
	h.run(2, "pack").has("name the sessions, or say --all")
	h.run(2, "unpack s --all")
	h.run(3, "pack other")
	h.write("profiles/web/node_modules/dsh-llm-dump/package.json", "{}")
	h.run(4, "pack --all").has("dsh-llm-dump is installed")
}

func TestAnExportNeverReplacesAPack(t *testing.T) {
	h := newHome(t)
	h.chat("s", 1)
	h.run(0, "pack s")
	packs, _ := filepath.Glob(filepath.Join(h.root, "_packs", "*.pack"))
	h.run(4, "export s --force -o", packs[0]).has("part of a dump")
	h.run(0, "verify")
}

func TestDeleteGoesByNameOrAgeAndAsksFirst(t *testing.T) {
	h := newHome(t)
	for id, days := range map[string]int{"ancient": 400, "old": 100, "new": 1, "newer": 0} {
		s := h.chat(id, 1)
		at := time.Now().AddDate(0, 0, -days)
		for _, name := range []string{dump.ObjectsFile, dump.RequestsFile, dump.ResponsesFile} {
			h.check(os.Chtimes(filepath.Join(s.Dir, name), at, at))
		}
	}
	h.run(0, "pack ancient new")
	h.run(2, "delete").has("name the sessions, or give --older-than")
	h.run(2, "delete --older-than 3w --yes").has("number of days")
	h.run(2, "delete --older-than 90d").has("About old", "About ancient", "add --yes").lacks("About new")
	h.run(0, "delete new old --older-than 200 --yes").has("Deleted 0")
	h.run(0, "delete --older-than 90d --yes").has("Deleted 2")
	h.run(0, "delete new --yes --json").has(`"deleted":["new"]`)

	packs, _ := filepath.Glob(filepath.Join(h.root, "_packs", "*.pack"))
	if left := h.ids(); !slices.Equal(left, []string{"newer"}) || len(packs) > 0 {
		t.Errorf("%v and %v are left", left, packs)
	}
}
