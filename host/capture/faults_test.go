package capture_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/capture"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/settings"
)

func TestAHeldLockDelaysOnlyWhatNeedsIt(t *testing.T) {
	home := t.TempDir()
	hold := func(path ...string) (unlock func()) {
		unlock, err := appendlog.Lock(filepath.Join(home, filepath.Join(path...)))
		if err != nil {
			t.Fatal(err)
		}
		return unlock
	}
	unlockSession, unlockAudit := hold("llm-dumps", "s", ".lock"), hold("dsh-retake", "audit", "audit.lock")
	input := begin("held", 0, dt.User("a")) + end("held") + record(`"type":"audit","request":1`, "{}") +
		strings.Replace(begin("free", 0), `"session":"s"`, `"session":"other"`, 1) + end("free") +
		record(`"type":"effort","request":2,"session":"s"`) + record(`"type":"inspector","request":3`, "null")

	fromHost, toNode := io.Pipe()
	l := link.New(toNode)
	capture.Attach(l, library.New(settings.New(home)))
	inspector.New(home, l)
	served := make(chan error)
	go func() { served <- l.Serve(strings.NewReader(input), 1<<16) }()
	replies := json.NewDecoder(fromHost)
	expect := func(wanted map[string]bool) {
		for range len(wanted) {
			var reply struct {
				ID, Error string
				Request   int
			}
			err := replies.Decode(&reply)
			if err != nil || reply.Error != "" || !wanted[fmt.Sprint(reply.ID, reply.Request)] {
				t.Fatalf("got %+v (%v), want one of %v", reply, err, wanted)
			}
		}
	}
	expect(map[string]bool{"free0": true, "2": true, "3": true})
	unlockSession()
	unlockAudit()
	expect(map[string]bool{"held0": true, "1": true})
	if err := <-served; err != nil || counts(stored(t, home, "llm-dumps")) != "[1]" {
		t.Errorf("got %v", err)
	}
}

// withDrive gives a home whose output folder is yet to be made, and what unmounts and mounts that folder.
func withDrive(t *testing.T) (home, root string, unmount, mount func()) {
	t.Helper()
	home, root = t.TempDir(), filepath.Join(t.TempDir(), "dumps")
	write(t, filepath.Join(home, "llm-dumps", "config.json"), `{"outputDir":`+dt.Quote(root)+"}")
	rename := func(from, to string) {
		if err := os.Rename(from, to); err != nil {
			t.Error(err)
		}
	}
	return home, root, func() { rename(root, root+".away") }, func() { rename(root+".away", root) }
}

func TestACallWaitsForAnOutputFolderThatIsAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		home, root, unmount, mount := withDrive(t)
		awayForASecond := func() {
			unmount()
			time.AfterFunc(time.Second, mount)
		}
		acks := run(t, home, begin("1", 0), end("1"), awayForASecond, begin("2", 0, dt.User("a")), end("2"))
		if got := counts(stored(t, root)); got != "[0 1]" || strings.Join(acks, "") != "" {
			t.Errorf("stored %s, acks %q", got, acks)
		}
	})
}

func TestAnOutputFolderThatStaysAwayIsNotMadeAnewEvenByTheNextHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		home, root, unmount, mount := withDrive(t)
		run(t, home, begin("1", 0), end("1"))
		unmount()
		acks := run(t, home, begin("2", 0, dt.User("a")), end("2"), mount, begin("3", 1, dt.User("b")), end("3"))
		if got := counts(stored(t, root)); got != "[0 2]" || !strings.Contains(acks[0], root+" is gone") {
			t.Errorf("stored %s, acks %q", got, acks)
		}
	})
}

func TestADumpThatIsDeletedWhileItsReplyStreamsStaysGone(t *testing.T) {
	home := t.TempDir()
	lib := library.New(settings.New(home))
	at := func(call string, at time.Time) string {
		return strings.Replace(call, "1767225600000", fmt.Sprint(at.UnixMilli()), 1)
	}
	deleteDump := func() {
		if err := lib.Delete("s", time.Time{}); err != nil {
			t.Error(err)
		}
	}
	checkGone := func() {
		if _, err := os.Stat(filepath.Join(home, "llm-dumps", "s")); err == nil {
			t.Error("the dump is back")
		}
	}
	before, after := time.Now().Add(-time.Minute), time.Now().Add(time.Minute)
	acks := run(t, home, at(begin("1", 0, dt.User("a")), before), deleteDump, end("1"), checkGone,
		at(begin("late", 1), before), end("late"), checkGone,
		at(begin("2", 1, dt.User("b")), after), end("2"))
	if got := counts(stored(t, home, "llm-dumps")); got != "[2]" || strings.Join(acks, "") != "" {
		t.Errorf("stored %s, acks %q", got, acks)
	}
}
