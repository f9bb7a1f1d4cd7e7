package cli

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type deleteCommand struct {
	Sessions  []string `arg:"" optional:"" name:"session" help:"Ids, unique starts of them, or \"latest\"." zh:"会话的 id、id 的唯一前缀，或 latest。"`
	OlderThan string   `placeholder:"DAYS" help:"Only sessions without a call for this long, such as 90d. Alone, all of those." zh:"只删除这么久没有调用的会话，如 90d。单独使用时，删除所有这样的会话。"`
	Yes       bool     `short:"y" help:"Do not ask." zh:"不询问。"`
}

func (*deleteCommand) usage() usage {
	return usage{text.AboutDelete, []string{"delete 3f2a91c0", "delete --older-than 90d --yes"}}
}

func (c *deleteCommand) Run(a *app) error {
	unlessAfter, err := c.cutoff()
	if err != nil {
		return err
	}
	chosen, err := c.choose(a, unlessAfter)
	if err != nil {
		return err
	}
	if !c.Yes && len(chosen) > 0 {
		err = confirmDeleting(a, chosen)
		if err != nil {
			return err
		}
	}
	deleted, err := a.library.DeleteAll(idsOf(chosen), unlessAfter)
	if !a.json {
		a.out.say(text.DumpsDeleted, len(deleted))
		return err
	}
	return errors.Join(err, a.out.json(struct {
		OK      bool     `json:"ok"`
		Deleted []string `json:"deleted"`
	}{err == nil, deleted}))
}

// cutoff is the time that --older-than names, or zero without it. A session with a later call is not deleted.
func (c *deleteCommand) cutoff() (time.Time, error) {
	if c.OlderThan == "" && len(c.Sessions) == 0 {
		return time.Time{}, fail(exitUsage, text.NameOrAge)
	}
	if c.OlderThan == "" {
		return time.Time{}, nil
	}
	days, _ := strconv.Atoi(strings.TrimSuffix(c.OlderThan, "d")) // what is not a number gives 0
	if days < 1 || days > api.MostAgeDays {
		return time.Time{}, fail(exitUsage, text.BadOlderThan, c.OlderThan)
	}
	return time.Now().AddDate(0, 0, -days), nil
}

func (c *deleteCommand) choose(a *app, unlessAfter time.Time) ([]api.Session, error) {
	overview, err := a.overview()
	if err != nil {
		return nil, err
	}
	chosen := overview.Sessions
	if len(c.Sessions) > 0 {
		ids, err := a.findAll(c.Sessions)
		if err != nil {
			return nil, err
		}
		chosen = slices.DeleteFunc(chosen, func(s api.Session) bool { return !slices.Contains(ids, s.ID) })
		if len(chosen) < len(ids) {
			return nil, fail(exitNotFound, text.NotListedDump)
		}
	}
	isRecent := func(s api.Session) bool { return !unlessAfter.IsZero() && lastCallOf(s).After(unlessAfter) }
	return slices.DeleteFunc(chosen, isRecent), nil
}

// confirmDeleting lists the dumps on standard error, and asks if someone is there to answer.
func confirmDeleting(a *app, chosen []api.Session) error {
	printSessions(a.err, chosen, func(id string) string { return id })
	if !a.err.terminal || !term.IsTerminal(int(os.Stdin.Fd())) {
		return fail(exitUsage, text.DeleteNeedsYes, len(chosen))
	}
	var bytes int64
	for _, session := range chosen {
		bytes += session.Bytes
	}
	a.note(text.DeleteForGood, len(chosen), text.Bytes(bytes))
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is a no
	if !slices.Contains([]string{"y", "yes", "是"}, strings.ToLower(strings.TrimSpace(answer))) {
		return fail(exitFinding, text.NothingDeleted)
	}
	return nil
}
