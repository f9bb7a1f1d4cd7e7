package dump

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dsh-retake/dsh-retake/host/dump/pack"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// rewrite replaces one pack by a new one: with the sessions that join, and without those that have left.
// Whoever does it holds the pack's lock.
type rewrite struct {
	store   *folderStore
	name    string
	joining family
	leaving []string          // ids whose tickets lie beside the pack
	advance func(bytes int64) // of the joining sessions

	// Of each joining session as it was packed, by id.
	seen     map[string]callStates
	captured map[string]int // how many calls
}

// callStates has the state of each of callFiles that is there.
type callStates map[string]fileState

func (r *rewrite) path(suffix string) string { return packFile(r.store.root, r.name, suffix) }

// packLock is shared by a few packs, since a lock file can never safely be removed.
func (s *folderStore) packLock(name string) string { return packFile(s.root, name[:2], ".lock") }

// replace leaves the old pack as it is unless the new one has been synced and read back.
func (r *rewrite) replace(ctx context.Context) error {
	// A pack that is made or removed has a draft until its tickets are settled. Without one it has been moved away,
	// and its tickets wait for it to come back.
	isNew := isMissing(r.path(packSuffix))
	if isNew && len(r.joining.ids) == 0 && isMissing(r.path(draftSuffix)) {
		return nil
	}
	hasJoinedAgain := func(id string) bool { return packNamedIn(r.store.dir(id)) == r.name }
	left := slices.DeleteFunc(slices.Clone(r.leaving), hasJoinedAgain)
	defer remove(r.path(draftSuffix)) //nolint:errcheck // FinishDeletes tries again.
	putInPlace, err := r.draft(ctx, left)
	if err == nil {
		err = putInPlace()
	}
	if err != nil && isNew {
		return errors.Join(err, r.dropTickets(r.joining.ids))
	}
	if err == nil {
		err = syncFolder(filepath.Dir(r.path(packSuffix)))
	}
	if err != nil {
		return err
	}
	return r.dropTickets(left)
}

func (r *rewrite) dropTickets(ids []string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, remove(leavingFile(r.store.root, r.name, id)))
	}
	return err
}

// draft prepares the new pack, and returns the step that puts it in place once the old one is closed.
func (r *rewrite) draft(ctx context.Context, left []string) (putInPlace func() error, err error) {
	old, err := readPack(r.path(packSuffix))
	defer old.close()
	discard := func() error { return rename(old.path, r.path(draftSuffix)) }
	var members []pack.Member
	switch {
	case err == nil:
		members = old.Members()
	case errors.Is(err, fs.ErrNotExist):
	case len(r.joining.ids) == 0 && len(left) > 0 && !r.store.hasTicketFor(r.name):
		return discard, nil // its last session has left
	default:
		return nil, worded.New(text.PackUnreadable, old.path, err)
	}
	staying := slices.DeleteFunc(slices.Clone(members), func(member pack.Member) bool {
		return slices.Contains(left, member.ID) || slices.Contains(r.joining.ids, member.ID)
	})
	switch {
	case len(r.joining.ids) == 0 && len(staying) == len(members):
		return func() error { return nil }, nil
	case len(r.joining.ids) == 0 && len(staying) == 0:
		return discard, nil
	}
	f, err := os.OpenFile(r.path(draftSuffix), os.O_CREATE|os.O_TRUNC|os.O_RDWR, private.FileMode)
	if err != nil {
		return nil, err
	}
	err = errors.Join(r.fill(ctx, f, old, staying), f.Close())
	if err == nil {
		err = r.issueTickets()
	}
	return func() error { return rename(f.Name(), old.path) }, err
}

// hasTicketFor reports whether any session may still be in a pack. It reads every ticket.
func (s *folderStore) hasTicketFor(name string) bool {
	ids, err := s.candidates()
	return err != nil || slices.ContainsFunc(ids, func(id string) bool { return packNamedIn(s.dir(id)) == name })
}

func (r *rewrite) fill(ctx context.Context, draft *os.File, old *openPack, staying []pack.Member) error {
	expected := r.joining.bytes
	for _, member := range staying {
		for _, stored := range member.Files {
			expected += stored.Size
		}
	}
	writer := pack.NewWriter(draft, expected)
	for _, member := range staying {
		err := addPacked(ctx, writer, &packedSession{openPack: old, member: member})
		if err != nil {
			return err
		}
	}
	r.seen = map[string]callStates{}
	r.captured = map[string]int{}
	for _, id := range r.joining.ids {
		err := r.addPlain(ctx, writer, id)
		if err != nil {
			return err
		}
	}
	size, err := writer.Close()
	if err == nil {
		err = draft.Sync()
	}
	if err != nil {
		return err
	}
	written, err := pack.NewReader("", draft, size)
	if err != nil {
		return err
	}
	return written.Check(ctx)
}

// addPacked carries a session over from the old pack. What a damaged frame held stays lost, and the new pack says so.
func addPacked(ctx context.Context, writer *pack.Writer, session *packedSession) error {
	var sources []pack.Source
	var metDamage atomic.Bool
	for _, name := range callFiles {
		stored, found := session.member.File(name)
		if !found {
			continue
		}
		f, err := session.open(name, file{}, func(api.Damage) { metDamage.Store(true) })
		if err != nil {
			return err
		}
		sources = append(sources, pack.Source{Name: name, Size: f.size, Modified: stored.Modified, Data: f})
	}
	err := addOutlined(ctx, writer, session.member.ID, session.member.Calls, sources, func(int64) {})
	if err == nil && (session.member.Damaged || metDamage.Load()) {
		writer.MarkDamaged()
	}
	return err
}

func (r *rewrite) addPlain(ctx context.Context, writer *pack.Writer, id string) error {
	files := openSessionFiles(r.store.dir(id), ignoreDamage)
	defer files.close()
	sources, err := files.sources()
	if err != nil {
		return err
	}
	r.seen[id] = callStates{}
	for _, source := range sources {
		r.seen[id][source.Name] = fileState{source.Size, source.Modified.UnixNano()}
	}
	var count lineCount
	r.captured[id] = count.requests(files, RequestsFile)
	return addOutlined(ctx, writer, id, count.calls(files), sources, r.advance)
}

// sources opens those of callFiles that the session has.
func (s *sessionFiles) sources() (sources []pack.Source, err error) {
	for _, name := range callFiles {
		f, err := s.open(name)
		if err != nil {
			return nil, err
		}
		if f.exists() {
			sources = append(sources, pack.Source{Name: name, Size: f.size, Modified: s.writtenAt(name, f), Data: f})
		}
	}
	return sources, nil
}

func addOutlined(
	ctx context.Context, writer *pack.Writer, id string, calls int, sources []pack.Source, advance func(int64),
) error {
	i := slices.IndexFunc(sources, func(source pack.Source) bool { return source.Name == ObjectsFile })
	if i >= 0 {
		objects := sources[i]
		encoded, err := encodeOutline(file{ReaderAt: objects.Data, size: objects.Size, modified: objects.Modified})
		if err != nil {
			return err
		}
		if encoded != nil {
			outline := pack.Source{Name: outlineFile, Size: int64(len(encoded)), Data: bytes.NewReader(encoded)}
			sources = slices.Insert(sources, i, outline)
		}
	}
	return writer.Add(ctx, id, calls, sources, advance)
}

// issueTickets puts the joining sessions' tickets beside the pack. So if the host dies before it has handed one to its
// session, that session's copy is taken out again.
func (r *rewrite) issueTickets() error {
	for _, id := range r.joining.ids {
		lastCall := statFolder(r.store.dir(id)).lastCall
		content := strings.NewReader(ticket{r.name, r.captured[id]}.text())
		err := writeDurably(leavingFile(r.store.root, r.name, id), content, lastCall)
		if err != nil {
			return err
		}
	}
	return nil
}
