// Package export writes parts of a session for people and other tools to read. An export chooses its entries, learns
// the session's secrets, has a format lay out its documents, and writes those. It knows nothing of HTTP, and never
// changes a dump.
package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/export/report"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Exporter is safe for concurrent use.
type Exporter struct {
	library   *library.Library
	explainer *explain.Explainer
	secrets   *secrets.Finder
	verified  *lru.Cache[verifiedKey, error]
	rewrites  *report.Rewrites
}

// New returns an exporter of lib's sessions.
func New(lib *library.Library) *Exporter {
	verified, _ := lru.New[verifiedKey, error](4096) // fails only for a size below 1
	return &Exporter{lib, explain.New(lib), secrets.New(lib), verified, report.NewRewrites()}
}

// Request adds what is not in the body of a route.
type Request struct {
	api.ExportRequest
	Turn     bool // the newest turn, with the filters of ui.json, and not a selection
	Protobuf bool // traces are not JSON lines
	Resource otlp.Resource
}

// Entries plans an export of chosen entries. An unknown kind is a transcript.
func (e *Exporter) Entries(request *api.ExportRequest) (*Export, error) {
	return e.Plan(&Request{ExportRequest: *request})
}

// Latest plans an export of the newest turn. Without a kind, it has the format of ui.json.
func (e *Exporter) Latest(request *api.ExportRequest) (*Export, error) {
	return e.Plan(&Request{ExportRequest: *request, Turn: true})
}

// Export is a planned export of a session as it stood. It is written once, by Stream or Save, and must be closed.
type Export struct {
	// Progress, if set, is told how far the work is. Its calls may come from any goroutine, one at a time.
	Progress func(done, total int64)
	// PromptID is DSH's id of the last prompt of a chosen turn, or "".
	PromptID string

	exporter   *Exporter
	request    Request
	masking    *mask.Options // nil for an exact copy
	source     *document.Source
	result     api.ExportResult
	progress   progress
	inHand     *semaphore.Weighted // the bytes that are being rendered
	stopPacing func()

	// Prepare fills these in.
	documents []document.Document
	title     string // masked, and fit for a file name
}

// Plan chooses what a request asks for, or says why it cannot be exported.
func (e *Exporter) Plan(request *Request) (*Export, error) {
	x := &Export{exporter: e, request: *request, result: api.ExportResult{Reply: api.Success}}
	prefs, err := e.library.Settings.Prefs()
	if request.Mask == nil || *request.Mask {
		if errors.Is(err, settings.ErrTermsUnreadable) {
			return nil, err
		}
		x.masking = maskOptions(prefs.Sharing, &request.ExportRequest)
	}
	x.result.Warning = worded.Problem(err)
	if len(request.Add) > settings.MostTerms {
		return nil, settings.ErrTooManyTerms
	}
	opened, err := e.library.Open(request.ID)
	if err != nil {
		return nil, err
	}
	x.inHand = semaphore.NewWeighted(mostInHand)
	x.stopPacing = startPacing()
	x.source = &document.Source{Session: opened, Lang: text.ParseLang(request.Lang)}
	x.source.Reasoning = prefs.Sharing.Reasoning
	if request.Reasoning != nil {
		x.source.Reasoning = *request.Reasoning
	}
	if err := x.choose(prefs); err != nil {
		x.Close()
		return nil, err
	}
	return x, nil
}

// ErrPacked is why a body that is still compressed cannot be masked.
var ErrPacked = worded.New(text.BodyCompressed)

// Masker returns a masker for one text of a session that leaves by another way than an export, such as Copy.
func (e *Exporter) Masker(ctx context.Context, s *session.Session) (*mask.Masker, error) {
	prefs, err := e.library.Settings.Prefs()
	if errors.Is(err, settings.ErrTermsUnreadable) {
		return nil, err
	}
	return e.secrets.For(ctx, s, *maskOptions(prefs.Sharing, new(api.ExportRequest)), nil)
}

func maskOptions(prefs api.SharingPrefs, request *api.ExportRequest) *mask.Options {
	options := &mask.Options{Terms: prefs.Terms, Added: request.Add, Keep: request.Keep, Contacts: request.Contacts}
	if prefs.HomePaths {
		options.Home, _ = os.UserHomeDir() // without one there is nothing to mask
	}
	return options
}

func (x *Export) choose(prefs api.Prefs) (err error) {
	s := x.source
	if x.request.Turn {
		err = x.chooseTurn(prefs.Export)
	} else {
		s.Chosen, err = selected(s.Session, &x.request.ExportRequest)
	}
	if err != nil {
		if count, place := s.Damage(); count > 0 {
			return worded.New(text.WithDetail, err, place)
		}
		return err
	}
	x.result.Entries = s.Chosen.Len()
	x.result.Basis = x.basis(prefs)
	if x.request.Basis != "" && x.request.Basis != x.result.Basis {
		return worded.Refuse(api.CodeChanged, text.ExportOutdated)
	}
	return nil
}

// basis is a hash of the stored options and, for a turn, of its prompt. If it differs from that of a review, the
// export is not the one that was reviewed. A session or a turn that only grows keeps its basis.
func (x *Export) basis(prefs api.Prefs) string {
	parts := []any{prefs.Sharing}
	if turn := x.source.Turn; turn != nil {
		parts = append(parts, prefs.Export, turn.Prompt.Hash)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:8])
}

// warn adds a line to the result's warning. A reader who names no language gets it in that of the export.
func (x *Export) warn(phrase text.Phrase, args ...any) {
	warning := api.Problem{x.source.Lang.T(phrase, args...), text.Chinese.T(phrase, args...)}
	x.result.Warning = api.JoinProblems("\n", x.result.Warning, warning)
}

// Close releases the dump.
func (x *Export) Close() {
	x.stopPacing()
	x.source.Session.Close()
}

func (x *Export) finish(files []string, size int64) *api.ExportResult {
	s, result := x.source, x.result
	result.Files = files
	result.TotalBytes = size
	result.Masking = s.Masker.Report()
	result.Damaged = s.Damaged.Load()
	if s.Turn != nil {
		result.TurnResult = &api.TurnResult{
			File: files[0], Bytes: size, Messages: s.Chosen.Len(),
			JoinedCompaction: s.Turn.Joined(), Unfinished: s.Turn.Unfinished,
		}
	}
	return &result
}
