package dump

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *folderStore) MoveTo(id string, to Store) error {
	dir, err := s.Place(id)
	if err != nil {
		return err
	}
	target, isFolder := to.(*folderStore)
	if !isFolder {
		return errors.ErrUnsupported
	}
	if !isMissing(target.dir(id)) {
		return ErrTaken
	}
	err = private.MakeFolder(target.root)
	if err != nil {
		return err
	}
	err = s.makePlain(context.Background(), id) // its relatives, who share the pack, may stay
	if err != nil {
		return err
	}
	err = rename(dir, target.dir(id))
	if err == nil {
		return nil
	}
	return s.copyOver(id, target) // to another drive
}

// copyOver lets the original go only once all of the copy is on disk, and under its name.
func (s *folderStore) copyOver(id string, target *folderStore) error {
	before := statFolder(s.dir(id))
	draft := target.aside(id) // so that FinishDeletes removes it if the host dies
	err := copyFolder(s.dir(id), draft)
	if err == nil && statFolder(s.dir(id)) != before {
		err = ErrRecent
	}
	if err == nil {
		err = rename(draft, target.dir(id))
	}
	if err == nil {
		err = syncFolder(target.root)
	}
	if err == nil && statFolder(target.dir(id)).bytes != before.bytes {
		err = worded.New(text.CopyNotWhole)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return s.Delete(id, time.Time{})
}

func copyFolder(from, to string) error {
	err := private.MakeFolder(to)
	if err != nil {
		return err
	}
	for _, info := range private.Files(from) {
		if !info.Mode().IsRegular() {
			return worded.New(text.NoPlainFile, info.Name())
		}
		source, err := os.Open(filepath.Join(from, info.Name()))
		if err != nil {
			return err
		}
		err = errors.Join(writeDurably(filepath.Join(to, info.Name()), source, info.ModTime()), source.Close())
		if err != nil {
			return err
		}
	}
	return syncFolder(to)
}
