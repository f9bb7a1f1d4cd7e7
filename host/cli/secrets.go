package cli

import (
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// maskFlag is for a command that gives an exact copy unless it is told otherwise.
type maskFlag struct {
	Mask bool `help:"Mask secrets. Without it, a warning says if there are any." zh:"遮盖敏感信息。不加此项时，若有敏感信息会给出警告。"`
}

// handOver gives content to write, masked if that was asked for, and then says on standard error what was found in it.
func (f maskFlag) handOver(a *app, t *session.Session, content string, write func(string) error) error {
	if !f.Mask {
		if err := write(content); err != nil {
			return err
		}
		warnOfSecrets(a, t, text.PassMask, func(m *mask.Masker) { secrets.MaskBody(m, content) })
		return nil
	}
	masker, err := maskerOf(a, t)
	if err != nil {
		return err
	}
	if err := write(secrets.MaskBody(masker, content).String()); err != nil {
		return err
	}
	a.note(text.AsItIs, maskingNote(a.err.lang, masker.Report()))
	return nil
}

// warnOfSecrets warns that unmasked output holds secrets, if it does. scan must pass that output through the masker.
func warnOfSecrets(a *app, t *session.Session, advice text.Phrase, scan func(*mask.Masker)) {
	_ = a.out.flush() // the reader need not wait for the scan; Run reports a failure
	masker, err := maskerOf(a, t)
	if err != nil {
		a.warn(a.err.words(text.SecretsUnknown, err))
		return
	}
	scan(masker)
	if found := masker.Report().Values; found > 0 {
		a.warn(a.err.words(text.SecretsUnmasked, a.err.lang.T(text.HandoverHolds, found), advice))
	}
}

func maskerOf(a *app, t *session.Session) (*mask.Masker, error) {
	ctx, stop := interruptible()
	defer stop()
	return export.New(a.library).Masker(ctx, t)
}

func maskingNote(l text.Lang, masking api.Masking) string {
	if !masking.On {
		return l.T(text.MaskOff)
	}
	return wording.Sentences(l, wording.Masked(l, &masking), l.T(text.MaskBestEffort))
}

// printMaskReview lists each secret with the id that --keep takes.
func printMaskReview(p *printer, masking *api.Masking) {
	for _, finding := range masking.Findings {
		state, shown := p.term("masked"), finding.Placeholder
		if finding.Kept {
			state, shown = p.term("left in"), finding.Hint
		}
		if finding.Doubtful {
			state += p.term(", doubtful")
		}
		why := wording.WhyMasked(p.lang, &finding)
		places := p.lang.T(text.MaskPlaces, finding.Count)
		p.line(bold, printable.Line(finding.ID+" "+wording.Dotted(state, why, places)))
		p.indented(plain, printable.Line(finding.Before+shown+finding.After))
	}
}
