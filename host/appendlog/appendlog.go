// Package appendlog adds lines to files that several processes write.
package appendlog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const lockTimeout = 10 * time.Second

// Lock takes the lock file at path, making its folder if need be.
func Lock(path string) (unlock func(), err error) {
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|QuickOpen), flock.SetPermissions(private.FileMode))
	unlock = func() { _ = lock.Close() } // closing the file releases the lock whatever it returns

	// Nearly always the folder is there and the lock is free. If not, the slow way below reports any error.
	taken, _ := lock.TryLock()
	if taken {
		return unlock, nil
	}
	if err := private.MakeFolder(filepath.Dir(path)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return nil, worded.New(text.CannotLock, path, err)
	}
	return unlock, nil
}

// Append adds whole lines to a file, or nothing if the write fails. The caller must hold the file's Lock.
// It makes the file private, and first ends a line that a crash left torn.
// With durable, it returns once the lines are on disk.
func Append(path string, lines []byte, durable bool) error {
	if len(lines) == 0 && !durable {
		return nil
	}
	f, err := os.OpenFile(path, os.O_CREATE|QuickOpen|os.O_RDWR|os.O_APPEND, private.FileMode)
	if err != nil {
		return err
	}
	info, err := f.Stat()
	if err != nil {
		return errors.Join(err, f.Close())
	}
	if info.Mode().Perm() != private.FileMode {
		_ = f.Chmod(private.FileMode) // another program made it; not every file system has modes
	}
	if endsTorn(f, info.Size()) {
		lines = slices.Insert(lines, 0, '\n')
	}
	_, err = f.Write(lines)
	if err != nil {
		_ = os.Truncate(path, info.Size()) // if this fails too, the next append ends the torn line
	} else if durable {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// endsTorn reports whether a file's last line lacks its line end.
func endsTorn(f *os.File, size int64) bool {
	var last [1]byte
	_, err := f.ReadAt(last[:], size-1)
	return err == nil && last[0] != '\n'
}
