package dump

import (
	"context"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// sessionPatience is how long packing and unpacking wait for a session's lock, which a writer holds for a moment.
const sessionPatience = 10 * time.Second

var errChanged = worded.New(text.ChangedSinceRead)

func (s *folderStore) Pack(
	ctx context.Context, ids []string, unlessAfter time.Time, progress Progress,
) (packed []string, err error) {
	if !unlessAfter.IsZero() {
		isRecent := func(id string) bool { return statFolder(s.dir(id)).lastCall.After(unlessAfter) }
		ids = slices.DeleteFunc(slices.Clone(ids), isRecent)
	}
	families := s.families(ids)
	if len(families) == 0 {
		return nil, nil
	}
	err = private.MakeFolder(filepath.Join(s.root, packsFolder))
	if err != nil {
		return nil, err
	}
	var done, total int64
	for _, f := range families {
		total += f.bytes
	}
	advance := func(bytes int64) {
		done = min(done+bytes, total)
		progress(done, total)
	}
	var failures []error
	for _, f := range families {
		err := holding(ctx, s.packLock(f.pack), func() error {
			joined, err := s.packFamily(ctx, f, advance)
			packed = append(packed, joined...)
			return err
		})
		if ctx.Err() != nil {
			return packed, ctx.Err()
		}
		if err != nil {
			failures = append(failures, worded.New(text.CannotPack, f.ids[0], err))
		}
	}
	return packed, errors.Join(failures...)
}

// packFamily runs under the pack's lock. It takes a session's own only for the moment in which its originals go.
func (s *folderStore) packFamily(ctx context.Context, f family, advance func(int64)) (packed []string, err error) {
	f.ids, err = s.readyToPack(ctx, f.ids)
	if len(f.ids) == 0 {
		return nil, err
	}
	r := &rewrite{store: s, name: f.pack, joining: f, advance: advance}
	rewriteErr := r.replace(ctx)
	if rewriteErr != nil {
		return nil, errors.Join(err, rewriteErr)
	}
	undo := &rewrite{store: s, name: f.pack}
	for _, id := range f.ids {
		commitErr := s.whileHolding(ctx, id, func() error { return r.commit(id) })
		if commitErr == nil {
			packed = append(packed, id)
			continue
		}
		undo.leaving = append(undo.leaving, id)
		if !errors.Is(commitErr, errChanged) && !isMissing(s.dir(id)) {
			err = errors.Join(err, commitErr)
		}
	}
	if len(undo.leaving) > 0 {
		err = errors.Join(err, undo.replace(ctx))
	}
	return packed, err
}

// readyToPack leaves out the sessions that another host has packed meanwhile, and unpacks those that are half packed.
func (s *folderStore) readyToPack(ctx context.Context, ids []string) (plain []string, err error) {
	for _, id := range ids {
		files := statFolder(s.dir(id))
		if !files.hasPlainFiles {
			continue
		}
		unpackErr := s.makePlain(ctx, id)
		if unpackErr == nil {
			plain = append(plain, id)
		}
		err = errors.Join(err, unpackErr)
	}
	return plain, err
}

// makePlain unpacks a session if it is packed. Damage is no reason to stop: readers of the plain files name its lines.
func (s *folderStore) makePlain(ctx context.Context, id string) error {
	_, err := s.Unpack(ctx, id)
	if errors.Is(err, ErrNotPacked) {
		return nil
	}
	return err
}

func (s *folderStore) whileHolding(ctx context.Context, id string, work func() error) error {
	waiting, cancel := context.WithTimeout(ctx, sessionPatience)
	defer cancel()
	return holding(waiting, filepath.Join(s.dir(id), lockFile), work)
}

// commit hands a session its ticket, and then removes the originals. The caller holds the session's lock.
func (r *rewrite) commit(id string) error {
	dir := r.store.dir(id)
	now := callStates{}
	for _, name := range callFiles {
		if !isMissing(filepath.Join(dir, name)) {
			now[name] = stateOf(filepath.Join(dir, name))
		}
	}
	if len(now) == 0 || !maps.Equal(now, r.seen[id]) {
		return errChanged
	}
	err := rename(leavingFile(r.store.root, r.name, id), filepath.Join(dir, ticketFile))
	if err == nil {
		err = syncFolder(dir)
	}
	if err != nil {
		return err
	}
	for name, state := range now {
		if stateOf(filepath.Join(dir, name)) == state { // a writer of another program takes no lock
			err = errors.Join(err, remove(filepath.Join(dir, name)))
		}
	}
	return err
}

func (s *folderStore) Unpack(ctx context.Context, id string) (damage []api.Damage, err error) {
	dir, err := s.Place(id)
	if err != nil {
		return nil, err
	}
	if packNamedIn(dir) == "" {
		return nil, ErrNotPacked
	}
	err = s.whileHolding(ctx, id, func() error {
		damage, err = unpackLocked(ctx, dir)
		return err
	})
	return damage, err
}

// unpackLocked writes a session's plain files, and then returns its ticket. The caller holds the session's lock.
func unpackLocked(ctx context.Context, dir string) ([]api.Damage, error) {
	var lost damageLog
	for _, name := range callFiles {
		err := unpackFile(ctx, dir, name, &lost)
		if err != nil {
			return nil, err
		}
	}
	err := syncFolder(dir)
	if err != nil {
		return nil, err
	}
	return lost.listed, returnTicket(dir, filepath.Base(dir))
}

func unpackFile(ctx context.Context, dir, name string, lost *damageLog) error {
	draft := filepath.Join(dir, ".unpacking")
	drafted, err := draftPlain(ctx, openSessionFiles(dir, lost.addOnce), name, draft)
	if !drafted || err != nil {
		return err
	}
	return rename(draft, filepath.Join(dir, name))
}

// draftPlain writes all of a file to draft, unless the pack has none of it. It closes the files.
func draftPlain(ctx context.Context, files *sessionFiles, name, draft string) (drafted bool, err error) {
	defer files.close()
	p := files.inPack()
	if p == nil {
		return false, nil
	}
	if p.err != nil {
		return false, worded.New(text.PackUnreadable, p.path, p.err)
	}
	for _, damage := range files.packDamage() {
		files.onDamage(damage)
	}
	_, isPacked := p.member.File(name)
	if !isPacked {
		return false, nil
	}
	f, err := files.open(name)
	if err != nil {
		return false, err
	}
	return true, writeDurably(draft, untilDone{ctx, io.NewSectionReader(f, 0, f.size)}, files.writtenAt(name, f))
}

// untilDone is a reader that stops with its context.
type untilDone struct {
	ctx    context.Context
	reader io.Reader
}

func (u untilDone) Read(into []byte) (int, error) {
	if u.ctx.Err() != nil {
		return 0, u.ctx.Err()
	}
	return u.reader.Read(into)
}
