package dump

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A packed session keeps its folder, with a ticket in place of its call files. The ticket names the pack that has them.
//
// Where a ticket lies is all that a crash can leave to be decided, and it moves by one rename:
//   - in the session's folder, the session is in that pack;
//   - beside the pack, as "<pack>.<id>.leaving", the pack's copy of that session is to be taken out.

const (
	ticketFile  = "packed.txt"
	packsFolder = "_packs"

	packSuffix    = ".pack"
	draftSuffix   = ".draft"
	leavingSuffix = ".leaving"

	packNameForm = "[0-9a-f]{32}"
)

var (
	nameInTicket = regexp.MustCompile(packsFolder + "/(" + packNameForm + `)\` + packSuffix)
	leavingName  = regexp.MustCompile("^(" + packNameForm + `)\.(.+)\` + leavingSuffix + "$")
	draftName    = regexp.MustCompile("^(" + packNameForm + `)\` + draftSuffix + "$")
)

// ticketText names the pack twice, so that one damaged byte does not cut a session off from it.
func ticketText(name string) string {
	return strings.Repeat("../"+packsFolder+"/"+name+packSuffix+"\n", 2)
}

// packFile is the path of a pack, or of a file that belongs to it.
func packFile(root, name, suffix string) string { return filepath.Join(root, packsFolder, name+suffix) }

func leavingFile(root, name, id string) string { return packFile(root, name, "."+id+leavingSuffix) }

// packNamedIn gives the name of the pack that a session's ticket names, or "" without a ticket.
func packNamedIn(dir string) (name string) {
	text, err := os.ReadFile(filepath.Join(dir, ticketFile))
	if err != nil {
		return ""
	}
	for _, found := range nameInTicket.FindAllSubmatch(text, 2) {
		if name == "" || name != string(found[1]) && isMissing(packFile(filepath.Dir(dir), name, packSuffix)) {
			name = string(found[1])
		}
	}
	return name
}

// returnTicket says that the pack need no longer keep the session of an id, whose folder is dir.
func returnTicket(dir, id string) error {
	name := packNamedIn(dir)
	root := filepath.Dir(dir)
	if name == "" || isMissing(filepath.Join(root, packsFolder)) {
		return nil
	}
	return rename(filepath.Join(dir, ticketFile), leavingFile(root, name, id))
}
