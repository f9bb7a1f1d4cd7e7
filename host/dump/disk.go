package dump

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gofrs/flock"

	"github.com/dsh-retake/dsh-retake/host/private"
)

// Windows refuses to rename or remove what a reader or a virus scanner has open, which seldom lasts.
var refusalsPass = runtime.GOOS == "windows"

// patiently repeats a change to the disk for a few seconds, while it is refused for a reason that may pass.
func patiently(change func() error) error {
	const patience = 5 * time.Second
	try := func() (none struct{}, err error) {
		err = change()
		if !refusalsPass || errors.Is(err, fs.ErrNotExist) {
			return none, backoff.Permanent(err)
		}
		return none, err
	}
	pause := backoff.NewConstantBackOff(20 * time.Millisecond)
	_, err := backoff.Retry(context.Background(), try, backoff.WithBackOff(pause), backoff.WithMaxElapsedTime(patience))
	return err
}

func rename(from, to string) error {
	return patiently(func() error { return os.Rename(from, to) })
}

// remove is content with a file that is not there.
func remove(path string) error {
	err := patiently(func() error { return os.Remove(path) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// writeDurably makes a private file with a date, and returns once it is on disk. If it fails, it leaves no file.
func writeDurably(path string, content io.Reader, modified time.Time) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, private.FileMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	err = errors.Join(err, f.Sync(), f.Close())
	if err != nil {
		return errors.Join(err, remove(path))
	}
	backdate(modified, path)
	return nil
}

// syncFolder makes the renames in a folder outlast a power cut.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder, and logs renames in order
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// holding runs work under the lock file at a path, whose folder must exist. It waits until ctx ends.
func holding(ctx context.Context, path string, work func() error) error {
	lock := flock.New(path, flock.SetPermissions(private.FileMode))
	defer lock.Close()
	taken, _ := lock.TryLock() // an error comes again below
	if !taken {
		_, err := lock.TryLockContext(ctx, 5*time.Millisecond)
		if err != nil {
			return err
		}
	}
	return work()
}
