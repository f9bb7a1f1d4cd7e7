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
	Sessions []string `arg:"" optional:"" name:"session" help:"Ids, unique starts of them, or \"latest\"."`
	All      bool     `help:"Take every session."`
}

type packCommand struct{ someOrAll }

func (*packCommand) Help() string {
	return "Every view and command reads a pack in place. Scripts and dsh-llm-dump cannot.\n\n" +
		examples("pack --all", "pack latest")
}

func (c *packCommand) Run(a *app) error {
	return c.change(a, "Packing", "Packed", packing.New(a.library, dsh.New(nil)).Pack)
}

type unpackCommand struct{ someOrAll }

func (*unpackCommand) Help() string {
	return "Run it with --all before you remove the plugin. Exits with 1 if a pack was damaged.\n\n" +
		examples("unpack --all", "unpack latest")
}

func (c *unpackCommand) Run(a *app) error {
	return c.change(a, "Unpacking", "Unpacked", packing.New(a.library, dsh.New(nil)).Unpack)
}

type packChange func(context.Context, []string, dump.Progress) (*api.Packed, error)

func (c *someOrAll) change(a *app, doing, done string, change packChange) error {
	if c.All == (len(c.Sessions) > 0) {
		return fail(exitUsage, "name the sessions, or say --all")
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
		a.out.linef("%s %d of %d sessions. All dumps took %s, and now take %s.",
			done, len(result.Sessions), len(ids), text.Bytes(result.Before), text.Bytes(result.After))
	}
	for _, damage := range result.Damage {
		a.note("warning: %s", damageAt(damage))
	}
	switch {
	case err != nil || len(result.Failed) > 0:
		return errors.Join(err, failures(result.Failed))
	case len(result.Damage) > 0:
		return fail(exitFinding, "what those frames held is lost; dsh-retake verify names the lines")
	}
	return nil
}

func failures(causes []api.Problem) (err error) {
	for _, cause := range causes {
		err = errors.Join(err, worded.New(text.Phrase{"%v", "%v"}, cause))
	}
	return err
}
