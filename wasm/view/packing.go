package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// packingNotices offers to pack idle sessions, with what that saves, and then says what it did.
func packingNotices(l text.Lang, p *state.Packing, start func()) *ui.Node {
	failure := errorNotice(l.T(text.PackFailed), p.Err)
	if done := p.Result; done != nil {
		said := l.T(text.PackDone, len(done.Sessions), text.Bytes(done.Before), text.Bytes(done.After))
		return ui.Fragment(notice(toneInfo, said, ""), failure)
	}
	offer := p.Offer
	if offer == nil {
		return nil
	}
	controls := jobControls(l, jobButton{
		label: text.Pack, doing: text.Packing, running: p.Running(), share: p.Share, start: start, cancel: p.Cancel,
	})
	saving := l.T(text.PackOffer, offer.Idle, api.IdleDays, text.Bytes(offer.IdleBytes), text.Bytes(offer.Estimate))
	return ui.Fragment(notice(toneInfo, saving, "", controls), failure)
}
