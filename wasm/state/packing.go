package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// leastSaving is the least saving for which the panel offers to pack.
const leastSaving = 1 << 20

// Packing is the panel's offer to pack idle sessions, and that work.
type Packing struct {
	Offer  *api.Packing // nil unless there is something to offer
	Share  float64      // of the work that is done
	Result *api.Packed
	Err    error

	scope   *loop.Scope
	packed  func()
	job     job[api.Reply]
	loading task
}

// NewPacking offers nothing until Load. packed runs after sizes may have changed.
func NewPacking(scope *loop.Scope, packed func()) *Packing {
	return &Packing{scope: scope, packed: packed}
}

// Load asks anew what packing would save, and drops the result of the last run.
func (p *Packing) Load() {
	if p.Running() {
		return
	}
	p.Offer = nil
	p.Result = nil
	p.Err = nil
	p.loading.set(get(p.scope, "packing", func(offer *api.Packing, err error) {
		// The list's own request reports a host that is out of reach.
		if err == nil && !offer.Enabled && !offer.Blocked && offer.IdleBytes-offer.Estimate >= leastSaving {
			p.Offer = offer
		}
	}))
}

// Running reports whether the host is at work.
func (p *Packing) Running() bool { return p.job.running() }

// Start switches packing on, and packs what is idle now. done runs at the end, if the offer is then gone.
func (p *Packing) Start(done func()) {
	if p.Running() {
		return
	}
	p.Err = nil
	p.Share = 0
	name := p.job.begin(p.scope, func(progress *api.Progress[api.Reply]) {
		p.Share = shareDone(progress)
	})
	post(p.scope, "pack", api.PackRequest{Job: name, KeepPacking: true}, func(result *api.Packed, err error) {
		p.ended(result, err)
		if p.Offer == nil {
			done()
		}
	})
}

func (p *Packing) ended(result *api.Packed, err error) {
	p.job.end()
	switch {
	case err == nil:
		p.Offer = nil
		p.Result = result
		p.Err = failuresOf(result.Failed)
	case Code(err) == api.CodeCancelled:
		p.Load()
	default:
		p.Err = err
	}
	p.packed()
}

// Cancel stops the work, and leaves packing off. What has been packed stays so.
func (p *Packing) Cancel() { p.job.cancel(p.scope) }
