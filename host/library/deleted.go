package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// deletedMark is an empty file that remembers a deleted dump. It is outside the dump root, which can move.
func (l *Library) deletedMark(id string) string {
	return filepath.Join(l.Settings.Home, "dsh-retake", "deleted", id)
}

// Delete is the store's, and remembers the id so that the dump is not rebuilt unasked.
// The mark comes last, since a delete must also work on a full disk.
func (l *Library) Delete(id string, unlessAfter time.Time) error {
	unlock := l.deleting.lock(id)
	defer unlock()
	if err := l.Store().Delete(id, unlessAfter); err != nil {
		return err
	}
	mark := l.deletedMark(id)
	err := private.MakeFolder(filepath.Dir(mark))
	if err == nil {
		err = os.WriteFile(mark, nil, private.FileMode)
	}
	if err != nil {
		return worded.New(text.DeletionUnrecorded, err)
	}
	return nil
}

// WasDeleted reports whether the dump of an id was deleted, and has not been asked for since.
func (l *Library) WasDeleted(id string) bool {
	_, err := os.Stat(l.deletedMark(id))
	return err == nil && api.ValidID(id)
}

// UnlessDeleted runs a write that must not bring a deleted dump back, and gives ErrDeleted in its place if it would.
// A Delete of the same dump waits for it.
func (l *Library) UnlessDeleted(id string, write func() error) error {
	unlock := l.deleting.lock(id)
	defer unlock()
	if l.WasDeleted(id) {
		return dump.ErrDeleted
	}
	return write()
}

// ForgetDeletion is for a dump that the user wants back.
func (l *Library) ForgetDeletion(id string) error {
	if !l.WasDeleted(id) {
		return nil
	}
	if err := os.Remove(l.deletedMark(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
