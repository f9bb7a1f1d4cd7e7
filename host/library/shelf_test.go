package library

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// countingStore counts the scans of all dumps, and the sessions that are read anew.
type countingStore struct {
	dump.Store
	scans, indexes atomic.Int64
}

func (s *countingStore) List() ([]dump.Summary, error) {
	s.scans.Add(1)
	return s.Store.List()
}

func (s *countingStore) Metas() (map[string]api.Meta, error) {
	s.scans.Add(1)
	return s.Store.Metas()
}

func (s *countingStore) Index(id string) (*dump.Index, error) {
	s.indexes.Add(1)
	return s.Store.Index(id)
}

type fixture struct {
	*Library
	t       *testing.T
	counted *countingStore
}

func newFixture(t *testing.T) *fixture {
	l := New(settings.New(t.TempDir()))
	counted := &countingStore{Store: l.Store()}
	l.current.store = counted
	return &fixture{l, t, counted}
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// add writes a dump of one call, as another process would.
func (f *fixture) add(id, parent string) *dt.Session {
	s := dt.NewSession(f.t, filepath.Join(f.current.root, id))
	s.Add(dt.Billed([]string{dt.User(id)}, 0, 10))
	f.must(dump.NewIndex(s.Dir).SaveMeta(api.Meta{Title: id, Parent: parent, Subagent: parent != ""}))
	return s
}

// settle dates the dump root as if nothing had come or gone for an hour.
func (f *fixture) settle() {
	longAgo := time.Now().Add(-time.Hour)
	f.must(os.Chtimes(f.current.root, longAgo, longAgo))
}

func (f *fixture) wantScans(want int64) {
	f.t.Helper()
	got := f.counted.scans.Swap(0)
	if got != want {
		f.t.Errorf("%d scans, want %d", got, want)
	}
}

func (f *fixture) wantTrueTotal() {
	f.t.Helper()
	totals, err := f.Totals()
	f.must(err)
	overview, err := New(f.Settings).Overview()
	f.must(err)
	if totals.Total != overview.Total {
		f.t.Errorf("the total is %d, want %d", totals.Total, overview.Total)
	}
}

func (f *fixture) wantFamily(id string, sessions, calls int) {
	f.t.Helper()
	family, err := f.FamilyTotals(f.t.Context(), id)
	f.must(err)
	if len(family.Sessions) != sessions || family.Totals.Calls != calls {
		f.t.Errorf("%d sessions and %d calls, want %d and %d", len(family.Sessions), family.Totals.Calls, sessions, calls)
	}
}

func TestTotalsFollowCaptureWithoutAScan(t *testing.T) {
	f := newFixture(t)
	var sessions []*dt.Session
	for i := range mostFollowed + 2 {
		sessions = append(sessions, f.add(strconv.Itoa(i), ""))
	}
	f.settle()
	f.wantTrueTotal()
	f.wantScans(1)

	capture := func(s *dt.Session) {
		_, err := f.Index(filepath.Base(s.Dir))
		f.must(err)
		s.Chat(1)
	}
	capture(sessions[0])
	f.wantTrueTotal()
	theirs := f.current.sizes.latest[0]
	sessions[slices.IndexFunc(sessions, func(s *dt.Session) bool { return filepath.Base(s.Dir) == theirs })].Chat(1)
	f.wantTrueTotal()
	f.wantScans(0)

	for _, s := range sessions { // more than are followed
		capture(s)
	}
	f.wantTrueTotal()
	f.add("new", "")
	f.wantTrueTotal()
	f.must(f.Delete("0", time.Time{}))
	f.wantTrueTotal()
}

func TestTotalsCountPacks(t *testing.T) {
	f := newFixture(t)
	s := f.add("s", "")
	s.Chat(20)
	f.settle()
	f.wantTrueTotal()
	_, err := f.Store().Pack(t.Context(), []string{"s"}, time.Time{}, func(int64, int64) {})
	f.must(err)
	f.settle()
	f.SizesChanged()
	f.wantTrueTotal()
	f.wantScans(2)
	f.wantTrueTotal()
	f.wantScans(0)
	s.Chat(1)
	f.settle()
	f.wantTrueTotal()
}

func TestAFamilyIsReadOnceAndFollowsChanges(t *testing.T) {
	f := newFixture(t)
	f.add("parent", "")
	child := f.add("child", "parent")
	f.add("grandchild", "child")
	f.add("stranger", "")
	f.settle()
	f.wantFamily("grandchild", 3, 3)
	f.wantScans(1)
	f.counted.indexes.Store(0)
	f.wantFamily("parent", 3, 3)
	if f.counted.indexes.Load() > 0 {
		t.Error("a relative that has not changed was read again")
	}
	child.Chat(2)
	f.wantFamily("parent", 3, 5)
	f.wantScans(0)

	adopted, err := f.Index("stranger")
	f.must(err)
	f.must(adopted.SaveMeta(api.Meta{Parent: "parent"}))
	f.wantFamily("parent", 4, 6)
	f.add("late", "parent")
	f.wantFamily("parent", 5, 7)

	left, leave := context.WithCancel(t.Context())
	leave()
	_, err = f.FamilyTotals(left, "parent")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after its client left: %v", err)
	}
}

func TestReadingPushesOutNoLiveSession(t *testing.T) {
	f := newFixture(t)
	f.add("parent", "")
	for i := range mostOpen + 1 {
		f.add(strconv.Itoa(i), "parent")
	}
	live, err := f.Index("live")
	f.must(err)
	f.wantFamily("parent", mostOpen+2, mostOpen+2)
	if f.current.read.Len() > 1 {
		t.Errorf("the family left %v open", f.current.read.Keys())
	}
	for i := range mostOpen + 1 {
		s, err := f.Open(strconv.Itoa(i))
		f.must(err)
		s.Close()
	}
	again, _ := f.Index("live")
	if again != live {
		t.Error("the live index was dropped")
	}
}

func TestAStuckWriteDelaysOnlyItsOwnSessionsDelete(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.add("stuck", "")
		f.add("other", "")
		disk, ended := make(chan error), make(chan error)
		go func() { ended <- f.UnlessDeleted("stuck", func() error { return <-disk }) }()
		synctest.Wait()
		go func() { ended <- f.Delete("stuck", time.Time{}) }()
		synctest.Wait()

		f.must(f.UnlessDeleted("other", func() error { return nil }))
		f.must(f.Delete("other", time.Time{}))
		if f.WasDeleted("stuck") {
			t.Error("the delete did not wait for the write")
		}
		close(disk)
		f.must(errors.Join(<-ended, <-ended))
	})
}
