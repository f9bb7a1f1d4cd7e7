package private

import (
	"io/fs"
	"os"
	"slices"
)

// Files lists what is directly in one of our folders, apart from its .gitignore.
// A folder that cannot be listed counts as empty.
func Files(dir string) []fs.FileInfo {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	entries, _ := folder.Readdir(0)
	return slices.DeleteFunc(entries, func(info fs.FileInfo) bool { return info.Name() == ignoreFile })
}
