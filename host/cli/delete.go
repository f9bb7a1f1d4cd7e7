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
	Sessions  []string `arg:"" optional:"" name:"session" help:"Ids, unique starts of them, or \"latest\"."`
	OlderThan string   `placeholder:"DAYS" help:"Only sessions without a call for this long, such as 90d. Alone, all of those."`
	Yes       bool     `short:"y" help:"Do not ask."`
}

func (*deleteCommand) Help() string {
	return "Lists the dumps and asks. It leaves their forks and subagents, DSH's own sessions and your exports.\n\n" +
		examples("delete 3f2a91c0", "delete --older-than 90d --yes")
}

func (c *deleteCommand) Run(a *app) error {
	unlessAfter, err := c.limit()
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
	var ids []string
	for _, session := range chosen {
		ids = append(ids, session.ID)
	}
	deleted, err := a.library.DeleteAll(ids, unlessAfter)
	if !a.json {
		a.out.linef("Deleted %d dumps.", len(deleted))
		return err
	}
	return errors.Join(err, a.out.json(struct {
		OK      bool     `json:"ok"`
		Deleted []string `json:"deleted"`
	}{err == nil, deleted}))
}

// limit is the time after which a call spares a session. It is zero without --older-than.
func (c *deleteCommand) limit() (time.Time, error) {
	if c.OlderThan == "" && len(c.Sessions) == 0 {
		return time.Time{}, fail(exitUsage, "name the sessions, or give --older-than")
	}
	if c.OlderThan == "" {
		return time.Time{}, nil
	}
	days, _ := strconv.Atoi(strings.TrimSuffix(c.OlderThan, "d"))
	if days < 1 || days > api.MostAgeDays {
		return time.Time{}, fail(exitUsage, "--older-than must be a number of days such as 90d, not %.40q", c.OlderThan)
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
			return nil, fail(exitNotFound, "one of those folders is no dump that dsh-retake list shows")
		}
	}
	isRecent := func(s api.Session) bool { return !unlessAfter.IsZero() && lastCallOf(s).After(unlessAfter) }
	return slices.DeleteFunc(chosen, isRecent), nil
}

// confirmDeleting lists the dumps on standard error, and asks if someone is there to answer.
func confirmDeleting(a *app, chosen []api.Session) error {
	sessionTable(chosen, func(id string) string { return id }).print(a.err)
	if !a.err.terminal || !term.IsTerminal(int(os.Stdin.Fd())) {
		return fail(exitUsage, "nothing was deleted; add --yes to delete these %d dumps", len(chosen))
	}
	var bytes int64
	for _, session := range chosen {
		bytes += session.Bytes
	}
	a.note("Delete these %d dumps (%s) for good? [y/N]", len(chosen), text.Bytes(bytes))
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is a no
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return fail(exitFinding, "nothing was deleted")
	}
	return nil
}
