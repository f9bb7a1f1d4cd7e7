package cli

import (
	"context"
	"time"

	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// setUpSending reads the OTEL_ variables: it gives the request their resource attributes, and makes the sender.
func (c *exportCommand) setUpSending(request *export.Request) (sender *otlp.Sender, err error) {
	endpoint := ""
	if c.Endpoint != nil {
		endpoint = *c.Endpoint
	}
	request.Resource, err = otlp.ResourceFromEnvironment()
	if err != nil {
		return nil, err
	}
	return otlp.NewSender(endpoint)
}

func (c *exportCommand) send(ctx context.Context, a *app, x *export.Export, sender *otlp.Sender) error {
	progress := a.progress(text.WorkSending)
	x.Progress = progress.set
	sender.OnRetry = func(cause error, wait time.Duration) {
		progress.clear()
		a.note(text.TryingAgain, cause, wait.Seconds())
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
		a.out.say(text.SpansTaken, sender.Endpoint(), accepted, rejected)
		for _, reason := range sender.Reasons {
			a.out.indented(yellow, reason)
		}
	}
	if failure != nil {
		return &exitError{exitUnsent, failure}
	}
	if !a.json {
		a.note(text.AsItIs, maskingNote(a.err.lang, result.Masking))
		warnOfExport(a, result)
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
	}{Endpoint: sender.Endpoint(), Report: sender.Report}
	reply.OK = failure == nil && sender.Rejected == 0
	if failure != nil {
		reply.Error = failure.Error()
	} else {
		reply.Masking = &result.Masking
		reply.Damaged = result.Damaged
		reply.Warning = result.Warning
	}
	return reply
}
