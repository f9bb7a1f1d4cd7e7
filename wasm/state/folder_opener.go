package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// FolderOpener opens folders in the host's file manager.
type FolderOpener struct{ Err error }

func (r *FolderOpener) open(scope *loop.Scope, which api.RevealRequest) {
	r.Err = nil
	post(scope, "reveal", which, func(_ *api.Revealed, err error) { r.Err = err })
}
