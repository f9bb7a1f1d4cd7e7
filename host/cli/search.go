package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type searchCommand struct {
	Text     string   `arg:"" help:"What to look for. Case and spacing do not matter."`
	Sessions []string `arg:"" optional:"" name:"session" help:"Where to look. By default, in every session."`
	Limit    uint32   `short:"n" default:"100" help:"List at most this many hits."`
}

func (*searchCommand) Help() string {
	return "Exits with 1 if nothing is found.\n\n" + examples(`search "permission denied"`, "search config.yaml latest", "search -- --force")
}

func (c *searchCommand) Run(a *app) error {
	query, err := search.NewQuery(c.Text)
	if err != nil {
		return &exitError{exitUsage, err}
	}
	ids, err := a.findAll(c.Sessions)
	if err != nil {
		return err
	}
	found, err := c.search(a, query, ids)
	if err != nil {
		return err
	}
	total := found.Total + found.AsideTotal
	if a.json {
		err = a.out.json(found)
	} else if total > 0 {
		err = printHits(a, found)
	}
	if listed := len(found.Hits) + len(found.Asides); listed < total && !a.json {
		a.note("%s of %s; --limit lists more.", text.Number(listed), english.T(text.SearchCount, total))
	}
	switch {
	case err != nil:
		return err
	case len(found.Unread) > 0:
		return fail(exitFailure, "%s\n  %s", english.T(text.SearchUnread, len(found.Unread)), api.JoinProblems("\n  ", found.Unread...))
	case total == 0:
		return fail(exitFinding, "nothing holds %q", c.Text)
	}
	return nil
}

func (c *searchCommand) search(a *app, query *search.Query, ids []string) (*api.Search, error) {
	progress := a.progress("Searching")
	defer progress.clear()
	options := search.Options{IDs: ids, Limit: int(c.Limit), Progress: func(sofar *api.Search, sessions int) {
		progress.set(int64(sofar.Searched), int64(sessions))
	}}
	found, err := search.Run(context.Background(), a.library, query, options)
	if err != nil {
		return nil, err
	}
	found.Asides = found.Asides[:min(len(found.Asides), options.Limit-len(found.Hits))]
	return found, nil
}

// sharers names the first of the other sessions that hold a hit.
func sharers(hit *api.Hit, short func(id string) string) string {
	const mostNamed = 3
	if hit.Sharers == 0 {
		return ""
	}
	var names []string
	for _, sharer := range hit.SharedWith[:min(len(hit.SharedWith), mostNamed)] {
		names = append(names, short(sharer.ID))
	}
	if hit.Sharers > len(names) {
		names = append(names, text.Number(hit.Sharers-len(names))+" more")
	}
	return "[also in " + strings.Join(names, ", ") + "] "
}

func printHits(a *app, found *api.Search) error {
	ids, err := a.library.Store().Recent()
	if err != nil {
		return err
	}
	short := a.shortIDs(ids)
	rows := newTable("SESSION", ">ENTRY", ">CALL", "KIND", "TEXT")
	add := func(hit api.Hit, entry, remark string) {
		snippet := string(hit.Snippet)
		if a.out.terminal && len(hit.Marks) > 0 { // where the line is cut, the match must come early
			if before := []rune(snippet[:hit.Marks[0][0]]); len(before) > 12 {
				snippet = "…" + string(before[len(before)-12:]) + snippet[hit.Marks[0][0]:]
			}
		}
		remark += sharers(&hit, short) + remarks(&api.Entry{Damage: hit.Damage})
		rows.add(short(hit.ID), entry, strconv.Itoa(hit.Seq), kindNames[hit.Kind], remark+snippet)
	}
	for _, hit := range found.Hits {
		add(hit, strconv.Itoa(hit.Index), "")
	}
	for _, hit := range found.Asides {
		add(hit, wording.Unknown, fmt.Sprintf("[%s] ", strings.TrimSpace(hit.Purpose+" call")))
	}
	rows.print(a.out)
	return nil
}
