package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Destination is where the user sends an export.
type Destination string

// The destinations. The last two are named after the page's effects.
const (
	ToFolder    Destination = "folder"
	ToDownload  Destination = "download"
	ToClipboard Destination = "copy"
)

const largestCopy = 32 << 20

// Export is one export, from choosing its options to its result. Each change of an option is reviewed anew.
type Export struct {
	ExportOptions
	Prefs  *Prefs
	Viewer *Viewer // whose selection can be exported; nil in a session's header

	Review    *api.ExportResult // stays on show while another is made
	Reviewing bool
	To        Destination // "" until the user starts the export
	Share     float64     // of the work that is done, from 0 to 1
	Stopping  bool
	Cancelled bool
	Result    *api.ExportResult
	Err       error
	Opener    FolderOpener

	scope     *loop.Scope
	id        string
	job       job[api.ExportResult]
	work      task
	delivered bool // the browser has the file, and only the host's report on it is awaited
	closed    bool
}

// ExportEntries starts on an export of what is selected in a viewer, or of everything if nothing is.
func ExportEntries(scope *loop.Scope, v *Viewer) *Export {
	x := newExport(scope, v.ID, ScopeSession)
	x.Viewer = v
	if v.SelectedCount() > 0 {
		x.Scope = ScopeSelection
	}
	return x
}

// ExportTurn starts on an export of a dump's newest turn.
func ExportTurn(scope *loop.Scope, id string) *Export { return newExport(scope, id, ScopeTurn) }

func newExport(scope *loop.Scope, id string, of ExportScope) *Export {
	x := &Export{scope: scope, id: id, Reviewing: true}
	x.ExportOptions = ExportOptions{Scope: of, Masked: true, kept: map[string]bool{}}
	x.Prefs = LoadPrefs(scope, x.Changed)
	return x
}

// Working reports whether the export is being written.
func (x *Export) Working() bool { return x.To != "" && x.Result == nil }

// CanCopy reports whether the export is small enough for a clipboard, as far as is known.
func (x *Export) CanCopy() bool { return x.Review == nil || x.Review.TotalBytes <= largestCopy }

// Changed reviews the export with the options as they now are, or writes it if Start was waiting for them.
// It does nothing while Prefs is busy storing a change, and runs again when that is done.
func (x *Export) Changed() {
	switch {
	case x.closed || x.Result != nil || x.Prefs.Busy():
	case x.To != "" && x.Prefs.Err != nil: // the export would lack a term or a filter that the user has just set
		x.end(x.Prefs.Err)
	case x.To != "":
		x.write()
	default:
		x.Reviewing = true
		x.Err = nil
		x.Cancelled = false
		route, body := x.begin(api.DeliverReview)
		x.work.set(post(x.scope, route, body, func(review *api.ExportResult, err error) {
			x.Review = review
			x.end(err)
		}))
	}
}

// Start writes the export. Text to mask that was typed and not added yet counts too.
func (x *Export) Start(to Destination) {
	if x.To != "" {
		return
	}
	x.stop()
	x.takeDraft()
	if x.Reviewing || x.Prefs.Busy() {
		x.Review = nil // it was made with other options, and no new one will come
	}
	x.To = to
	x.Reviewing = false
	x.Err = nil
	x.Cancelled = false
	if !x.Prefs.Busy() {
		x.write()
	}
}

func (x *Export) write() {
	if x.To == ToFolder {
		route, body := x.begin(api.DeliverFolder)
		x.work.set(post(x.scope, route, body, func(result *api.ExportResult, err error) {
			x.Result = result
			x.end(err)
		}))
		return
	}
	route, body := x.begin(api.DeliverReply)
	x.work.set(x.scope.Call(string(x.To), request{Route: route, Body: body}, func(_ string, err error) {
		if err != nil {
			x.end(err)
			return
		}
		x.delivered = true
		x.work.set(get(x.scope, x.job.progressRoute(), func(progress *api.Progress[api.ExportResult], _ error) {
			x.Result = x.Review // the next best report, if the host gives none
			if progress != nil && progress.Result != nil {
				x.Result = progress.Result
			}
			x.end(nil)
		}))
	}))
}

// begin makes the request of a new job, and follows its progress.
func (x *Export) begin(deliver string) (route string, body api.ExportRequest) {
	x.stop()
	return x.request(deliver, x.job.begin(x.scope, x.advanced))
}

func (x *Export) advanced(progress *api.Progress[api.ExportResult]) {
	if progress.Total > 0 {
		x.Share = shareDone(progress)
	}
}

func (x *Export) end(err error) {
	x.job.end()
	x.stop()
	x.Reviewing = false
	x.Stopping = false
	x.delivered = false
	x.Err = err
	x.Cancelled = Code(err) == api.CodeCancelled
	if x.Cancelled {
		x.Err = nil
	}
	if x.Result == nil {
		x.To = ""
	}
}

// stop drops the running job.
func (x *Export) stop() {
	x.job.abandon(x.scope)
	x.Share = 0
	x.work.stop()
}

// Cancel stops the writing.
// For the exports folder it waits for the host's answer, since the file may just have been finished.
func (x *Export) Cancel() {
	if x.delivered {
		return
	}
	if x.To == ToFolder && x.job.running() {
		x.Stopping = true
		x.job.cancel(x.scope)
		return
	}
	x.stop()
	x.To = ""
	x.Cancelled = true
}

// Close ends all work.
func (x *Export) Close() {
	x.closed = true
	x.stop()
}

// ShowFolder opens the exports folder.
func (x *Export) ShowFolder() { x.Opener.open(x.scope, api.RevealRequest{Which: "exports"}) }
