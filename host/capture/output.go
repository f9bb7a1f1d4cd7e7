package capture

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// outputPatience is how long a call that has ended waits for an output folder that is away.
const outputPatience = 5 * time.Second

// OutputFolder tells an output folder that is away, as on a drive that is not mounted, from one that is yet to be made.
// Making the first anew would put calls where the drive hides them once it is back.
//
// It goes by a note of the folder that was last written to. The default folder is in DSH's home, and is never away.
type OutputFolder struct{ settings *settings.Settings }

// NewOutputFolder returns the one that s names at each moment.
func NewOutputFolder(s *settings.Settings) *OutputFolder { return &OutputFolder{s} }

func (o *OutputFolder) noteFile() string {
	return filepath.Join(o.settings.Home, "dsh-retake", "output-folder.json")
}

func (o *OutputFolder) lastUsed() (root string) {
	_ = jsonfile.Read(o.noteFile(), &root) // a note that cannot be read is replaced
	return root
}

// NoteUse records that the folder has been written to.
func (o *OutputFolder) NoteUse() {
	root, _ := o.settings.Root() // overview reports a broken config.json
	if root != o.settings.DefaultRoot() && root != o.lastUsed() {
		_ = jsonfile.Write(o.noteFile(), root) // the next new dump tries again
	}
}

// Await returns once the folder may be written to, or with an error if it is still away at giveUpAt.
func (o *OutputFolder) Await(giveUpAt time.Time) error {
	for {
		root, _ := o.settings.Root()
		_, err := os.Stat(root)
		if !errors.Is(err, fs.ErrNotExist) || root != o.lastUsed() {
			return nil
		}
		if !time.Now().Before(giveUpAt) {
			return worded.New(text.OutputFolderGone, root)
		}
		time.Sleep(50 * time.Millisecond)
	}
}
