package dump

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Index knows where everything in one session's folder stands. It holds no
// content and no open file. It is safe for concurrent use.
type Index struct {
	dir    string
	prefix string // of the names of its three files: fillingPrefix, or none
	mu     sync.Mutex
	state  *indexState
	wire   *wireIndex
}

// NewIndex prepares to read a session's folder, which need not exist yet.
func NewIndex(dir string) *Index {
	return &Index{dir: dir, state: newIndexState(false), wire: new(wireIndex)}
}

func (x *Index) path(name string) string { return filepath.Join(x.dir, x.prefix+name) }

type indexState struct {
	objectsRead, requestsRead, responsesRead cursor

	thorough bool // object lines are read in full, since a glance left something unexplained
	damage   *damageLog
	objects  map[Hash]*Object  // by name
	aliases  map[Hash][]Hash   // of the copies of a value that have its keys in other orders
	stored   []*Object         // in the order of the file
	missing  map[*Object]int32 // referred to, with the first request line that does
	calls    []*Call
	byKey    map[callKey]*Call
	folder
	filling filling

	missingListed   []api.Damage
	missingUnlisted int
}

func newIndexState(thorough bool) *indexState {
	return &indexState{
		objectsRead:   cursor{name: ObjectsFile},
		requestsRead:  cursor{name: RequestsFile},
		responsesRead: cursor{name: ResponsesFile},
		thorough:      thorough,
		damage:        new(damageLog),
		missing:       map[*Object]int32{},
		aliases:       map[Hash][]Hash{},
		folder:        folder{resumable: map[int]bool{}},
	}
}

// Dump is a session as it stood when opened. It is safe for concurrent use and must be closed.
type Dump struct {
	ID string
	// Calls are in file order, with those of the filling among them by time. A later Dump of the same Index
	// starts with the same pointers unless the files were replaced or the filling has changed.
	Calls []*Call
	// Revision changes whenever one of the files does.
	Revision string
	// Filled counts the calls that come from the filling.
	Filled int

	index                        *Index
	files                        *sessionFiles
	objects, requests, responses file
	filling                      *Dump // has only its files; nil without any

	lookUp          objectFinder
	damage          *damageLog
	passing         []api.Damage // what a later append may yet mend
	passingUnlisted int
}

// objectFinder returns the object of a name, which is one with that hash even if it is missing.
type objectFinder func(name, hash Hash) *Object

// Open reads what was appended since the last time and returns the session.
func (x *Index) Open() (*Dump, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.open()
}

func (x *Index) newDump() *Dump {
	d := &Dump{ID: filepath.Base(x.dir), index: x, damage: new(damageLog)}
	d.files = openSessionFiles(x.dir, func(damage api.Damage) { d.damage.addOnce(damage) })
	return d
}

// Index is the index that the dump was opened from.
func (d *Dump) Index() *Index { return d.index }

func (x *Index) open() (*Dump, error) {
	d := x.newDump()
	err := errors.Join(d.openFiles(), d.openFilling())
	if err == nil {
		err = x.refresh(d)
	}
	if err == nil {
		err = x.state.listCalls(d)
	}
	if err != nil {
		x.state = newIndexState(false)
		d.Close()
		return nil, worded.New(text.CannotReadDump, err)
	}
	state := x.state
	d.lookUp = func(name, hash Hash) *Object {
		x.mu.Lock()
		defer x.mu.Unlock()
		return state.named(name, hash)
	}
	d.passing = append(x.state.passingDamage(d), d.files.packDamage()...)
	d.passingUnlisted = x.state.missingUnlisted
	d.Revision = d.filesRevision() + d.filling.filesRevision()
	return d, nil
}

func (d *Dump) filesRevision() (revision string) {
	if d == nil {
		return ""
	}
	for _, f := range []file{d.objects, d.requests, d.responses} {
		revision += fmt.Sprintf("%x.%x.", f.size, f.modified.Nanosecond())
	}
	return revision
}

// openFiles goes against the order of writing, so that whatever a line refers to is there.
func (d *Dump) openFiles() error {
	var errs [3]error
	d.responses, errs[0] = d.files.open(d.index.prefix + ResponsesFile)
	d.requests, errs[1] = d.files.open(d.index.prefix + RequestsFile)
	d.objects, errs[2] = d.files.open(d.index.prefix + ObjectsFile)
	return errors.Join(errs[:]...)
}

// Close releases the files.
func (d *Dump) Close() { d.files.close() }

func (x *Index) refresh(d *Dump) error {
	s := x.state
	continues := s.objectsRead.continues(d.objects) && s.requestsRead.continues(d.requests) &&
		s.responsesRead.continues(d.responses)
	if !continues || s.filling.revision != d.filling.filesRevision() {
		x.state = newIndexState(false)
	}
	if err := x.state.extend(d); err != nil {
		return err
	}
	if len(x.state.missing) == 0 || x.state.thorough {
		return nil
	}
	// A missing object may be glued to a torn line, which a glance takes for one record.
	x.state = newIndexState(true)
	return x.state.extend(d)
}

func (s *indexState) extend(d *Dump) error {
	d.damage = s.damage
	if s.objectsRead.current(d.objects) && s.requestsRead.current(d.requests) && s.responsesRead.current(d.responses) {
		return nil
	}
	var requests []requestRow
	var responses []responseRow
	scanAsked := func() (err error) {
		requests, err = scanRequests(&s.requestsRead, d.requests, s.damage)
		return err
	}
	scanAnswered := func() (err error) {
		responses, err = scanResponses(&s.responsesRead, d.responses, s.damage)
		return err
	}
	scanValues := func() error {
		objects, err := scanObjects(&s.objectsRead, d.objects, s.thorough, s.damage)
		s.addObjects(d, objects)
		return err
	}
	const worthAThread = 64 << 10 // waking one costs more than reading the lines of one call
	var err error
	if d.objects.size-s.objectsRead.offset > worthAThread {
		err = parallel.All(scanValues, scanAsked, scanAnswered)
	} else {
		err = errors.Join(scanValues(), scanAnswered(), scanAsked())
	}
	if err != nil {
		return err
	}
	if s.byKey == nil {
		s.byKey = make(map[callKey]*Call, len(requests))
	}
	s.calls = slices.Grow(s.calls, len(requests))
	markDisowned(requests, responses)
	for _, row := range requests {
		s.addRequest(d, row)
	}
	s.listMissing()
	for i, row := range responses {
		s.highestSeq = max(s.highestSeq, row.key.seq)
		if call := s.byKey[row.key]; call != nil {
			call.response.Store(&responses[i])
		}
	}
	return nil
}

func (s *indexState) addObjects(d *Dump, rows []objectRow) {
	if s.objects == nil {
		s.objects = make(map[Hash]*Object, len(rows))
	}
	s.stored = slices.Grow(s.stored, len(rows))
	for _, row := range rows {
		s.addObject(d, row)
	}
}

func (s *indexState) addObject(d *Dump, row objectRow) {
	object := s.named(row.name, row.hash)
	if at := object.place.Load(); at == nil || at.inFilling {
		if row.name != row.hash {
			s.aliases[row.hash] = append(s.aliases[row.hash], row.name)
		}
		s.stored = append(s.stored, object)
		delete(s.missing, object)
	} else if _, err := d.readStored(object); err == nil {
		return // a second copy replaces only a damaged first
	}
	object.place.Store(&place{span: row.at, class: row.class})
}

func (s *indexState) named(name, hash Hash) *Object {
	object := s.objects[name]
	if object == nil {
		object = &Object{Hash: hash}
		s.objects[name] = object
	}
	return object
}

// refer returns the object that a request line names.
func (s *indexState) refer(name, hash Hash, line int32) *Object {
	object := s.named(name, hash)
	if object.Size() == 0 && s.missing[object] == 0 {
		s.missing[object] = line
	}
	return object
}

func (s *indexState) passingDamage(d *Dump) (list []api.Damage) {
	for c, f := range map[*cursor]file{&s.objectsRead: d.objects, &s.requestsRead: d.requests, &s.responsesRead: d.responses} {
		if !c.unfinished {
			continue
		}
		if !f.hasGrown() { // else a writer is at work
			list = append(list, api.Damage{File: c.name, Line: int(c.lines) + 1, Reason: worded.Problem(errTorn)})
		}
	}
	return append(list, s.missingListed...)
}

// listMissing names the first request lines that refer to a missing object.
func (s *indexState) listMissing() {
	perLine := map[int32]int{}
	for _, line := range s.missing {
		perLine[line]++
	}
	lines := slices.Sorted(maps.Keys(perLine))
	s.missingListed, s.missingUnlisted = nil, max(len(lines)-maxListed, 0)
	for _, line := range lines[:len(lines)-s.missingUnlisted] {
		reason := worded.Problemf(text.OfItsValues, perLine[line], ErrMissing)
		s.missingListed = append(s.missingListed, api.Damage{File: RequestsFile, Line: int(line), Reason: reason})
	}
}
