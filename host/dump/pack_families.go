package dump

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// family is some sessions that go into one pack, parents first. A wrong grouping only makes packs larger.
type family struct {
	pack  string // its name
	ids   []string
	bytes int64 // of their plain files
}

// families groups those of ids that have plain files.
func (s *folderStore) families(ids []string) []family {
	byPack := map[string]*family{}
	packOf := map[string]string{} // by founder
	depths := map[string]int{}
	names := s.packNames()
	for _, id := range ids {
		dir, err := s.Place(id)
		files := statFolder(dir)
		if err != nil || !files.hasPlainFiles {
			continue
		}
		line := s.ancestry(id)
		founder := line[len(line)-1]
		if packOf[founder] == "" {
			packOf[founder] = names.packFor(s.dir(founder))
		}
		name := packOf[founder]
		if byPack[name] == nil {
			byPack[name] = &family{pack: name}
		}
		byPack[name].ids = append(byPack[name].ids, id)
		byPack[name].bytes += files.bytes
		depths[id] = len(line)
	}
	var families []family
	for _, name := range slices.Sorted(maps.Keys(byPack)) {
		f := *byPack[name]
		slices.SortFunc(f.ids, func(a, b string) int { return cmp.Or(depths[a]-depths[b], cmp.Compare(a, b)) })
		families = append(families, f)
	}
	return families
}

// ancestry lists a session and its parents, as far as they have dumps.
func (s *folderStore) ancestry(id string) (line []string) {
	for !slices.Contains(line, id) {
		line = append(line, id)
		parent := s.Meta(id).Parent
		if parent != "" && s.Holds(api.DumpID(parent)) {
			id = api.DumpID(parent)
		}
	}
	return line
}

// A pack's name is its family's mark, and then as many random digits. So a new pack never takes the name of one that
// was moved away, and that may be put back over it.
const markDigits = 16

// packNames has the packs that are there, by their mark.
type packNames map[string]string

func (s *folderStore) packNames() packNames {
	names := packNames{}
	files, _ := os.ReadDir(s.dir(packsFolder)) // without them, each family gets a new pack
	for _, f := range files {
		found := packName.FindStringSubmatch(f.Name())
		if found != nil {
			names[found[1][:markDigits]] = found[1]
		}
	}
	return names
}

// packFor finds or names the pack of a session that has no parent here. The mark goes by the first prompt, which forks
// still share once their parent is deleted, or if it was never recorded.
func (names packNames) packFor(founderDir string) string {
	mark := packNamedIn(founderDir)
	if mark == "" {
		sum := sha256.Sum256([]byte(cmp.Or(firstPrompt(founderDir), filepath.Base(founderDir))))
		mark = hex.EncodeToString(sum[:])
	}
	mark = mark[:markDigits]
	if names[mark] == "" {
		names[mark] = fmt.Sprintf("%s%016x", mark, rand.Uint64())
	}
	return names[mark]
}

// firstPrompt is the hash of the first prompt near the start of a session's objects, or "".
func firstPrompt(dir string) string {
	const near = 1 << 20
	files := openSessionFiles(dir, ignoreDamage)
	defer files.close()
	objects, _ := files.open(ObjectsFile) // one that cannot be read has none
	objects.size = min(objects.size, near)
	objects.outline = nil
	rows, _ := scanObjects(new(cursor), objects, false, new(damageLog))
	for _, row := range rows {
		if row.class == message.Prompt {
			return row.hash.String()
		}
	}
	return ""
}
