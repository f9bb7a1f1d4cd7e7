package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// EarlierFolders is the former output directories that still hold dumps, and the moving of those to the current one.
type EarlierFolders struct {
	Folders []api.EarlierFolder
	Moving  string  // the folder that is being emptied
	Share   float64 // of that work
	Moved   int     // by the last move
	Err     error

	scope   *loop.Scope
	route   string
	moved   func()
	job     job[api.Reply]
	listing task
}

// NewEarlierFolders looks for the dump of one id, or with "" for all. moved runs after dumps may have been moved.
func NewEarlierFolders(scope *loop.Scope, id string, moved func()) *EarlierFolders {
	return &EarlierFolders{scope: scope, route: Route("earlier", "id", id), moved: moved}
}

// Load lists the folders anew.
func (e *EarlierFolders) Load() {
	e.listing.set(get(e.scope, e.route, func(earlier *api.Earlier, err error) {
		if err == nil { // the view's own requests report a host that is out of reach
			e.Folders = earlier.Folders
		}
	}))
}

// Forget drops the result of the last move.
func (e *EarlierFolders) Forget() {
	e.Moved = 0
	e.Err = nil
}

// Move starts moving a folder's dumps.
func (e *EarlierFolders) Move(from string) {
	if e.job.running() {
		return
	}
	e.Forget()
	e.Moving = from
	e.Share = 0
	name := e.job.begin(e.scope, func(progress *api.Progress[api.Reply]) {
		e.Share = shareDone(progress)
	})
	post(e.scope, "move", api.MoveRequest{From: from, Job: name}, e.ended)
}

func (e *EarlierFolders) ended(result *api.Moved, err error) {
	e.job.end()
	e.Moving = ""
	switch {
	case err == nil:
		e.Moved = result.Moved
		e.Err = failuresOf(result.Failed)
	case Code(err) != api.CodeCancelled:
		e.Err = err
	}
	e.Load()
	e.moved()
}

// Cancel stops the move after the dump that is on its way.
func (e *EarlierFolders) Cancel() { e.job.cancel(e.scope) }
