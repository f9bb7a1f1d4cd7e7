package lineage

import (
	"io/fs"
	"os"
	"sync"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Cache reads a home's forks once, and again only after their file has changed. The zero value is ready.
type Cache struct {
	mu    sync.Mutex
	read  fs.FileInfo // the file as it was
	forks *Forks
}

// Tree is the lineage as it stands now.
func (c *Cache) Tree(home string, metaOf func(id string) api.Meta) *Tree {
	info, err := os.Stat(Path(home))
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil || !unchanged(c.read, info) {
		forks, err := Read(home)
		if err != nil {
			return &Tree{Forks: newForks(nil), Problem: err, metaOf: metaOf}
		}
		c.read = info
		c.forks = forks
	}
	return &Tree{Forks: c.forks, metaOf: metaOf}
}

func unchanged(before, now fs.FileInfo) bool {
	return before != nil && os.SameFile(before, now) &&
		before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}
