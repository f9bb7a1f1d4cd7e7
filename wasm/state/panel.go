package state

import (
	"errors"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const panelInterval = 4 * time.Second

// Panel is the sizes in the sidebar, and the list of all dumps that opens from them.
type Panel struct {
	Totals   *api.Totals   // nil until loaded
	Overview *api.Overview // nil until loaded, and while shut
	Err      error
	IsOpen   bool
	Table    DumpTable
	Costs    panelCosts
	Deletion *Deletion // waits for the user's confirmation
	Deleted  int       // by the last one
	Days     int       // how old a dump must be to count as old
	Opener   FolderOpener
	Earlier  *EarlierFolders
	Packing  *Packing

	scope           *loop.Scope
	polling, asking task
	asked           []string // the dumps that DSH was last asked about
}

// Deletion is the second step of deleting dumps.
type Deletion struct {
	Rows    []DumpRow
	Working bool
	Err     error
	days    int
}

// WatchPanel keeps a Panel current while its view is mounted.
func WatchPanel(scope *loop.Scope) *Panel {
	p := &Panel{scope: scope, Days: 30, Table: DumpTable{SortBy: ByLastCall, Descending: true}}
	p.Earlier = NewEarlierFolders(scope, "", p.Refresh)
	p.Packing = NewPacking(scope, p.Refresh)
	p.Refresh()
	return p
}

// Open shows the list.
func (p *Panel) Open() {
	p.IsOpen = true
	p.Earlier.Forget()
	p.Earlier.Load()
	p.Packing.Load()
	p.Refresh()
}

// Close shuts the list and forgets all but its order.
func (p *Panel) Close() {
	p.asking.stop()
	p.forgetCosts()
	p.IsOpen = false
	p.Overview = nil
	p.Err = nil
	p.Deletion = nil
	p.Deleted = 0
	p.Opener = FolderOpener{}
	p.asked = nil
	p.Table = DumpTable{SortBy: p.Table.SortBy, Descending: p.Table.Descending}
	p.Refresh()
}

// Refresh loads what is on show now, and from then on at intervals.
func (p *Panel) Refresh() {
	again := func() { p.polling.set(after(p.scope, panelInterval, p.Refresh)) }
	p.polling.set(get(p.scope, "totals", func(totals *api.Totals, _ error) { // the overview reports a failure
		p.Totals = totals
		if !p.IsOpen {
			again()
			return
		}
		p.polling.set(get(p.scope, "overview", func(overview *api.Overview, err error) {
			p.Err = err
			if err == nil {
				p.adopt(overview)
			}
			again()
		}))
	}))
}

func (p *Panel) adopt(overview *api.Overview) {
	p.Overview = overview
	p.Table.setSessions(overview.Sessions)
	p.followCosts(overview)
	ids := make([]string, len(overview.Sessions))
	for i, session := range overview.Sessions {
		ids[i] = session.ID
	}
	// DSH reads every session's header to answer, so it is asked only when a dump has come or gone.
	slices.Sort(ids)
	if slices.Equal(ids, p.asked) {
		return
	}
	p.asked = ids
	p.asking.set(get(p.scope, "standings", func(standings *api.Standings, err error) {
		if err == nil { // else nothing is marked
			p.Table.setStandings(standings.Sessions)
		}
	}))
}

// Calls sums the calls of all dumps.
func (p *Panel) Calls() (count int) {
	for _, session := range p.Overview.Sessions {
		count += session.Requests
	}
	return count
}

// Old lists the dumps that match the filter and whose last call was more than Days ago.
func (p *Panel) Old() []DumpRow {
	limit := time.Now().AddDate(0, 0, -p.Days)
	return p.Table.Matching(func(row *DumpRow) bool {
		return p.Days > 0 && !row.LastCall.IsZero() && row.LastCall.Before(limit)
	})
}

// AskToDelete is the first step of deleting dumps.
func (p *Panel) AskToDelete(rows ...DumpRow) {
	p.Deletion = &Deletion{Rows: rows}
	p.Deleted = 0
}

// AskToDeleteOld is AskToDelete for Old. One that gets a call meanwhile is spared.
func (p *Panel) AskToDeleteOld() {
	p.AskToDelete(p.Old()...)
	p.Deletion.days = p.Days
}

// Delete is the second step. done runs if every dump went.
func (p *Panel) Delete(done func()) {
	d := p.Deletion
	if d.Working {
		return
	}
	request := api.DeleteRequest{OlderThanDays: d.days}
	for _, row := range d.Rows {
		request.IDs = append(request.IDs, row.ID)
	}
	d.Working = true
	d.Err = nil
	post(p.scope, "delete", request, func(result *api.Deleted, err error) {
		d.Working = false
		d.Err = err
		if err != nil || !p.IsOpen {
			return
		}
		p.adopt(&result.Overview)
		p.Refresh()
		p.Deleted += len(result.Deleted)
		if len(result.Failed) == 0 {
			p.Deletion = nil
			done()
			return
		}
		d.Err = errors.New(api.JoinProblems("; ", result.Failed...).String())
		d.Rows = slices.DeleteFunc(d.Rows, func(row DumpRow) bool { return slices.Contains(result.Deleted, row.ID) })
	})
}

// ShowFolder opens a folder in the host's file manager.
func (p *Panel) ShowFolder(which api.RevealRequest) { p.Opener.open(p.scope, which) }
