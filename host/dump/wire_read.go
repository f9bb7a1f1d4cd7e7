package dump

import (
	"encoding/json"
	"errors"
	"slices"
	"sort"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrBodyDamaged reports a stored body that cannot be put together as it was sent.
var ErrBodyDamaged = worded.New(text.BodyDamaged, WireFile)

// wireIndex knows where the lines of WireFile stand. It is read only once a body is asked for or written.
type wireIndex struct {
	mu     sync.Mutex
	read   cursor
	epoch  *epoch
	bodies map[string]*storedBody // by call id
	blobs  map[Hash]storedText
}

// epoch stands for one reading of the file from its start. A new one begins when the file was replaced or edited.
type epoch struct{ _ byte } // not empty, or all would have one address

// use runs work on the index once it has read what was appended. Lines that cannot be read are passed over:
// a call that needs one says so.
func (x *wireIndex) use(files *sessionFiles, work func(file) error) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	f, err := files.open(WireFile)
	if err != nil {
		return err
	}
	defer files.release(f)
	if x.bodies == nil || !x.read.continues(f) {
		x.read = cursor{name: WireFile}
		x.epoch = new(epoch)
		x.bodies = map[string]*storedBody{}
		x.blobs = map[Hash]storedText{}
	}
	if err := x.read.advance(f, x.addLine, func(int32) {}); err != nil {
		return err
	}
	return work(f)
}

func (x *wireIndex) addLine(line string, at span) {
	body, blob, err := parseWireLine(line, at)
	switch {
	case err != nil:
	case blob != nil:
		x.blobs[*blob] = body.text
	default:
		body.base = x.bodies[body.baseID]
		x.bodies[body.callID] = body
	}
}

// Exchange reads the HTTP request of a call, or of the call that it was forwarded as.
// If none was kept, the error is a wire.AbsentError.
func (d *Dump) Exchange(call *Call) (*wire.Exchange, error) {
	call = d.sender(call)
	exchange := new(wire.Exchange)
	err := d.index.wire.use(d.files, func(f file) error {
		stored := d.index.wire.bodies[call.ID]
		switch {
		case stored == nil && call.ID != "" && !call.Answered():
			return wire.AbsentError{Why: wire.Pending}
		case stored == nil:
			return wire.AbsentError{Why: wire.Unrecorded}
		case stored.absence != "":
			return wire.AbsentError{Why: stored.absence}
		}
		http, err := f.read(stored.http)
		if err != nil {
			return err
		}
		if json.Unmarshal([]byte(http), exchange) != nil {
			return ErrBodyDamaged
		}
		exchange.Body, err = d.index.wire.assemble(f, stored)
		return err
	})
	if err != nil {
		return nil, worded.New(text.InCall, call.Seq, err)
	}
	return exchange, nil
}

// sender follows a call that a plugin forwarded to the last that it was forwarded as.
func (d *Dump) sender(call *Call) *Call {
	sender := call
	chain := []string{call.ID}
	for _, later := range d.Calls[slices.Index(d.Calls, call)+1:] {
		if later.ForwardedBy != "" && slices.Contains(chain, later.ForwardedBy) {
			chain = append(chain, later.ID)
			sender = later
		}
	}
	return sender
}

// gap is a stretch of the body being assembled, whose bytes stand at from in the body being looked at.
type gap struct {
	target []byte
	from   int
}

// assemble follows a body's copied parts back through its bases, until each byte is found where it was new.
// No earlier body is put together on the way.
func (x *wireIndex) assemble(f file, wanted *storedBody) (string, error) {
	body := make([]byte, wanted.size)
	gaps := []gap{{target: body}}
	for stored := wanted; len(gaps) > 0; stored = stored.base {
		if stored == nil {
			return "", ErrBodyDamaged
		}
		var err error
		if gaps, err = x.fill(f, stored, gaps); err != nil {
			return "", err
		}
	}
	if checksum(rawjson.View(body)) != wanted.crc {
		return "", ErrBodyDamaged
	}
	return rawjson.View(body), nil
}

// fill copies into gaps what one stored body has of them, and returns what is left to find in its base.
func (x *wireIndex) fill(f file, stored *storedBody, gaps []gap) (left []gap, err error) {
	texts := map[storedText]string{}
	for _, g := range gaps {
		if g.from+len(g.target) > stored.size {
			return nil, ErrBodyDamaged
		}
		i := sort.Search(len(stored.parts), func(i int) bool { return stored.parts[i].start > g.from }) - 1
		for ; len(g.target) > 0; i++ {
			part := stored.parts[i]
			skipped := g.from - part.start
			piece := gap{g.target[:min(len(g.target), part.Length-skipped)], part.From + skipped}
			g = gap{g.target[len(piece.target):], g.from + len(piece.target)}
			switch part.Kind {
			case wire.Copied:
				left = append(left, piece)
			case wire.New:
				err = piece.fillFrom(f, stored.text, texts)
			case wire.Blob:
				err = piece.fillFrom(f, x.blobs[part.blob], texts)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return left, nil
}

func (g gap) fillFrom(f file, at storedText, known map[storedText]string) error {
	text, ok := known[at]
	if !ok {
		var err error
		if text, err = f.readText(at); err != nil {
			return errors.Join(ErrBodyDamaged, err)
		}
		known[at] = text
	}
	if g.from+len(g.target) > len(text) {
		return ErrBodyDamaged
	}
	copy(g.target, text[g.from:])
	return nil
}
