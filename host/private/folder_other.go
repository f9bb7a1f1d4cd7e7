//go:build !windows

package private

import "os"

func makeOwnFolder(dir string) error { return os.Mkdir(dir, folderMode) }
