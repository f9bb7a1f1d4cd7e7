package cli

import (
	"errors"
	"io"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type requestCommand struct {
	sessionArgument
	Call *int `arg:"" optional:"" help:"The call's number, as the calls command lists it. By default, the last conversation call."`
	Wire bool `help:"Give the HTTP body, byte for byte, and not the request as DSH built it."`
	outputFlags
	maskFlag
}

func (*requestCommand) Help() string {
	return "Without --mask, nothing is masked.\n\n" +
		examples("request latest | jq '.messages | length'", "request 3f2a 17 -o request.json", "request latest --wire")
}

func (c *requestCommand) Run(a *app) error {
	t, err := a.open(c.Session)
	if err != nil {
		return err
	}
	defer t.Close()
	request, err := requestIn(t, c.Call)
	if err != nil {
		return err
	}
	if c.Wire {
		return c.printBody(a, request)
	}
	exact, damage := request.Exact()
	err = c.handOver(a, t, rawjson.View(exact), func(content string) error {
		if c.Output == "" || c.Output == standardOutput {
			return a.out.rawJSON(content)
		}
		return c.writeFile(a, writing(content))
	})
	if err == nil && damage != nil {
		return fail(exitFinding, "this is not exactly what call %d sent: %v", request.Ref().Seq, damage)
	}
	return err
}

func (c *requestCommand) printBody(a *app, request *explain.Request) error {
	exchange, err := request.HTTP()
	if errors.Is(err, wire.ErrNotKept) {
		return fail(exitNotFound, "%v; without --wire, this gives the request as DSH built it", err)
	}
	if err != nil {
		return fail(exitFinding, "%v", err)
	}
	if exchange.Packed && c.Mask {
		return export.ErrPacked
	}
	if exchange.Packed {
		defer a.note("warning: %v", export.ErrPacked)
	}
	layout := wire.LayOut(exchange.Body)
	err = c.handOver(a, request.Session, exchange.Body, func(content string) error {
		switch {
		case c.Output != "" && c.Output != standardOutput:
			return c.writeFile(a, writing(content))
		case a.out.terminal && layout.IsJSON:
			return a.out.rawJSON(content)
		default:
			return a.out.export(writing(content))
		}
	})
	if err != nil {
		return err
	}
	described := wire.Describe(exchange, layout, 0, 0)
	for _, note := range append(wording.BodyMarks(english, described), wording.BodyExtras(english, described)) {
		if note != "" {
			a.note("%s", note)
		}
	}
	if exchange.Cut {
		return errFinding
	}
	return nil
}

func writing(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}
