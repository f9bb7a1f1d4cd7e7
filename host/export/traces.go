package export

import (
	"context"
	"slices"
	"time"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/otlp"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// spanRun is some spans of one trace: a line of the file, or a part of a batch.
type spanRun struct {
	turn  otlp.Turn
	calls []int // positions
	root  bool
	size  int
}

// traces is a trace for each turn that has a chosen entry.
func (x *Export) traces() document.Document {
	s := x.source
	tracer := otlp.NewTracer(x.exporter.explainer.Account(s.Session), s.Masker)
	tracer.Title = s.Title.String()
	tracer.Content = otlp.Content{Messages: x.request.Content, NewOnly: x.request.NewOnly, Reasoning: s.Reasoning}
	if x.request.Content && !s.Whole() {
		tracer.Content.Only = choiceOf(s)
	}
	chosen := s.Calls()
	turns := slices.DeleteFunc(otlp.Turns(tracer.Session.Accounts, time.Now()), func(turn otlp.Turn) bool {
		return !slices.Contains(chosen[turn.From:turn.To], true)
	})
	runs, waiting := spanRuns(tracer, turns)
	if waiting > 0 {
		x.warn(text.TracesWaiting, waiting)
	}
	s.Damage() // called only to mark the export as damaged
	ext, encode := ".jsonl", x.request.Resource.AppendJSON
	if x.request.Protobuf {
		ext, encode = ".pb", x.request.Resource.AppendProtobuf
	}
	render := func(out *document.Out, piece int) {
		run := runs[piece]
		var spans []*trace.Span
		if run.root {
			spans = append(spans, tracer.Root(run.turn))
		}
		for _, at := range run.calls {
			span, damage := tracer.Call(run.turn, at)
			spans = append(spans, span)
			if damage != nil {
				s.Damaged.Store(true)
			}
		}
		out.Spans(spans, encode)
	}
	d := document.Document{
		Name: "traces_" + document.Stamp(s.Session.Calls[0].At), Ext: ext, Pieces: len(runs),
		Size: func(piece int) int { return runs[piece].size }, Render: render,
	}
	if x.request.Content && !x.request.NewOnly { // a span holds a whole history before it is encoded
		d.Reads = d.Size
	}
	return d
}

func choiceOf(s *document.Source) *otlp.Choice {
	choice := otlp.NewChoice(s.Omits)
	for _, row := range s.Outline() {
		if row.Refers {
			continue
		}
		entry := s.Peek(row.Item)
		if entry.Object != nil {
			choice.AddObject(entry.Object)
		}
		if entry.Kind() == api.KindAssistant {
			choice.AddReply(&s.Load(row.Item).Message)
		}
	}
	return choice
}

// spanRuns also counts the spans that must wait for their call or turn to end.
func spanRuns(tracer *otlp.Tracer, turns []otlp.Turn) (runs []spanRun, waiting int) {
	now := time.Now()
	for _, turn := range turns {
		run := spanRun{turn: turn, root: !turn.Running}
		if turn.Running {
			waiting++
		}
		for at := turn.From; at < turn.To; at++ {
			if otlp.Running(&tracer.Session.Accounts[at], now) {
				waiting++
				continue
			}
			if run.size >= batchBytes {
				runs = append(runs, run)
				run = spanRun{turn: turn}
			}
			run.calls = append(run.calls, at)
			run.size += tracer.Size(at)
		}
		if run.root || len(run.calls) > 0 {
			runs = append(runs, run)
		}
	}
	return runs, waiting
}

// Send posts an export, which must be of traces in protobuf, batch by batch.
func (x *Export) Send(ctx context.Context, sender *otlp.Sender) (*api.ExportResult, error) {
	// Each write is whole runs, and so a request of its own.
	return x.Stream(ctx, writerFunc(func(batch []byte) error { return sender.Send(ctx, batch) }))
}

type writerFunc func([]byte) error

func (f writerFunc) Write(data []byte) (int, error) { return len(data), f(data) }
