package library

import (
	"cmp"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// row is a session as the last overview showed it, to be reused while its dump and DSH's cache of it stay the same.
type row struct {
	session api.Session
	summary dump.Summary
	renamed time.Time
}

// Overview lists the sessions under the dump root, largest first.
func (l *Library) Overview() (*api.Overview, error) {
	_, configErr := l.Settings.Root()
	sh := l.shelf()
	summaries, found, err := l.list(sh)
	if err != nil {
		return nil, err
	}
	overview := &api.Overview{
		Reply:         api.Success,
		Root:          sh.root,
		Total:         found.total,
		Sessions:      l.describe(sh, summaries),
		Exports:       sizeOf(settings.ExportsDir(sh.root)),
		Compatibility: l.Compatibility(),
	}
	if configErr != nil {
		overview.Warning = worded.Problem(configErr)
	}
	slices.SortStableFunc(overview.Sessions, func(a, b api.Session) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return overview, nil
}

func (l *Library) describe(sh *shelf, summaries []dump.Summary) []api.Session {
	l.mu.Lock()
	known := sh.rows
	l.mu.Unlock()

	rows := make([]*row, len(summaries))
	parallel.For(len(rows), func(i int) { rows[i] = l.rowOf(sh.store, summaries[i], known[summaries[i].ID]) })

	sessions := make([]api.Session, len(rows))
	byID := make(map[string]*row, len(rows))
	for i, r := range rows {
		sessions[i] = r.session
		byID[r.session.ID] = r
	}
	l.mu.Lock()
	sh.rows = byID
	l.mu.Unlock()
	return sessions
}

func (l *Library) rowOf(store dump.Store, summary dump.Summary, before *row) *row {
	renamed := l.renamedAt(summary.ID)
	if before != nil && before.summary == summary && before.renamed.Equal(renamed) {
		return before
	}
	return &row{summary: summary, renamed: renamed, session: api.Session{
		ID:       summary.ID,
		Meta:     l.metaIn(store, summary.ID),
		Bytes:    summary.Bytes,
		Requests: summary.Requests,
		Packed:   summary.Packed,
		LastAt:   new(summary.Written.UTC().Format(dump.TimeLayout)),
	}}
}

// Latest is the first dump among the store's recent ids, of which there must be one.
func (l *Library) Latest(recent []string) string {
	return recent[max(slices.IndexFunc(recent, l.Store().Holds), 0)]
}
