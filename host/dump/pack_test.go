package dump_test

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// kin is a dump root with a session "parent" and its forks "a" and "b". Each has a prompt that only it holds.
type kin struct {
	*testing.T
	root     string
	store    dump.Store
	sessions map[string]*dt.Session
	history  []string
}

var kinIDs = []string{"a", "b", "parent"}

func ownPrompt(id string) string {
	return "only " + id + " holds " + hex.EncodeToString(noise(id[0], 400))
}

func newKin(t *testing.T, historyBytes int) *kin {
	root := t.TempDir()
	k := &kin{T: t, root: root, store: dump.InFolder(root), sessions: map[string]*dt.Session{}}
	k.history = []string{dt.System("Be brief.")}
	for i := range 10 {
		k.history = append(k.history, dt.User(prose(byte(i), historyBytes/10)))
	}
	for _, id := range kinIDs {
		k.sessions[id] = dt.NewSession(t, filepath.Join(root, id))
		k.say(id, ownPrompt(id))
		if id != "parent" {
			k.check(k.sessions[id].Index.SaveMeta(api.Meta{Parent: "parent"}))
		}
	}
	return k
}

func (k *kin) check(err error) {
	k.Helper()
	if err != nil {
		k.Fatal(err)
	}
}

func (k *kin) say(id, prompt string) {
	messages := append(slices.Clone(k.history), dt.User(prompt))
	k.sessions[id].Add(dt.Call{Messages: messages, Reply: "ok", Exchange: dt.Sent(prompt)})
}

func (k *kin) pack(ids ...string) []string {
	k.Helper()
	packed, err := k.store.Pack(context.Background(), ids, time.Time{}, func(int64, int64) {})
	k.check(err)
	slices.Sort(packed)
	return packed
}

func (k *kin) unpack(ids ...string) (damage []api.Damage) {
	k.Helper()
	for _, id := range ids {
		lost, err := k.store.Unpack(context.Background(), id)
		k.check(err)
		damage = append(damage, lost...)
	}
	k.check(k.store.FinishDeletes())
	return damage
}

// files has the content and the date of each file, by its path under the root.
func (k *kin) files() map[string]string {
	found := map[string]string{}
	k.check(fs.WalkDir(os.DirFS(k.root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".lock" {
			info, _ := entry.Info()
			found[path] = fmt.Sprint(info.Mode(), info.ModTime().UnixNano(), readFile(k.T, k.root, path))
		}
		return err
	}))
	return found
}

func (k *kin) packPath() string {
	k.Helper()
	packs, _ := filepath.Glob(filepath.Join(k.root, "_packs", "*.pack"))
	if len(packs) != 1 {
		k.Fatalf("the packs are %v, want one", packs)
	}
	return packs[0]
}

// stored is all the text under the root, with the packs inflated by a reader that knows nothing of their tables.
func (k *kin) stored() string {
	const labelBytes = 56
	var text strings.Builder
	for path := range k.files() {
		data := readFile(k.T, k.root, path)
		text.WriteString(data)
		if strings.HasPrefix(path, "_packs/") && len(data) > 2*labelBytes {
			frames, _ := zstd.NewReader(strings.NewReader(data[labelBytes : len(data)-labelBytes]))
			_, err := io.Copy(&text, frames)
			k.check(err)
			frames.Close()
		}
	}
	return text.String()
}

// reading is all that a reader can learn of a session.
func (k *kin) reading(id string) (lines []string) {
	d := open(k, filepath.Join(k.root, id))
	defer d.Close()
	for _, call := range d.Calls {
		response, _ := d.Response(call)
		exchange, _ := d.Exchange(call)
		lines = append(lines, fmt.Sprint(call.Seq, messagesOf(d, call), response.Blocks, exchange))
		for _, object := range call.Messages(0) {
			lines = append(lines, fmt.Sprint(object.Class(), object.Size()))
		}
	}
	var mu sync.Mutex
	var hashes []string
	k.check(d.Index().Values(context.Background(), nil, func(hash dump.Hash, _ string, _ int) {
		mu.Lock()
		defer mu.Unlock()
		hashes = append(hashes, hash.String())
	}))
	slices.Sort(hashes)
	return append(lines, strings.Join(hashes, " "), places(d), firstFaults(k, filepath.Join(k.root, id)))
}

func (k *kin) readings(ids ...string) map[string][]string {
	all := map[string][]string{}
	for _, id := range ids {
		all[id] = k.reading(id)
	}
	return all
}

func (k *kin) same(what string, want, got any) {
	k.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		k.Fatalf("%s differs:\n%.2000s", what, difference)
	}
}

func (k *kin) summaries() map[string]dump.Summary {
	list, err := k.store.List()
	k.check(err)
	byID := map[string]dump.Summary{}
	for _, summary := range list {
		byID[summary.ID] = summary
	}
	return byID
}

func TestPackedDumpsReadTheSameAndUnpackByteForByte(t *testing.T) {
	k := newKin(t, 20_000)
	dt.CopyCases(t, k.root)
	filled := newConversation(t, filepath.Join(k.root, "filled"))
	filled.capture(3, 4)
	filled.rebuild(1, 2)
	k.sessions["b"].Edit(dump.ResponsesFile, func(lines []string) []string { return append(lines, `{"seq":9,"torn`) })
	ids := slices.Sorted(maps.Keys(k.summaries()))
	for path := range k.files() {
		k.check(os.Chmod(filepath.Join(k.root, path), 0o600))
	}
	files, readings, listed := k.files(), k.readings(ids...), k.summaries()
	recent, _ := k.store.Recent()

	k.same("what was packed", ids, k.pack(ids...))
	k.same("reading", readings, k.readings(ids...))
	for id, summary := range k.summaries() {
		before := listed[id]
		if !summary.Packed || summary.Requests != before.Requests || !summary.Written.Equal(before.Written) {
			t.Errorf("%+v was %+v", summary, before)
		}
	}
	for path, content := range k.files() {
		if strings.HasSuffix(path, ".jsonl") || !strings.HasPrefix(content, "-rw-------") {
			t.Errorf("%s: %.10s", path, content)
		}
	}
	stillRecent, _ := k.store.Recent()
	k.same("the recent ones", slices.Sorted(slices.Values(recent)), slices.Sorted(slices.Values(stillRecent)))
	k.same("what is packed twice", []string(nil), k.pack(ids...))

	k.unpack(ids...)
	k.same("the files", files, k.files())
}

func TestALargeDumpOpensWithoutInflatingItsObjects(t *testing.T) {
	k := newKin(t, 2_200_000)
	want := k.reading("parent")
	k.pack("parent")
	k.same("reading", want, k.reading("parent"))

	k.flipByte(0.5)
	d := open(t, k.sessions["parent"].Dir)
	defer d.Close()
	if places(d) != "" {
		t.Errorf("opening came upon %s", places(d))
	}
}

func TestRelativesAreStoredOnceAlsoWhenPackedApart(t *testing.T) {
	k := newKin(t, 300_000)
	k.pack("a")
	alone := len(readFile(t, k.packPath()))
	k.pack("parent")
	k.check(os.Remove(filepath.Join(k.root, "b", "session.json"))) // as dsh-llm-dump leaves a fork
	k.pack("b")
	together := len(readFile(t, k.packPath()))
	var listed int64
	for _, summary := range k.summaries() {
		listed += summary.Bytes
	}
	if together > alone+5000 || listed < int64(together) || listed > int64(together)+1000 {
		t.Errorf("one takes %d bytes, three take %d and are listed with %d", alone, together, listed)
	}
}

func TestDeletingTakesAllThatWasOnlyItsOwnAndNothingElse(t *testing.T) {
	k := newKin(t, 20_000)
	want := k.readings(kinIDs...)
	k.pack(kinIDs...)
	k.say("a", "it goes on") // which leaves its old copy in the pack
	want["a"] = k.reading("a")
	for _, id := range []string{"parent", "a", "b"} {
		if !strings.Contains(k.stored(), ownPrompt(id)[300:400]) {
			t.Fatalf("%s cannot be found before it is deleted", id)
		}
		k.check(k.store.Delete(id, time.Time{}))
		k.check(k.store.FinishDeletes())
		if strings.Contains(k.stored(), ownPrompt(id)[300:400]) {
			t.Errorf("%s is still stored", id)
		}
		delete(want, id)
		k.same("the relatives", want, k.readings(slices.Collect(maps.Keys(want))...))
	}
	k.same("what is left", map[string]string{}, k.files())
}

func TestASessionThatGoesOnIsPlainAgain(t *testing.T) {
	k := newKin(t, 20_000)
	before := readFile(t, k.root, "a", dump.ObjectsFile)
	k.pack(kinIDs...)
	k.say("a", "more")
	after := readFile(t, k.root, "a", dump.ObjectsFile)
	if !strings.HasPrefix(after, before) || strings.Count(after[len(before):], "\n") != 1 || k.summaries()["a"].Packed {
		t.Errorf("it has gained %.300q", after[min(len(before), len(after)):])
	}
	wantSound(t, open(t, k.sessions["a"].Dir), 2)
}

func TestWhatAnotherWriterAddsToAPackedSessionIsKept(t *testing.T) {
	k := newKin(t, 20_000)
	k.pack(kinIDs...)
	other := dt.NewSession(t, filepath.Join(t.TempDir(), "a"))
	other.Chat(1)
	for _, name := range []string{dump.ObjectsFile, dump.RequestsFile, dump.ResponsesFile} {
		k.check(os.Rename(filepath.Join(other.Dir, name), filepath.Join(k.root, "a", name)))
	}
	want := k.reading("a")
	all := strings.Join(want, "\n")
	if !strings.Contains(all, ownPrompt("a")) || !strings.Contains(all, "prompt 1") || k.summaries()["a"].Requests != 2 {
		t.Fatalf("a call is missing from %.500s", all)
	}
	k.same("what was packed", []string{"a"}, k.pack("a"))
	k.same("reading", want, k.reading("a"))
}

func TestACallOrADeleteThatArrivesDuringAPackWins(t *testing.T) {
	k := newKin(t, 20_000)
	var once sync.Once
	packed, err := k.store.Pack(context.Background(), kinIDs, time.Time{}, func(done, total int64) {
		if done > total*9/10 {
			once.Do(func() {
				k.say("parent", "just now")
				k.check(k.store.Delete("a", time.Time{}))
			})
		}
	})
	k.check(err)
	k.same("what was packed", []string{"b"}, packed)
	wantSound(t, open(t, k.sessions["parent"].Dir), 2)
	if strings.Contains(k.stored(), ownPrompt("a")[300:400]) {
		t.Error("the deleted session is in the pack")
	}
}

func TestReadersSeeEveryCallWhileHostsPackAndUnpack(t *testing.T) {
	k := newKin(t, 5000)
	want := k.readings(kinIDs...)
	var hosts sync.WaitGroup
	for range 2 {
		hosts.Go(func() {
			store := dump.InFolder(k.root)
			for round := range 9 {
				_, packErr := store.Pack(context.Background(), kinIDs, time.Time{}, func(int64, int64) {})
				_, err := store.Unpack(context.Background(), kinIDs[round%3])
				if errors.Is(err, dump.ErrNotPacked) {
					err = nil
				}
				err = errors.Join(packErr, err, store.FinishDeletes())
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() {
		hosts.Wait()
		close(done)
	}()
	defer func() { <-done }()
	for running := true; running; {
		select {
		case <-done:
			running = false
		default:
		}
		k.same("reading", want, k.readings(kinIDs...))
	}
}

func TestOnlyIdleSessionsArePackedAndANewTitleMakesNoneYounger(t *testing.T) {
	k := newKin(t, 5000)
	long := time.Now().AddDate(0, 0, -120).Truncate(time.Second)
	for path := range k.files() {
		if !strings.HasPrefix(path, "b/") {
			k.check(os.Chtimes(filepath.Join(k.root, path), long, long))
		}
	}
	k.check(k.sessions["a"].Index.SaveMeta(api.Meta{Title: "Renamed"}))
	packed, err := k.store.Pack(context.Background(), kinIDs, time.Now().AddDate(0, 0, -7), func(int64, int64) {})
	k.check(err)
	k.same("what was packed", []string{"parent", "a"}, packed)
	k.same("its age", long, k.summaries()["a"].Written)
	k.check(k.store.Delete("a", time.Now().AddDate(0, 0, -100)))
}

// flipByte damages the pack at a share of its length.
func (k *kin) flipByte(share float64) {
	data := []byte(readFile(k.T, k.packPath()))
	data[int(share*float64(len(data)))] ^= 1
	k.check(os.WriteFile(k.packPath(), data, 0o600))
}

func TestADamagedFrameIsNamedAndTheRestStaysReadable(t *testing.T) {
	k := newKin(t, 1_200_000)
	k.pack("parent")
	k.flipByte(0.5)
	readable := func() (count int) {
		d := open(t, k.sessions["parent"].Dir)
		defer d.Close()
		for _, object := range d.Calls[0].Messages(0) {
			_, err := d.Read(object)
			if err == nil {
				count++
			}
		}
		return count
	}
	audit, err := k.sessions["parent"].Index.Audit(context.Background(), func(float64) {})
	k.check(err)
	named := audit.Damage[0]
	if !strings.HasSuffix(named.File, filepath.Base(k.packPath())) || !strings.Contains(named.Reason.String(), "frame 5 is damaged") {
		t.Errorf("verify says %v", audit.Damage)
	}
	listed, _ := open(t, k.sessions["parent"].Dir).Damage()
	k.same("what opening says", named, listed[0])
	const sound = 10 // of 12 messages, since a frame holds a little over one
	k.same("the readable messages", sound, readable())

	k.same("what unpacking says", []api.Damage{named}, k.unpack("parent"))
	k.same("the readable messages", sound, readable())
}

func TestADamagedTicketStillLeadsToThePack(t *testing.T) {
	k := newKin(t, 5000)
	want := k.reading("a")
	k.pack("a")
	ticket := readFile(t, k.root, "a", "packed.txt")
	for at := 0; at < len(ticket); at += 3 {
		damaged := []byte(ticket)
		damaged[at] ^= 1
		k.check(os.WriteFile(filepath.Join(k.root, "a", "packed.txt"), damaged, 0o600))
		k.same("reading", want, k.reading("a"))
	}
}

func TestAMissingPackIsNamedAndCostsNoNewCall(t *testing.T) {
	k := newKin(t, 5000)
	k.pack(kinIDs...)
	path, away := k.packPath(), filepath.Join(t.TempDir(), "away")
	k.check(os.Rename(path, away))
	k.say("a", "meanwhile")
	listed, _ := open(t, k.sessions["a"].Dir).Damage()
	_, err := k.store.Unpack(context.Background(), "a")
	if len(listed) == 0 || !strings.HasSuffix(listed[0].File, ".pack") || err == nil {
		t.Errorf("damage %v; unpacking gives %v", listed, err)
	}
	k.check(os.Rename(away, path))
	all := strings.Join(k.reading("a"), "\n")
	if !strings.Contains(all, ownPrompt("a")) || !strings.Contains(all, "meanwhile") {
		t.Error("a call is lost")
	}
	d := open(t, k.sessions["a"].Dir)
	defer d.Close()
	k.same("the calls' numbers", []int{1, 2}, []int{d.Calls[0].Seq, d.Calls[1].Seq})
}

// withPackAway runs work while the only pack is elsewhere, and then puts it back over whatever has its name.
func (k *kin) withPackAway(work func()) {
	path, away := k.packPath(), filepath.Join(k.TempDir(), "away")
	k.check(os.Rename(path, away))
	work()
	k.check(os.Rename(away, path))
}

func TestAPackThatComesBackReplacesNoOther(t *testing.T) {
	k := newKin(t, 5000)
	want := k.readings(kinIDs...)
	k.pack("parent", "a")
	k.withPackAway(func() { k.same("what was packed", []string{"b"}, k.pack("b")) })
	k.same("reading", want, k.readings(kinIDs...))
}

func TestWhatWasDeletedWhileItsPackWasAwayGoesOnceItIsBack(t *testing.T) {
	k := newKin(t, 5000)
	k.pack(kinIDs...)
	k.withPackAway(func() {
		k.check(k.store.Delete("a", time.Time{}))
		k.check(k.store.FinishDeletes())
	})
	k.check(k.store.FinishDeletes())
	stored := k.stored()
	if strings.Contains(stored, ownPrompt("a")[300:400]) || !strings.Contains(stored, ownPrompt("b")[300:400]) {
		t.Error("the deleted session is still there, or its relative is not")
	}
}

func TestAPackThatCannotBeReadGoesWithItsLastSession(t *testing.T) {
	k := newKin(t, 5000)
	k.pack(kinIDs...)
	k.check(os.WriteFile(k.packPath(), []byte("no pack"), 0o600))
	for i, id := range kinIDs {
		k.packPath()
		k.check(k.store.Delete(id, time.Time{}))
		isLast := i == len(kinIDs)-1
		k.same("whether the delete is finished", isLast, k.store.FinishDeletes() == nil)
	}
	k.same("the files", map[string]string{}, k.files())
}

func TestDamageIsStillNamedOnceThePackIsWrittenAnew(t *testing.T) {
	k := newKin(t, 1_200_000)
	k.pack(kinIDs...)
	k.flipByte(0.5)
	for _, id := range []string{"a", "b"} {
		k.check(k.store.Delete(id, time.Time{}))
		k.check(k.store.FinishDeletes())
	}
	audit, err := k.sessions["parent"].Index.Audit(context.Background(), func(float64) {})
	k.check(err)
	for _, damage := range [][]api.Damage{audit.Damage, k.unpack("parent")} {
		if !strings.Contains(fmt.Sprint(damage), "zeros stand for what it held") {
			t.Errorf("the damage is %v", damage)
		}
	}
}

func TestADeleteSucceedsWhileAnotherHostFinishesIt(t *testing.T) {
	for range 20 {
		k := newKin(t, 100)
		k.pack(kinIDs...)
		running, stop := context.WithCancel(t.Context())
		var other sync.WaitGroup
		other.Go(func() {
			for running.Err() == nil {
				_ = dump.InFolder(k.root).FinishDeletes() // the last one, below, must succeed
			}
		})
		for _, id := range kinIDs {
			k.check(k.store.Delete(id, time.Time{}))
		}
		stop()
		other.Wait()
		k.check(k.store.FinishDeletes())
		k.same("the files", map[string]string{}, k.files())
	}
}

func TestPackingKeepsTheOrderOfSessionsWhoseCallsOverlap(t *testing.T) {
	k := newKin(t, 100)
	for path, minutesAgo := range map[string]int{
		"parent/requests.jsonl": 60, "a/requests.jsonl": 10, "b/requests.jsonl": 5, "b/responses.jsonl": 4,
	} {
		then := time.Now().Add(-time.Duration(minutesAgo) * time.Minute)
		k.check(os.Chtimes(filepath.Join(k.root, path), time.Time{}, then))
	}
	for range 2 {
		ids, err := k.store.Recent()
		k.check(err)
		k.same("the order", []string{"b", "a", "parent"}, ids)
		k.pack(kinIDs...)
	}
}

func TestTheEstimateIsNearWhatPackingGives(t *testing.T) {
	k := newKin(t, 1_500_000)
	files := k.files()
	estimate, err := k.store.PackedSize(context.Background(), kinIDs)
	k.check(err)
	k.same("the files", files, k.files())
	k.pack(kinIDs...)
	size := int64(len(readFile(t, k.packPath())))
	if estimate < size*8/10 || estimate > size*12/10 {
		t.Errorf("%d estimated, %d packed", estimate, size)
	}
}

func TestAMovedDumpIsWholeAndLeavesItsPack(t *testing.T) {
	from := newKin(t, 5000)
	to := &kin{T: t, root: filepath.Join(t.TempDir(), "new")}
	to.store = dump.InFolder(to.root)
	want := from.readings(kinIDs...)
	from.pack(kinIDs...)
	from.check(from.store.MoveTo("parent", to.store))
	from.check(from.store.FinishDeletes())
	to.same("the moved one", want["parent"], to.reading("parent"))
	from.same("its fork", want["a"], from.reading("a"))
	if strings.Contains(from.stored(), ownPrompt("parent")[300:400]) {
		t.Error("it is still in the pack")
	}
	dt.NewSession(t, filepath.Join(to.root, "a")).Chat(1)
	err := from.store.MoveTo("a", to.store)
	if !errors.Is(err, dump.ErrTaken) {
		t.Errorf("moving onto another dump: %v", err)
	}
}
