package cli

import (
	"errors"
	"io"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type requestCommand struct {
	sessionArgument
	Call *int `arg:"" optional:"" help:"The call's number, as the calls command lists it. By default, the last conversation call." zh:"调用的编号，见 calls 命令。默认为最后一次对话调用。"`
	Wire bool `help:"Give the HTTP body, byte for byte, and not the request as DSH built it." zh:"逐字节给出 HTTP 请求体，而不是 DSH 构建的请求。"`
	outputFlags
	maskFlag
}

func (*requestCommand) usage() usage {
	return usage{text.AboutRequest, []string{
		"request latest | jq '.messages | length'", "request 3f2a 17 -o request.json", "request latest --wire",
	}}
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
		if c.namesFile() {
			return c.writeFile(a, writing(content))
		}
		return a.out.rawJSON(content)
	})
	if err == nil && damage != nil {
		return fail(exitFinding, text.RequestInexact, request.Ref().Seq, damage)
	}
	return err
}

func (c *requestCommand) printBody(a *app, request *explain.Request) error {
	exchange, err := request.HTTP()
	if errors.Is(err, wire.ErrNotKept) {
		return fail(exitNotFound, text.TryWithoutWire, err)
	}
	if err != nil {
		return &exitError{exitFinding, err}
	}
	if exchange.Packed && c.Mask {
		return export.ErrPacked
	}
	if exchange.Packed {
		defer a.warn(export.ErrPacked)
	}
	layout := wire.LayOut(exchange.Body)
	err = c.handOver(a, request.Session, exchange.Body, func(content string) error {
		switch {
		case c.namesFile():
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
	notes := append(wording.BodyMarks(a.err.lang, described), wording.BodyExtras(a.err.lang, described))
	for _, note := range notes {
		if note != "" {
			a.note(text.AsItIs, note)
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
