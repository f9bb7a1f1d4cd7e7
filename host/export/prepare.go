package export

import (
	"cmp"
	"context"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/export/jsonform"
	"github.com/dsh-retake/dsh-retake/host/export/markdown"
	"github.com/dsh-retake/dsh-retake/host/export/report"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Prepare looks for secrets everywhere, so that each is known before its first place is written, and lays out the
// documents. Stream and Save do so themselves.
func (x *Export) Prepare(ctx context.Context) error {
	if x.documents != nil {
		return nil
	}
	s := x.source
	// The entries stand in for the documents until those are known, so that progress does not start over.
	var estimate int64
	if !x.wordless() {
		rows := s.Outline()
		estimate = weightOf(document.Document{Pieces: len(rows), Size: func(n int) int { return s.Size(rows[n]) }})
	}
	x.progress.total = estimate
	if x.request.Kind == api.ExportReport || x.request.Kind == api.ExportTraces {
		// Nothing paces the collector while the ledger is read, so that is done while the heap is still small.
		x.exporter.library.Ledger(s.Session)
		pace()
	}
	if err := x.findSecrets(ctx); err != nil {
		return err
	}
	if !x.wordless() {
		s.Title = s.Masker.MaskTitle(x.exporter.library.Meta(s.Session.ID).Title)
	}
	x.title = cmp.Or(fileTitle(s.Title), x.shortID())
	x.documents = x.layOut()
	pace() // the documents of a long session are large too
	x.progress.total += weightOf(x.documents...) - estimate
	return nil
}

// Estimate tells how large the export will be. It goes by the stored size of each message, and reads none.
func (x *Export) Estimate() api.ExportEstimate {
	documents := x.documents
	if documents == nil {
		warning := x.result.Warning
		documents = x.layOut() // without a masker, so they are only measured
		x.result.Warning = warning
	}
	size := sizeOf(documents)
	return api.ExportEstimate{Reply: api.Success, Bytes: size, Files: len(documents), Entries: x.result.Entries}
}

// wordless reports whether the export holds no text of the conversation, nor its title.
func (x *Export) wordless() bool { return x.request.Kind == api.ExportTraces && !x.request.Content }

func (x *Export) findSecrets(ctx context.Context) (err error) {
	switch s := x.source; {
	case x.masking == nil:
	case x.wordless():
		s.Masker = mask.New(*x.masking)
	default:
		s.Masker, err = x.exporter.secrets.For(ctx, s.Session, *x.masking, x.advance)
	}
	return err
}

func (x *Export) layOut() []document.Document {
	s := x.source
	var d document.Document
	switch {
	case x.request.Kind == api.ExportPayload:
		return x.payloads()
	case x.request.Kind == api.ExportTraces:
		d = x.traces()
	case x.request.Kind == api.ExportReport:
		d = report.New(s, x.exporter.explainer.Account(s.Session), x.exporter.rewrites)
	case x.request.Kind == api.ExportMessages:
		d = jsonform.Messages(s)
	case s.Turn != nil:
		d = markdown.Turn(s)
	default:
		d = markdown.Transcript(s)
	}
	if s.Turn != nil {
		d.Name = "latest_" + document.Stamp(time.Now())
	}
	return []document.Document{d}
}

func (x *Export) payloads() []document.Document {
	if !x.source.Whole() {
		x.warn(text.ExportPayloadIsWhole)
	}
	var documents []document.Document
	if x.request.Wire {
		documents = jsonform.Bodies(x.source)
	} else {
		documents = jsonform.Payloads(x.source, x.verify)
	}
	for i := range documents {
		documents[i].Name = x.shortID() + "_" + documents[i].Name
	}
	return documents
}

type verifiedKey struct {
	id, revision string
	seq          int
	sha1         dump.Hash
}

// verify checks a request against its own sha1, which covers its options and the order of its messages.
func (x *Export) verify(call *dump.Call) error {
	d := x.source.Session.Dump
	key := verifiedKey{d.ID, d.Revision, call.Seq, call.SHA1}
	err, known := x.exporter.verified.Get(key)
	if !known {
		err = new(dump.Verifier).Verify(d, call)
		x.exporter.verified.Add(key, err)
	}
	return err
}
