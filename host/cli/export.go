package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type exportCommand struct {
	sessionArgument
	Format string `short:"f" enum:"md,html,json,payload,otlp" default:"md" help:"One of: ${enum}." zh:"可选 md、html、json、payload 或 otlp。"`
	outputFlags
	Entries   entryRanges `placeholder:"LIST" help:"Only these entries, such as 0-9,20." zh:"只导出这些消息，如 0-9,20。"`
	Turn      bool        `help:"Only the newest turn, with the filters of DSH's export dialog." zh:"只导出最新一轮，并使用 DSH 导出对话框中的筛选条件。"`
	Wire      bool        `help:"With --format payload, the HTTP bodies that the provider got." zh:"与 --format payload 同用，导出提供方收到的 HTTP 请求体。"`
	Mask      bool        `default:"true" negatable:"" help:"Mask secrets. On by default." zh:"遮盖敏感信息。默认开启。"`
	Reasoning *bool       `negatable:"" help:"Include reasoning. By default, as set in DSH's export dialog." zh:"包含推理内容。默认沿用 DSH 导出对话框中的设置。"`
	Lang      string      `enum:"en,zh" default:"en" help:"The language of headings and explanations: en or zh." zh:"导出文件中标题和说明的语言：en（默认）或 zh。"`
	Estimate  bool        `help:"Write nothing: tell about how large the export would be." zh:"不写入，只估算导出的大小。"`

	Review   bool     `group:"Masking:" help:"Write nothing: list what would be masked, and why." zh:"不写入，只列出会被遮盖的内容及原因。"`
	Keep     []string `group:"Masking:" placeholder:"ID" help:"Leave these findings of --review in." zh:"保留 --review 列出的这些内容，不予遮盖。"`
	Add      []string `group:"Masking:" sep:"none" placeholder:"TEXT" help:"Mask this too. It can be repeated." zh:"同时遮盖这段文字。可以多次给出。"`
	Contacts bool     `group:"Masking:" help:"Mask e-mail addresses and phone numbers." zh:"遮盖电子邮件地址和电话号码。"`

	Endpoint *string `group:"With --format otlp:" placeholder:"URL" help:"Send the traces there, over OTLP/HTTP." zh:"通过 OTLP/HTTP 把追踪数据发送到这个地址。"`
	Send     bool    `group:"With --format otlp:" help:"Send the traces to $OTEL_EXPORTER_OTLP_ENDPOINT." zh:"把追踪数据发送到 $OTEL_EXPORTER_OTLP_ENDPOINT。"`
	Content  bool    `group:"With --format otlp:" help:"Include prompts, replies and tools." zh:"包含提示词、回复和工具。"`
	NewOnly  bool    `group:"With --format otlp:" help:"With --content, leave out what the call before had sent too." zh:"与 --content 同用，省去上一次调用已发送过的内容。"`
	Protobuf bool    `group:"With --format otlp:" help:"Write the file in protobuf, not as JSON lines." zh:"以 protobuf 写入文件，而不是 JSON Lines。"`
}

func (*exportCommand) usage() usage {
	return usage{text.AboutExport, []string{
		"export latest -o chat.md",
		"export latest --turn --review",
		"export latest --format html -o report.html",
		"export 3f2a --format payload --no-mask -o - | jq .model",
		"export latest --format otlp --endpoint http://localhost:6006",
	}}
}

var exportKinds = map[string]string{
	"md": api.ExportTranscript, "html": api.ExportReport, "json": api.ExportMessages,
	"payload": api.ExportPayload, "otlp": api.ExportTraces,
}

func (c *exportCommand) sending() bool { return c.Send || c.Endpoint != nil }

// checkFlags refuses flags that make no sense together.
func (c *exportCommand) checkFlags(a *app) error {
	switch {
	case c.Format != "otlp" && (c.sending() || c.Content || c.NewOnly || c.Protobuf):
		return worded.New(text.FlagsNeedOTLP)
	case c.Wire && c.Format != "payload":
		return worded.New(text.WireNeedsPayload)
	case c.Turn && c.Entries.spans != nil:
		return worded.New(text.TurnOrEntries)
	case !c.Mask && (c.Review || c.Contacts || len(c.Keep)+len(c.Add) > 0):
		return worded.New(text.FlagsNeedMasking)
	case slices.ContainsFunc(c.Add, func(added string) bool { return strings.TrimSpace(added) == "" }):
		return worded.New(text.AddEmpty) // as from an unset shell variable, whose secret would then leak
	case c.Review && (c.sending() || c.Output != ""):
		return worded.New(text.ReviewWritesNothing)
	case c.Estimate && c.Review:
		return worded.New(text.EstimateOrReview)
	case c.NewOnly && !c.Content:
		return worded.New(text.NewOnlyNeedsContent)
	case c.Endpoint != nil && *c.Endpoint == "":
		return worded.New(text.EndpointEmpty) // as from an unset shell variable; the default may be another store
	case c.sending() && c.Output != "":
		return worded.New(text.SentOrWritten)
	case c.Output == standardOutput && a.json:
		return worded.New(text.BothWantOutput)
	case c.Output == standardOutput && c.Protobuf && a.out.terminal:
		return worded.New(text.ProtobufOnTerminal)
	}
	return nil
}

func (c *exportCommand) request() *export.Request {
	return &export.Request{
		Turn:     c.Turn,
		Protobuf: c.Protobuf || c.sending(),
		ExportRequest: api.ExportRequest{
			Kind: exportKinds[c.Format], Lang: c.Lang, All: c.Entries.spans == nil, Ranges: c.Entries.spans,
			Mask: &c.Mask, Reasoning: c.Reasoning, Content: c.Content, NewOnly: c.NewOnly,
			Keep: c.Keep, Add: c.Add, Contacts: c.Contacts, Wire: c.Wire,
		},
	}
}

func (c *exportCommand) Run(a *app) error {
	err := c.checkFlags(a)
	if err != nil {
		return &exitError{exitUsage, err}
	}
	request := c.request()
	var sender *otlp.Sender
	if c.sending() {
		sender, err = c.setUpSending(request)
		if err != nil {
			return &exitError{exitUsage, err}
		}
	}
	t, err := a.open(c.Session)
	if err != nil {
		return err
	}
	defer t.Close()
	request.ID = t.ID
	if err := c.Entries.check(t.Len()); err != nil {
		return err
	}
	x, err := export.New(a.library).Plan(request)
	if worded.Code(err) != "" || errors.Is(err, export.ErrNoneFound) {
		return fail(exitNotFound, text.Because, request.ID, err)
	}
	if err != nil {
		return err
	}
	defer x.Close()
	ctx, stop := interruptible()
	defer stop()
	switch {
	case c.Estimate:
		return printEstimate(a, x)
	case c.Review:
		return review(ctx, a, x)
	case c.sending():
		return c.send(ctx, a, x, sender)
	default:
		return c.write(ctx, a, x)
	}
}

func printEstimate(a *app, x *export.Export) error {
	size := x.Estimate()
	if a.json {
		return a.out.json(size)
	}
	a.out.say(text.AboutThisLarge, text.Bytes(size.Bytes))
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
	a.note(text.WillBeLarge, text.Bytes(size))
	if c.Content && !c.NewOnly {
		a.note(text.HistoryRepeats)
	}
	return nil
}

func review(ctx context.Context, a *app, x *export.Export) error {
	progress := a.progress(text.WorkChecking)
	x.Progress = progress.set
	result, err := x.Stream(ctx, io.Discard)
	progress.clear()
	if err != nil {
		return err
	}
	if a.json {
		return a.out.json(result)
	}
	printMaskReview(a.out, &result.Masking)
	a.note(text.NothingWritten, maskingNote(a.err.lang, result.Masking))
	warnOfExport(a, result)
	return nil
}

func (c *exportCommand) write(ctx context.Context, a *app, x *export.Export) error {
	progress := a.progress(text.WorkExporting)
	sharesScreen := c.Output == standardOutput && a.out.terminal
	if !sharesScreen {
		x.Progress = progress.set
	}
	defer progress.clear()
	if err := c.prepare(ctx, a, x, progress); err != nil {
		return err
	}
	result, err := c.deliver(ctx, a, x)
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
	a.note(text.BytesWritten, text.Bytes(result.TotalBytes), maskingNote(a.err.lang, result.Masking))
	warnOfExport(a, result)
	return nil
}

// deliver writes the export where --output says: to standard output, into a folder, or as a file.
func (c *exportCommand) deliver(ctx context.Context, a *app, x *export.Export) (result *api.ExportResult, err error) {
	stream := func(w io.Writer) (err error) {
		result, err = x.Stream(ctx, w)
		return err
	}
	switch {
	case c.Output == standardOutput:
		err = a.out.export(stream)
		return result, err
	case c.Output == "":
		root, _ := a.library.Settings.Root() // a.open has warned of a broken config.json
		return x.Save(ctx, settings.ExportsDir(root))
	case isFolder(c.Output):
		return x.Save(ctx, c.Output)
	}
	if err := c.writeFile(a, stream); err != nil {
		return nil, err
	}
	result.Files = []string{c.Output}
	return result, nil
}

func warnOfExport(a *app, result *api.ExportResult) {
	if result.Damaged {
		a.warn(a.err.lang.T(text.ExportDamaged))
	}
	if result.TurnResult != nil && result.Unfinished {
		a.warn(a.err.lang.T(text.NoteUnfinished))
	}
	for warning := range strings.Lines(result.Warning.In(a.err.lang)) {
		a.warn(strings.TrimSpace(warning))
	}
}
