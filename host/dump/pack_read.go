package dump

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump/pack"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// openPack is a pack that is being read.
type openPack struct {
	*pack.Reader // nil if the pack cannot be read
	path         string
	file         file
	state        fileState
}

// readPack opens the pack at a path. The caller closes it, also after an error.
func readPack(path string) (*openPack, error) {
	f, err := openPlain(path)
	p := &openPack{path: path, file: f}
	if err != nil {
		return p, err
	}
	if !f.exists() {
		return p, fs.ErrNotExist
	}
	p.state = fileState{f.size, f.modified.UnixNano()}
	p.Reader, err = pack.NewReader(path, f, f.size)
	return p, err
}

func (p *openPack) close() {
	_ = p.file.plain.Close() // only read from, and nil for one that is not there
}

func (p *openPack) damage(cause error) api.Damage {
	return api.Damage{File: path.Join(packsFolder, filepath.Base(p.path)), Reason: worded.Problem(cause)}
}

// packedSession is a session's place in a pack.
type packedSession struct {
	*openPack
	ticket ticket
	member pack.Member
	err    error // why the session cannot be had from the pack; member is then empty
}

// openPacked follows the ticket in a session's folder. It gives nil without one.
func openPacked(dir string) *packedSession {
	ticket := readTicket(dir)
	if ticket.pack == "" {
		return nil
	}
	p := &packedSession{ticket: ticket}
	p.openPack, p.err = readPack(packFile(filepath.Dir(dir), ticket.pack, packSuffix))
	if p.err == nil {
		var found bool
		p.member, found = p.Member(filepath.Base(dir))
		if !found {
			p.err = worded.New(text.PackLacksSession)
		}
	}
	if p.err != nil && packNamedIn(dir) == "" { // it was unpacked or deleted just now
		p.close()
		return nil
	}
	return p
}

// open gives a file of the session, given the plain file of the same name.
//
// Both exist only in passing. A plain file that starts with the packed one is the whole: packing or unpacking is under
// way, or was cut short. Any other was begun after the packing, and is the rest.
func (p *packedSession) open(name string, plain file, onDamage func(api.Damage)) (file, error) {
	stored, found := p.member.File(name)
	if !found {
		return plain, nil
	}
	content, err := p.Open(stored, func(lost *pack.FrameError) { onDamage(p.damage(lost)) })
	if err != nil {
		return file{}, err
	}
	// The pack's date, so that an index starts anew when a damaged pack is replaced by a sound copy.
	packed := file{ReaderAt: content, size: stored.Size, modified: p.file.modified, outline: p.outlineOf(name)}
	if !plain.exists() {
		return packed, nil
	}
	whole, err := startsWith(plain, packed, stored.Checksum)
	if whole || err != nil {
		return plain, err
	}
	return continued(packed, plain), nil
}

func startsWith(plain, packed file, written uint32) (bool, error) {
	if plain.size < packed.size {
		return false, nil
	}
	sum, err := pack.Checksum(context.Background(), plain, packed.size)
	if sum == written || err != nil {
		return err == nil, err
	}
	// What is unpacked from a damaged pack has the same gaps as the pack.
	asRead, err := pack.Checksum(context.Background(), packed, packed.size)
	return sum == asRead, err
}

// continued is a packed file and the plain one that goes on from it, as one.
func continued(packed, rest file) file {
	pieces := joined{io.NewSectionReader(packed, 0, packed.size)}
	if !strings.HasSuffix(packed.tail(packed.size), "\n") {
		pieces = append(pieces, io.NewSectionReader(strings.NewReader("\n"), 0, 1))
	}
	pieces = append(pieces, io.NewSectionReader(rest, 0, rest.size))
	whole := file{ReaderAt: pieces, modified: rest.modified, plain: rest.plain, outline: packed.outline}
	for _, piece := range pieces {
		whole.size += piece.Size()
	}
	return whole
}

// joined reads its pieces end to end.
type joined []*io.SectionReader

func (j joined) ReadAt(into []byte, offset int64) (read int, err error) {
	for _, piece := range j {
		if offset >= piece.Size() {
			offset -= piece.Size()
			continue
		}
		count, err := piece.ReadAt(into[read:], offset)
		read += count
		if !errors.Is(err, io.EOF) {
			return read, err
		}
		offset = 0
	}
	return read, io.EOF
}

// writtenAt is when a file of the session was last written to, which packing does not change.
func (s *sessionFiles) writtenAt(name string, f file) time.Time {
	if f.plain != nil {
		return f.modified
	}
	stored, _ := s.inPack().member.File(name)
	return stored.Modified
}

// packDamage says why the session cannot be had whole from its pack, as far as is known without reading it.
func (s *sessionFiles) packDamage() []api.Damage {
	switch p := s.inPack(); {
	case p != nil && p.err != nil:
		return []api.Damage{p.damage(p.err)}
	case p != nil && p.member.Damaged:
		return []api.Damage{p.damage(worded.New(text.PackWasDamaged))}
	default:
		return nil
	}
}

// callsOutOfReach counts the session's calls that are in a pack which cannot be read just now.
func (s *sessionFiles) callsOutOfReach() int {
	p := s.inPack()
	if p == nil || p.err == nil {
		return 0
	}
	return p.ticket.calls
}

// checkPacked reads all that the session has in a pack, so that onDamage learns of all that is wrong with it.
func (s *sessionFiles) checkPacked(ctx context.Context) error {
	p := s.inPack()
	for _, damage := range s.packDamage() {
		s.onDamage(damage)
	}
	if p == nil || p.Reader == nil {
		return nil
	}
	for _, cause := range p.TableDamage() {
		s.onDamage(p.damage(cause))
	}
	for _, stored := range p.member.Files {
		f, err := p.open(stored.Name, file{}, s.onDamage)
		if err != nil {
			return err
		}
		_, err = pack.Checksum(ctx, f, f.size)
		if err != nil {
			return err
		}
	}
	return nil
}
