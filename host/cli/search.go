package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type searchCommand struct {
	Text     string   `arg:"" help:"What to look for. Case and spacing do not matter." zh:"要查找的内容，不区分大小写和空白。"`
	Sessions []string `arg:"" optional:"" name:"session" help:"Where to look. By default, in every session." zh:"在哪些会话中查找。默认为所有会话。"`
	Limit    uint32   `short:"n" default:"100" help:"List at most this many hits." zh:"最多列出这么多条结果。"`
}

func (*searchCommand) usage() usage {
	return usage{text.AboutSearch, []string{
		`search "permission denied"`, "search config.yaml latest", "search -- --force",
	}}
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
		a.note(text.HitsListed, text.Number(listed), a.err.lang.T(text.SearchCount, total))
	}
	switch {
	case err != nil:
		return err
	case len(found.Unread) > 0:
		heading := a.err.lang.T(text.SearchUnread, len(found.Unread))
		causes := api.JoinProblems("\n  ", found.Unread...)
		return fail(exitFailure, text.AsItIs, heading+"\n  "+causes.In(a.err.lang))
	case total == 0:
		return fail(exitFinding, text.NothingHolds, c.Text)
	}
	return nil
}

func (c *searchCommand) search(a *app, query *search.Query, ids []string) (*api.Search, error) {
	progress := a.progress(text.WorkSearching)
	defer progress.clear()
	options := search.Options{IDs: ids, Limit: int(c.Limit)}
	options.Progress = func(soFar *api.Search, sessions int) { progress.set(int64(soFar.Searched), int64(sessions)) }
	found, err := search.Run(context.Background(), a.library, query, options)
	if err != nil {
		return nil, err
	}
	found.Asides = found.Asides[:min(len(found.Asides), options.Limit-len(found.Hits))]
	return found, nil
}

// sharers names the first few of the other sessions that hold a hit.
func sharers(p *printer, hit *api.Hit, short func(id string) string) string {
	const mostNamed = 3
	if hit.Sharers == 0 {
		return ""
	}
	var names []string
	for _, sharer := range hit.SharedWith[:min(len(hit.SharedWith), mostNamed)] {
		names = append(names, short(sharer.ID))
	}
	if hit.Sharers > len(names) {
		names = append(names, p.words(text.HitMore, text.Number(hit.Sharers-len(names))))
	}
	return "[" + p.words(text.HitAlsoIn, strings.Join(names, ", ")) + "] "
}

func printHits(a *app, found *api.Search) error {
	ids, err := a.library.Store().Recent()
	if err != nil {
		return err
	}
	short := a.shortIDs(ids)
	rows := newTable(a.out.words(text.HitHeadings))
	add := func(hit api.Hit, entry, remark string) {
		snippet := string(hit.Snippet)
		if a.out.terminal && len(hit.Marks) > 0 {
			snippet = startNearMatch(snippet, hit.Marks[0][0])
		}
		remark += sharers(a.out, &hit, short) + damageRemark(a.out, hit.Damage)
		rows.add(short(hit.ID), entry, strconv.Itoa(hit.Seq), a.out.kind(hit.Kind), remark+snippet)
	}
	for _, hit := range found.Hits {
		add(hit, strconv.Itoa(hit.Index), "")
	}
	for _, hit := range found.Asides {
		purpose := hit.Purpose
		if a.out.lang != text.English {
			purpose = wording.Purpose(a.out.lang, purpose)
		}
		add(hit, wording.Unknown, "["+strings.TrimSpace(a.out.words(text.HitInSideCall, purpose))+"] ")
	}
	rows.print(a.out)
	return nil
}

// startNearMatch drops most of what comes before a match, which a terminal might otherwise cut off the line's end.
func startNearMatch(snippet string, matchStart int) string {
	const mostBefore = 12 // characters
	before := []rune(snippet[:matchStart])
	if len(before) <= mostBefore {
		return snippet
	}
	return "…" + string(before[len(before)-mostBefore:]) + snippet[matchStart:]
}
