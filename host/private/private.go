// Package private makes the folders that hold conversations, so that neither other users nor git see them.
package private

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// FileMode is the mode of a file that only its owner may read.
const FileMode = 0o600

const folderMode = 0o700

// ignoreFile is put into a folder that is made inside a git repository.
const ignoreFile = ".gitignore"

// MakeFolder makes dir, and the folders above it that are missing. A folder that exists is left as it is,
// since it may be the user's own.
func MakeFolder(dir string) error {
	info, err := os.Stat(dir)
	if err == nil && info.IsDir() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), folderMode); err != nil {
		return err
	}
	err = makeOwnFolder(dir)
	if errors.Is(err, fs.ErrExist) {
		return os.MkdirAll(dir, folderMode) // fine if another writer was first; an error if it is a file
	}
	if err != nil || !inWorkTree(dir) {
		return err
	}
	ignore := filepath.Join(dir, ignoreFile)
	if err := os.WriteFile(ignore, []byte("*\n"), FileMode); err != nil {
		_ = os.Remove(ignore)
		_ = os.Remove(dir) // so that the next try does not take it for a folder of the user's
		return err
	}
	return nil
}

// inWorkTree reports whether a git repository holds dir.
func inWorkTree(dir string) bool {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	for above := filepath.Dir(dir); above != dir; dir, above = above, filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return true
		}
	}
	return false
}
