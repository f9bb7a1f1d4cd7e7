package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// FolderBrowser walks the folders of the computer that runs DSH.
type FolderBrowser struct {
	Roots   *api.Roots  // nil until loaded
	Folder  *api.Folder // the last that could be listed
	Path    Field
	NewName Field
	Loading bool
	Err     error

	scope *loop.Scope
	work  task
}

func browseFolders(scope *loop.Scope, start string) *FolderBrowser {
	b := &FolderBrowser{scope: scope, Path: Field{Text: start}}
	get(scope, "roots", func(roots *api.Roots, _ error) { b.Roots = roots }) // without them a path can still be typed
	b.Go(start, nil)
	return b
}

// Go lists a folder. arrived, if not nil, runs once it is on show.
func (b *FolderBrowser) Go(path string, arrived func()) {
	b.show(Route("folders", "path", path), nil, arrived)
}

// Make adds the folder that NewName names to the one on show, and goes into it.
func (b *FolderBrowser) Make(arrived func()) {
	b.show("folders", api.Place{Path: b.Folder.Path, Name: b.NewName.Text}, func() {
		b.NewName.Reset("")
		arrived()
	})
}

func (b *FolderBrowser) show(route string, body any, arrived func()) {
	b.Loading = true
	typed := b.Path.Text
	b.work.set(post(b.scope, route, body, func(folder *api.Folder, err error) {
		b.Loading = false
		b.Err = err
		if err != nil {
			return
		}
		b.Folder = folder
		if b.Path.Text != typed { // the user is typing another path
			return
		}
		if folder.Path != typed {
			b.Path.Reset(folder.Path)
		}
		if arrived != nil {
			arrived()
		}
	}))
}
