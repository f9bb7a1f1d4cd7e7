package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Rebuild is one request to rebuild calls from DSH's logs, or to estimate that. The zero value is idle.
type Rebuild struct {
	Share     float64 // of the work that is done
	Result    *api.Rebuild
	Err       error
	Cancelled bool

	job     job[api.Rebuild]
	request task
}

// Running reports whether the host is at work.
func (r *Rebuild) Running() bool { return r.job.running() }

// start runs ended once the host has answered, whatever it says.
func (r *Rebuild) start(scope *loop.Scope, request api.RebuildRequest, ended func()) {
	if r.Running() {
		return
	}
	*r = Rebuild{}
	request.Job = r.job.begin(scope, func(progress *api.Progress[api.Rebuild]) {
		r.Share = shareDone(progress)
	})
	r.request.set(post(scope, "rebuild", request, func(result *api.Rebuild, err error) {
		r.job.end()
		r.Result = result
		r.Cancelled = Code(err) == api.CodeCancelled
		if !r.Cancelled {
			r.Err = err
		}
		ended()
	}))
}

// abandon cancels the work and does not wait for the host's answer.
func (r *Rebuild) abandon(scope *loop.Scope) {
	r.job.abandon(scope)
	r.request.stop()
}

// Past is what DSH's log of a session has and its dump lacks, and the work of rebuilding that.
type Past struct {
	Loaded[api.Past]
	Rebuild Rebuild
	Earlier *EarlierFolders // looked into only if calls are missing

	scope     *loop.Scope
	sessionID string
	rebuilt   func()
}

// NewPast asks once. rebuilt runs after the dump may have gained calls.
func NewPast(scope *loop.Scope, sessionID string, rebuilt func()) *Past {
	p := &Past{scope: scope, sessionID: sessionID, rebuilt: rebuilt}
	p.Earlier = NewEarlierFolders(scope, api.DumpID(sessionID), func() {
		p.Retry()
		rebuilt()
	})
	load(scope, &p.Loaded, Route("past", "id", sessionID), func() {
		if p.Missing() > 0 {
			p.Earlier.Load()
		}
	})
	return p
}

// Missing counts the calls that can be rebuilt, as far as is known.
func (p *Past) Missing() int {
	if p.Value == nil {
		return 0
	}
	return p.Value.Missing
}

// Start rebuilds the session.
func (p *Past) Start() {
	p.Rebuild.start(p.scope, api.RebuildRequest{ID: p.sessionID}, func() {
		if p.Rebuild.Result != nil {
			p.Value = nil // so that what has been done is not offered again meanwhile
		}
		p.Retry()
		p.rebuilt()
	})
}

// Cancel stops the rebuilding.
func (p *Past) Cancel() { p.Rebuild.job.cancel(p.scope) }

// RebuildAll lists what all sessions lack, rebuilds that once the user agrees, and then shows what to change in them.
// The zero value is shut.
type RebuildAll struct {
	IsOpen     bool
	Plan, Work Rebuild
	Findings   Scanned[api.Findings] // of all sessions, once there is nothing left to rebuild
	Unfolded   bool
	Evidence   *Explanation

	scope   *loop.Scope
	rebuilt func()
}

// Open starts the listing. rebuilt runs after dumps may have gained calls.
func (a *RebuildAll) Open(scope *loop.Scope, rebuilt func()) {
	*a = RebuildAll{IsOpen: true, Evidence: NewExplanation(scope, ""), scope: scope, rebuilt: rebuilt}
	a.List()
}

// List starts over.
func (a *RebuildAll) List() {
	a.Work = Rebuild{}
	a.Plan.start(a.scope, api.RebuildRequest{All: true, Estimate: true}, func() {
		if a.Plan.Result != nil && len(a.Plan.Result.Sessions) == 0 {
			a.loadFindings()
		}
	})
}

// Start rebuilds the sessions that were listed, and no others.
func (a *RebuildAll) Start() {
	var request api.RebuildRequest
	for _, session := range a.Plan.Result.Sessions {
		request.IDs = append(request.IDs, session.ID)
	}
	a.Work.start(a.scope, request, func() {
		a.rebuilt()
		if a.Work.Result != nil {
			a.loadFindings()
		}
	})
}

func (a *RebuildAll) loadFindings() {
	const ever = "1970-01-01"
	scan(a.scope, &a.Findings, Route("findings", "since", ever))
}

// Cancel stops the rebuilding.
func (a *RebuildAll) Cancel() { a.Work.job.cancel(a.scope) }

// Close ends all work.
func (a *RebuildAll) Close() {
	if !a.IsOpen {
		return
	}
	a.IsOpen = false
	a.Plan.abandon(a.scope)
	a.Work.abandon(a.scope)
	a.Findings.drop()
	a.Evidence.Close()
}
