package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type listCommand struct {
	Limit uint `short:"n" placeholder:"N" help:"List only the newest N." zh:"只列出最新的 N 个。"`
}

func (*listCommand) usage() usage {
	return usage{examples: []string{"list -n 10", "list --dir ./llm-dumps", "list --json | jq -r '.sessions[].id'"}}
}

// overview lists the sessions by their last call, newest first.
func (a *app) overview() (*api.Overview, error) {
	a.warnOfConfig()
	overview, err := a.library.Overview()
	if err != nil {
		return nil, err
	}
	ids, err := a.library.Store().Recent()
	newness := make(map[string]int, len(ids))
	for i, id := range ids {
		newness[id] = len(ids) - i
	}
	newestFirst := func(x, y api.Session) int { return cmp.Compare(newness[y.ID], newness[x.ID]) }
	slices.SortStableFunc(overview.Sessions, newestFirst)
	return overview, err
}

func (c *listCommand) Run(a *app) error {
	overview, err := a.overview()
	if err != nil {
		return err
	}
	short := a.shortIDs(idsOf(overview.Sessions))
	if c.Limit > 0 {
		overview.Sessions = overview.Sessions[:min(uint(len(overview.Sessions)), c.Limit)]
	}
	if a.json {
		return a.out.json(overview)
	}
	if len(overview.Sessions) == 0 {
		a.note(text.ListEmpty, overview.Root)
		return nil
	}
	printSessions(a.out, overview.Sessions, short)
	return nil
}

func printSessions(p *printer, sessions []api.Session, nameOf func(id string) string) {
	rows := newTable(p.words(text.SessionHeadings))
	for _, s := range sessions {
		updated := localTime(lastCallOf(s), "2006-01-02 15:04")
		rows.add(nameOf(s.ID), updated, text.Number(s.Requests), text.Bytes(s.Bytes), titleOf(p, s.Meta))
	}
	rows.print(p)
}

func lastCallOf(s api.Session) time.Time {
	at, _ := time.Parse(time.RFC3339, *s.LastAt) // the library formatted it, so it parses
	return at
}

func titleOf(p *printer, meta api.Meta) string {
	switch {
	case meta.Subagent:
		return strings.TrimSpace(p.words(text.TitleOfSubagent, meta.Title))
	case meta.Parent != "":
		return strings.TrimSpace(p.words(text.TitleOfFork, meta.Title))
	default:
		return meta.Title
	}
}

func idsOf(sessions []api.Session) (ids []string) {
	for _, s := range sessions {
		ids = append(ids, s.ID)
	}
	return ids
}
