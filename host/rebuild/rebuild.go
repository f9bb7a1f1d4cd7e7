// Package rebuild stores the calls that DSH's logs tell of and the dumps lack. It calls no model.
package rebuild

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/capture"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Logs is what DSH has of its sessions. A *dsh.Client is one.
type Logs interface {
	LoggedSessions(ctx context.Context) ([]string, error)
	ReadCalls(ctx context.Context, query dsh.CallQuery, reader dsh.CallReader) error
}

// Rebuilder is safe for concurrent use. Two runs on one session store each call once.
type Rebuilder struct {
	logs    Logs
	library *library.Library
}

// New returns a rebuilder of a library's dumps.
func New(logs Logs, lib *library.Library) *Rebuilder { return &Rebuilder{logs, lib} }

// Progress is told how much of the work is done.
type Progress func(done, total int64)

// sessionSteps is what each session counts for in Progress.
const sessionSteps = 1000

// ErrNoTarget reports a request that does not say which sessions to rebuild.
var ErrNoTarget = worded.New(text.NoRebuildTarget)

// Run does what a request asks. Among several sessions, one that fails is named and passed over.
// What was stored before an error stays.
func (r *Rebuilder) Run(ctx context.Context, request *api.RebuildRequest, progress Progress) (*api.Rebuild, error) {
	ids, err := r.targets(ctx, request)
	if err != nil {
		return nil, err
	}
	if !request.Estimate {
		output := capture.NewOutputFolder(r.library.Settings)
		if err := output.Await(time.Now()); err != nil {
			return nil, err
		}
	}
	result := &api.Rebuild{Reply: api.Success, Sessions: []api.RebuiltSession{}, Failed: []api.RebuildFailure{}}
	// DSH lists the newest first. We start at the oldest, so that a parent is rebuilt before its branches.
	for n := range ids {
		id := ids[len(ids)-1-n]
		advance := func(steps int) { progress(int64(n*sessionSteps+steps), int64(len(ids)*sessionSteps)) }
		rebuilt, err := r.rebuildSession(ctx, id, request, advance)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			result.Checked++
		case request.ID != "", errors.Is(err, dsh.ErrAbsent):
			return nil, worded.New(text.RebuildFailedFor, id, err)
		case errors.Is(err, dump.ErrDeleted):
			result.Deleted++
			rebuilt.Calls = 0
		case request.All && errors.Is(err, dsh.ErrNoSession): // it has a log, in which DSH finds no session
			result.Failed = append(result.Failed, api.RebuildFailure{ID: id, Error: worded.Problemf(text.NoLogHeader)})
		default:
			result.Failed = append(result.Failed, api.RebuildFailure{ID: id, Error: worded.Problem(err)})
		}
		if rebuilt.Calls > 0 {
			result.Sessions = append(result.Sessions, rebuilt)
			result.Calls += rebuilt.Calls
			result.Bytes += rebuilt.Bytes
		}
		advance(sessionSteps)
	}
	slices.Reverse(result.Sessions)
	return result, nil
}

func (r *Rebuilder) targets(ctx context.Context, request *api.RebuildRequest) ([]string, error) {
	one, some := request.ID != "", request.IDs != nil
	switch {
	case one && !some && !request.All:
		return []string{request.ID}, nil
	case some && !one && !request.All:
		return request.IDs, nil
	case request.All && !one && !some:
		return r.logs.LoggedSessions(ctx)
	default:
		return nil, ErrNoTarget
	}
}

// rebuildSession stores the calls that one dump lacks. Even with an error, it tells what it had stored by then.
func (r *Rebuilder) rebuildSession(
	ctx context.Context, id string, request *api.RebuildRequest, advance func(steps int),
) (api.RebuiltSession, error) {
	named := request.ID != ""
	if !named && r.library.WasDeleted(api.DumpID(id)) {
		return api.RebuiltSession{}, dump.ErrDeleted
	}
	pass := &pass{library: r.library, estimate: request.Estimate, named: named, advance: advance}
	pass.result.ID = id
	defer pass.close()
	err := r.logs.ReadCalls(ctx, dsh.CallQuery{ID: id, Requests: true}, pass)
	return pass.result, err
}
