package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type exportCommand struct {
	sessionArgument
	Format string `short:"f" enum:"md,html,json,payload,otlp" default:"md" help:"One of: ${enum}."`
	outputFlags
	Entries   entryRanges `placeholder:"LIST" help:"Only these entries, such as 0-9,20."`
	Turn      bool        `help:"Only the newest turn, with the filters of DSH's export dialog."`
	Wire      bool        `help:"With --format payload, the HTTP bodies that the provider got."`
	Mask      bool        `default:"true" negatable:"" help:"Mask secrets. On by default."`
	Reasoning *bool       `negatable:"" help:"Include reasoning. By default, as set in DSH's export dialog."`
	Lang      string      `enum:"en,zh" default:"en" help:"The language of headings and explanations: en or zh."`
	Estimate  bool        `help:"Write nothing: tell about how large the export would be."`

	Review   bool     `group:"Masking:" help:"Write nothing: list what would be masked, and why."`
	Keep     []string `group:"Masking:" placeholder:"ID" help:"Leave these findings of --review in."`
	Add      []string `group:"Masking:" sep:"none" placeholder:"TEXT" help:"Mask this too. It can be repeated."`
	Contacts bool     `group:"Masking:" help:"Mask e-mail addresses and phone numbers."`

	Endpoint *string `group:"With --format otlp:" placeholder:"URL" help:"Send the traces there, over OTLP/HTTP."`
	Send     bool    `group:"With --format otlp:" help:"Send the traces to $OTEL_EXPORTER_OTLP_ENDPOINT."`
	Content  bool    `group:"With --format otlp:" help:"Include prompts, replies and tools."`
	NewOnly  bool    `group:"With --format otlp:" help:"With --content, leave out what the call before had sent too."`
	Protobuf bool    `group:"With --format otlp:" help:"Write the file in protobuf, not as JSON lines."`
}

func (*exportCommand) Help() string {
	const where = "Without -o, the file goes to the exports folder, and its path is printed. -o may also name a folder."
	return where + "\n\n" + examples(
		"export latest -o chat.md",
		"export latest --turn --review",
		"export latest --format html -o report.html",
		"export 3f2a --format payload --no-mask -o - | jq .model",
		"export latest --format otlp --endpoint http://localhost:6006",
	)
}

var exportKinds = map[string]string{
	"md": api.ExportTranscript, "html": api.ExportReport, "json": api.ExportMessages,
	"payload": api.ExportPayload, "otlp": api.ExportTraces,
}

func (c *exportCommand) sending() bool { return c.Send || c.Endpoint != nil }

func (c *exportCommand) check(a *app) error {
	switch {
	case c.Format != "otlp" && (c.sending() || c.Content || c.NewOnly || c.Protobuf):
		return errors.New("--endpoint, --send, --content, --new-only and --protobuf need --format otlp")
	case c.Wire && c.Format != "payload":
		return errors.New("--wire needs --format payload")
	case c.Turn && c.Entries.spans != nil:
		return errors.New("--turn and --entries both choose what is exported: leave one out")
	case !c.Mask && (c.Review || c.Contacts || len(c.Keep)+len(c.Add) > 0):
		return errors.New("--review, --keep, --add and --contacts need masking: leave out --no-mask")
	case slices.ContainsFunc(c.Add, func(added string) bool { return strings.TrimSpace(added) == "" }):
		return errors.New("--add is empty") // as from an unset shell variable, whose secret would then leak
	case c.Review && (c.sending() || c.Output != ""):
		return errors.New("--review writes and sends nothing: leave out -o, --send and --endpoint")
	case c.Estimate && c.Review:
		return errors.New("--estimate and --review both replace the export: leave one out")
	case c.NewOnly && !c.Content:
		return errors.New("--new-only needs --content")
	case c.Endpoint != nil && *c.Endpoint == "": // as from an unset shell variable, which must not mean another store
		return errors.New("--endpoint is empty")
	case c.sending() && c.Output != "":
		return errors.New("traces are either sent or written: leave out -o")
	case c.Output == standardOutput && a.json:
		return errors.New("--json and -o - both want standard output")
	case c.Output == standardOutput && c.Protobuf && a.out.terminal:
		return errors.New("protobuf is not for a terminal: name a file with -o")
	}
	return nil
}

func (c *exportCommand) Run(a *app) error {
	request := &export.Request{Turn: c.Turn, Protobuf: c.Protobuf || c.sending(), ExportRequest: api.ExportRequest{
		Kind: exportKinds[c.Format], Lang: c.Lang, All: c.Entries.spans == nil, Ranges: c.Entries.spans,
		Mask: &c.Mask, Reasoning: c.Reasoning, Content: c.Content, NewOnly: c.NewOnly,
		Keep: c.Keep, Add: c.Add, Contacts: c.Contacts, Wire: c.Wire,
	}}
	var sender *otlp.Sender
	err := c.check(a)
	if err == nil && c.sending() {
		sender, err = c.sender(request)
	}
	if err != nil {
		return &exitError{exitUsage, err}
	}
	request.ID, err = a.find(c.Session)
	if err != nil {
		return err
	}
	t, err := a.library.Open(request.ID)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := c.Entries.within(t.Len()); err != nil {
		return err
	}
	x, err := export.New(a.library).Plan(request)
	if worded.Code(err) != "" || errors.Is(err, export.ErrNoneFound) {
		return fail(exitNotFound, "%s: %v", request.ID, err)
	} else if err != nil {
		return err
	}
	defer x.Close()
	ctx, stop := interruptible()
	defer stop()
	switch {
	case c.Estimate:
		return estimate(a, x)
	case c.Review:
		return review(ctx, a, x)
	case sender != nil:
		return c.send(ctx, a, x, sender)
	default:
		return c.write(ctx, a, x)
	}
}

func estimate(a *app, x *export.Export) error {
	size := x.Estimate()
	if a.json {
		return a.out.json(size)
	}
	a.out.linef("About %s. Nothing was written.", text.Bytes(size.Bytes))
	return nil
}

// largeExport is the size from which a command says what is coming, while there is time to stop it.
const largeExport = 256 << 20

// prepare does all that comes before the first byte is written.
func (c *exportCommand) prepare(ctx context.Context, a *app, x *export.Export, progress *progress) error {
	if err := x.Prepare(ctx); err != nil {
		return err
	}
	size := x.Estimate().Bytes
	if size < largeExport {
		return nil
	}
	progress.clear()
	a.note("This export will be about %s.", text.Bytes(size))
	if c.Content && !c.NewOnly {
		a.note("Every call repeats the history. --new-only leaves that out.")
	}
	return nil
}

func review(ctx context.Context, a *app, x *export.Export) error {
	progress := a.progress("Checking")
	x.Progress = progress.set
	result, err := x.Stream(ctx, io.Discard)
	progress.clear()
	if err != nil {
		return err
	}
	if a.json {
		return a.out.json(result)
	}
	printFindings(a.out, &result.Masking)
	a.note("Nothing was written. %s", maskingNote(result.Masking))
	warnOf(a, result)
	return nil
}

func (c *exportCommand) sender(request *export.Request) (sender *otlp.Sender, err error) {
	endpoint := ""
	if c.Endpoint != nil {
		endpoint = *c.Endpoint
	}
	if request.Resource, err = otlp.ResourceFromEnvironment(); err != nil {
		return nil, err
	}
	return otlp.NewSender(endpoint)
}

func (c *exportCommand) write(ctx context.Context, a *app, x *export.Export) (err error) {
	progress := a.progress("Exporting")
	if c.Output != standardOutput || !a.out.terminal {
		x.Progress = progress.set
	}
	defer progress.clear()
	if err := c.prepare(ctx, a, x, progress); err != nil {
		return err
	}
	var result *api.ExportResult
	stream := func(w io.Writer) (err error) {
		result, err = x.Stream(ctx, w)
		return err
	}
	switch info, unknown := os.Stat(c.Output); {
	case c.Output == standardOutput:
		err = a.out.export(stream)
	case c.Output == "":
		root, _ := a.library.Settings.Root() // finding the session has warned
		result, err = x.Save(ctx, settings.ExportsDir(root))
	case unknown == nil && info.IsDir():
		result, err = x.Save(ctx, c.Output)
	default:
		err = c.writeFile(a, stream)
		if err == nil {
			result.Files = []string{c.Output}
		}
	}
	progress.clear()
	if err != nil {
		return err
	}
	if a.json {
		return a.out.json(result)
	}
	if result.Folder != "" {
		for _, path := range result.Files {
			a.out.line(plain, path)
		}
	}
	a.note("Wrote %s. %s", text.Bytes(result.TotalBytes), maskingNote(result.Masking))
	warnOf(a, result)
	return nil
}

func (c *exportCommand) send(ctx context.Context, a *app, x *export.Export, sender *otlp.Sender) error {
	progress := a.progress("Sending")
	x.Progress = progress.set
	sender.OnRetry = func(cause error, wait time.Duration) {
		progress.clear()
		a.note("%v; trying again in %.1f s", cause, wait.Seconds())
	}
	var result *api.ExportResult
	failure := c.prepare(ctx, a, x, progress)
	if failure == nil {
		result, failure = x.Send(ctx, sender)
	}
	progress.clear()
	if a.json {
		if err := a.out.json(sendJSON(sender, result, failure)); err != nil {
			return err
		}
	} else if failure == nil || sender.Accepted+sender.Rejected > 0 {
		accepted, rejected := text.Number(sender.Accepted), text.Number(sender.Rejected)
		a.out.linef("%s accepted %s spans and rejected %s.", sender.Endpoint(), accepted, rejected)
		for _, reason := range sender.Reasons {
			a.out.indented(yellow, reason)
		}
	}
	if failure != nil {
		return &exitError{exitUnsent, failure}
	}
	if !a.json {
		a.note("%s", maskingNote(result.Masking))
		warnOf(a, result)
	}
	if sender.Rejected > 0 {
		return &exitError{code: exitUnsent}
	}
	return nil
}

func sendJSON(sender *otlp.Sender, result *api.ExportResult, failure error) any {
	reply := struct {
		api.Reply
		Endpoint string `json:"endpoint"`
		otlp.Report
		Masking *api.Masking `json:"masking,omitempty"`
		Damaged bool         `json:"damaged,omitempty"`
		Warning api.Problem  `json:"warning,omitzero"`
	}{Reply: api.Reply{OK: failure == nil && sender.Rejected == 0}, Endpoint: sender.Endpoint(), Report: sender.Report}
	if failure != nil {
		reply.Error = failure.Error()
	} else {
		reply.Masking, reply.Damaged, reply.Warning = &result.Masking, result.Damaged, result.Warning
	}
	return reply
}

func warnOf(a *app, result *api.ExportResult) {
	if result.Damaged {
		a.note("warning: %s", english.T(text.ExportDamaged))
	}
	if result.TurnResult != nil && result.Unfinished {
		a.note("warning: %s", english.T(text.NoteUnfinished))
	}
	for warning := range strings.Lines(result.Warning.String()) {
		a.note("warning: %s", strings.TrimSpace(warning))
	}
}
