package cli

import (
	"context"
	"errors"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/packing"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// someOrAll are the arguments of pack and unpack.
type someOrAll struct {
	Sessions []string `arg:"" optional:"" name:"session" help:"Ids, unique starts of them, or \"latest\"." zh:"会话的 id、id 的唯一前缀，或 latest。"`
	All      bool     `help:"Take every session." zh:"处理所有会话。"`
}

type packCommand struct{ someOrAll }

func (*packCommand) usage() usage {
	return usage{text.AboutPack, []string{"pack --all", "pack latest"}}
}

func (c *packCommand) Run(a *app) error {
	return c.change(a, text.WorkPacking, text.SessionsPacked, packing.New(a.library, dsh.New(nil)).Pack)
}

type unpackCommand struct{ someOrAll }

func (*unpackCommand) usage() usage {
	return usage{text.AboutUnpack, []string{"unpack --all", "unpack latest"}}
}

func (c *unpackCommand) Run(a *app) error {
	return c.change(a, text.WorkUnpacking, text.SessionsUnpacked, packing.New(a.library, dsh.New(nil)).Unpack)
}

type packChange func(context.Context, []string, dump.Progress) (*api.Packed, error)

func (c *someOrAll) change(a *app, doing, done text.Phrase, change packChange) error {
	if c.All == (len(c.Sessions) > 0) {
		return fail(exitUsage, text.NameOrAll)
	}
	ids, err := a.findAll(c.Sessions)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	progress := a.progress(doing)
	result, err := change(ctx, ids, progress.set)
	progress.clear()
	if err != nil {
		return err
	}
	if a.json {
		err = a.out.json(result)
	} else {
		a.out.say(done, len(result.Sessions), len(ids), text.Bytes(result.Before), text.Bytes(result.After))
	}
	for _, damage := range result.Damage {
		a.warn(damageAt(a.err, damage))
	}
	switch {
	case err != nil || len(result.Failed) > 0:
		return errors.Join(err, joinProblems(result.Failed))
	case len(result.Damage) > 0:
		return fail(exitFinding, text.FramesLost)
	}
	return nil
}

func joinProblems(causes []api.Problem) (err error) {
	for _, cause := range causes {
		err = errors.Join(err, worded.New(text.AsItIs, cause))
	}
	return err
}
