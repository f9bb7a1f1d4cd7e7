package dump

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Audit is what a check of every line and hash of one session found.
type Audit struct {
	Objects   int `json:"objects"`
	Requests  int `json:"requests"`
	Responses int `json:"responses"`
	// Damage has what is wrong with the session's pack, and the first bad line of each file that has one.
	Damage []api.Damage `json:"damage"`

	unparsed bool // a line of objects.jsonl goes on after its value
}

// note keeps a fault if it is the first of its file.
func (a *Audit) note(faults ...api.Damage) {
	for _, fault := range faults {
		if i := slices.IndexFunc(a.Damage, func(d api.Damage) bool { return d.File == fault.File }); i < 0 {
			a.Damage = append(a.Damage, fault)
		} else if fault.Line < a.Damage[i].Line {
			a.Damage[i] = fault
		}
	}
}

func (a *Audit) noteError(file string, at span, err error) {
	if err != nil {
		a.note(api.Damage{File: file, Line: int(at.line), Reason: worded.Problem(err)})
	}
}

// Audit reads all of a session and recomputes every hash, also of values that no request uses.
// advance is told each share of the work that is done, from any goroutine; the shares add up to at most 1.
func (x *Index) Audit(ctx context.Context, advance func(share float64)) (*Audit, error) {
	audit, err := x.auditFiles(ctx, advance)
	if err != nil {
		return nil, err
	}
	var lost damageLog
	files := openSessionFiles(x.dir, lost.addOnce)
	defer files.close()
	err = files.checkPacked(ctx)
	audit.Damage = slices.Insert(audit.Damage, 0, lost.listed...)
	if err != nil || !files.hasFilling() {
		return audit, err
	}
	filled, err := x.fillingIndex().auditFiles(ctx, func(float64) {})
	if err != nil {
		return nil, err
	}
	audit.Objects += filled.Objects
	audit.Requests += filled.Requests
	audit.Responses += filled.Responses
	for _, damage := range filled.Damage {
		damage.File = fillingPrefix + damage.File
		audit.note(damage)
	}
	return audit, nil
}

func (x *Index) auditFiles(ctx context.Context, advance func(float64)) (*Audit, error) {
	// Hashing parses each value, so a glance at its line is enough unless something turns up.
	audit, err := x.audit(ctx, false, advance)
	if err != nil || len(audit.Damage) == 0 && !audit.unparsed {
		return audit, err
	}
	return x.audit(ctx, true, func(float64) {})
}

func (x *Index) audit(ctx context.Context, thorough bool, advance func(float64)) (*Audit, error) {
	s := newIndexState(thorough)
	d := x.newDump()
	defer d.Close()
	if err := d.openFiles(); err != nil {
		return nil, err
	}

	// A log holds only so much, so each file has its own: noise in one must not hide the first fault of another.
	var logs [3]damageLog
	var objects []objectRow
	var requests []requestRow
	var responses []responseRow
	err := parallel.All(func() (err error) {
		objects, err = scanObjects(&s.objectsRead, d.objects, thorough, &logs[0])
		return err
	}, func() (err error) {
		requests, err = scanRequests(&s.requestsRead, d.requests, &logs[1])
		return err
	}, func() (err error) {
		responses, err = scanResponses(&s.responsesRead, d.responses, &logs[2])
		return err
	})
	if err != nil {
		return nil, err
	}
	s.objects, s.byKey = make(map[Hash]*Object, len(objects)), make(map[callKey]*Call, len(requests))
	for _, row := range objects {
		s.addObject(d, row)
	}
	for _, row := range requests {
		s.addRequest(d, row)
	}
	audit := &Audit{Objects: len(objects), Requests: len(s.calls), Responses: len(responses), Damage: []api.Damage{}}
	audit.note(slices.Concat(logs[0].listed, logs[1].listed, logs[2].listed, s.damage.listed, s.passingDamage(d))...)
	audit.requests(ctx, d, s, advance) // first, since it verifies the messages on its way
	audit.objects(ctx, d, s, objects)
	for _, row := range responses {
		if s.byKey[row.key] == nil {
			audit.noteError(ResponsesFile, row.at, worded.New(text.ResponseUnasked, row.key.seq))
		}
	}
	slices.SortFunc(audit.Damage, func(a, b api.Damage) int { return cmp.Compare(a.File, b.File) })
	return audit, ctx.Err()
}

func (a *Audit) objects(ctx context.Context, d *Dump, s *indexState, rows []objectRow) {
	var unparsed atomic.Bool
	faults := make([]error, len(rows))
	parallel.For(len(rows), func(i int) {
		if ctx.Err() != nil {
			return
		}
		object := s.objects[rows[i].name]
		if object.place.Load().span != rows[i].at { // a copy that the index passes over
			object = &Object{Hash: object.Hash}
			object.place.Store(&place{span: rows[i].at})
		}
		at := object.place.Load()
		if at.verified.Load() == 0 {
			if _, err := d.readStored(object); err != nil {
				faults[i] = worded.New(text.ValueIs, err)
			}
		}
		if at.verified.Load() != at.length-1 {
			unparsed.Store(true)
		}
	})
	a.unparsed = unparsed.Load()
	for i, fault := range faults {
		a.noteError(ObjectsFile, rows[i].at, fault)
	}
}

// requests checks runs of calls side by side. Each run ends at its first fault, since only the file's first is told.
func (a *Audit) requests(ctx context.Context, d *Dump, s *indexState, advance func(float64)) {
	lookUp := func(name, hash Hash) *Object { return cmp.Or(s.objects[name], &Object{Hash: hash}) }
	runs := min(2*runtime.GOMAXPROCS(0), len(s.calls))
	faults := make([]error, len(s.calls))
	parallel.For(runs, func(run int) {
		var verifier Verifier
		for i := run * len(s.calls) / runs; i < (run+1)*len(s.calls)/runs && ctx.Err() == nil; i++ {
			if faults[i] = verifier.verify(d, s.calls[i], lookUp); faults[i] != nil {
				return
			}
			advance(1 / float64(len(s.calls)))
		}
	})
	for i, fault := range faults {
		a.noteError(RequestsFile, s.calls[i].at, fault)
	}
}
