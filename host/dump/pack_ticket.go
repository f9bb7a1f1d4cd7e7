package dump

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/dsh-retake/dsh-retake/host/private"
)

// A packed session keeps its folder, with a ticket in place of its call files. The ticket names the pack that has them.
//
// Where a ticket lies is all that a crash can leave to be decided, and it moves by one rename:
//   - in the session's folder, the session is in that pack;
//   - beside the pack, as "<pack>.<id>.leaving", the pack's copy of that session is to be taken out. A new ticket starts
//     there too, and moves into the folder once the pack is safely written.

const (
	ticketFile  = "packed.txt"
	packsFolder = "_packs"

	packSuffix    = ".pack"
	draftSuffix   = ".draft"
	leavingSuffix = ".leaving"

	packNameForm = "[0-9a-f]{32}"
)

var (
	ticketLine  = regexp.MustCompile(packsFolder + "/(" + packNameForm + `)\` + packSuffix + ` ?(\d*)`)
	leavingName = regexp.MustCompile("^(" + packNameForm + `)\.(.+)\` + leavingSuffix + "$")
	packName    = regexp.MustCompile("^(" + packNameForm + `)\` + packSuffix + "$")
	draftName   = regexp.MustCompile("^(" + packNameForm + `)\` + draftSuffix + "$")
)

type ticket struct {
	pack  string // its name
	calls int    // that were captured, so that a new one gets the next number even while the pack is away
}

// text says all twice, so that one damaged byte does not cut a session off from its pack.
func (t ticket) text() string {
	line := fmt.Sprintf("../%s/%s%s %d\n", packsFolder, t.pack, packSuffix, t.calls)
	return line + line
}

// packFile is the path of a pack, or of a file that belongs to it.
func packFile(root, name, suffix string) string { return filepath.Join(root, packsFolder, name+suffix) }

func leavingFile(root, name, id string) string { return packFile(root, name, "."+id+leavingSuffix) }

// readTicket gives the zero value for a session without one. Of two lines that differ, it takes the one whose pack is there.
func readTicket(dir string) (t ticket) {
	text, err := os.ReadFile(filepath.Join(dir, ticketFile))
	if err != nil {
		return t
	}
	for _, line := range ticketLine.FindAllStringSubmatch(string(text), 2) {
		name := line[1]
		if t.pack == "" || name != t.pack && isMissing(packFile(filepath.Dir(dir), t.pack, packSuffix)) {
			calls, _ := strconv.Atoi(line[2]) // 0 if it is damaged
			t = ticket{name, calls}
		}
	}
	return t
}

// packNamedIn gives the name of a session's pack, or "" if it has none.
func packNamedIn(dir string) string { return readTicket(dir).pack }

// returnTicket says that the pack need no longer keep the session of an id, whose folder is dir.
func returnTicket(dir, id string) error {
	name := packNamedIn(dir)
	if name == "" {
		return nil
	}
	root := filepath.Dir(dir)
	err := private.MakeFolder(filepath.Join(root, packsFolder)) // the packs may be away, and come back
	if err != nil {
		return err
	}
	err = rename(filepath.Join(dir, ticketFile), leavingFile(root, name, id))
	if errors.Is(err, fs.ErrNotExist) { // another host has returned it
		return nil
	}
	return err
}
