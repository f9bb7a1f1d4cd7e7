// Package packing decides when dumps are packed, and reports what that saved. The store does the work.
package packing

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrOtherWriter refuses to pack what another plugin could no longer read or add to.
var ErrOtherWriter = worded.New(text.OtherWriterInstalled)

// DSH is what a Packer asks of the DSH that it runs in, if it runs in one.
type DSH interface {
	Linked() bool
	Rivals(context.Context) (api.Rivals, error)
}

// Packer is safe for concurrent use.
type Packer struct {
	library *library.Library
	dsh     DSH
}

// New returns the packer of a library.
func New(lib *library.Library, client DSH) *Packer { return &Packer{library: lib, dsh: client} }

// refusal gives ErrOtherWriter if dsh-llm-dump is in any profile, or runs in this DSH however it came there.
func (p *Packer) refusal(ctx context.Context) error {
	if p.library.Compatibility().Found != nil {
		return ErrOtherWriter
	}
	if !p.dsh.Linked() {
		return nil
	}
	rivals, err := p.dsh.Rivals(ctx)
	if err == nil && rivals.LLMDump {
		return ErrOtherWriter
	}
	return err
}

// Pack packs sessions now, whatever their age.
func (p *Packer) Pack(ctx context.Context, ids []string, progress dump.Progress) (*api.Packed, error) {
	return p.pack(ctx, ids, time.Time{}, progress)
}

func (p *Packer) pack(
	ctx context.Context, ids []string, unlessAfter time.Time, progress dump.Progress,
) (*api.Packed, error) {
	err := p.refusal(ctx)
	if err != nil {
		return nil, err
	}
	return p.measured(ctx, func(store dump.Store, result *api.Packed) error {
		packed, err := store.Pack(ctx, ids, unlessAfter, progress)
		result.Sessions = append(result.Sessions, packed...)
		return err
	})
}

// Unpack gives those of the sessions that are packed their plain files back. progress counts sessions.
func (p *Packer) Unpack(ctx context.Context, ids []string, progress dump.Progress) (*api.Packed, error) {
	return p.measured(ctx, func(store dump.Store, result *api.Packed) (failures error) {
		for i, id := range ids {
			damage, err := store.Unpack(ctx, id)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err == nil:
				result.Sessions = append(result.Sessions, id)
			case !errors.Is(err, dump.ErrNotPacked) && !errors.Is(err, dump.ErrNotFound):
				failures = errors.Join(failures, worded.New(text.CannotUnpack, id, err))
			}
			for _, found := range damage {
				if !slices.Contains(result.Damage, found) { // relatives share frames
					result.Damage = append(result.Damage, found)
				}
			}
			progress(int64(i+1), int64(len(ids)))
		}
		return failures
	})
}

// measured runs a change to the store, tidies the packs, and notes the sizes before and after.
// What the change gives as an error has cost only some of the sessions, and goes into the result.
func (p *Packer) measured(ctx context.Context, change func(dump.Store, *api.Packed) error) (*api.Packed, error) {
	before, err := p.library.Overview()
	if err != nil {
		return nil, err
	}
	result := &api.Packed{Reply: api.Success, Sessions: []string{}, Before: before.Total}
	store := p.library.Store()
	failures := change(store, result)
	p.library.SizesChanged()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	failures = errors.Join(failures, store.FinishDeletes())
	if failures != nil {
		result.Failed = worded.Problems(failures)
	}
	after, err := p.library.Overview()
	if err != nil {
		return nil, err
	}
	result.After = after.Total
	return result, nil
}
