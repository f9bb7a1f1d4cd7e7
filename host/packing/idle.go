package packing

import (
	"context"
	"errors"
	"log"
	"runtime/debug"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// DSH's start has the processors to itself. After that, a session that has just become idle can wait a few hours.
const (
	firstLook = time.Minute
	lookEvery = 6 * time.Hour
)

func idleSince() time.Time { return time.Now().AddDate(0, 0, -api.IdleDays) }

// idle lists the sessions that are due for packing, with their size.
func (p *Packer) idle() (ids []string, bytes int64, err error) {
	summaries, err := p.library.Store().List()
	limit := idleSince()
	for _, summary := range summaries {
		if !summary.Packed && summary.Written.Before(limit) {
			ids = append(ids, summary.ID)
			bytes += summary.Bytes
		}
	}
	return ids, bytes, err
}

// Offer tells what packing the idle sessions would save now.
func (p *Packer) Offer(ctx context.Context) (*api.Packing, error) {
	ids, bytes, err := p.idle()
	if err != nil {
		return nil, err
	}
	offer := &api.Packing{Reply: api.Success, Enabled: p.library.Settings.PackingOn(), Idle: len(ids), IdleBytes: bytes}
	err = p.refusal(ctx)
	offer.Blocked = errors.Is(err, ErrOtherWriter)
	if err != nil && !offer.Blocked {
		return nil, err
	}
	offer.Estimate, err = p.library.Store().PackedSize(ctx, ids)
	return offer, err
}

// PackIdle packs the sessions that have had no call for api.IdleDays.
func (p *Packer) PackIdle(ctx context.Context, progress dump.Progress) (*api.Packed, error) {
	if !p.dsh.Linked() { // serve is for reading, perhaps of someone else's dumps
		return nil, dsh.ErrAbsent
	}
	ids, _, err := p.idle()
	if err != nil {
		return nil, err
	}
	return p.pack(ctx, ids, idleSince(), progress)
}

// KeepPacking packs idle sessions from time to time, while the user has that switched on, until ctx ends.
func (p *Packer) KeepPacking(ctx context.Context) {
	for pause := firstLook; ; pause = lookEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if !p.library.Settings.PackingOn() {
			continue
		}
		result, err := p.PackIdle(ctx, func(int64, int64) {})
		if err == nil && len(result.Failed) > 0 {
			err = errors.New(api.JoinProblems("; ", result.Failed...).String())
		}
		if err != nil && ctx.Err() == nil {
			log.Printf("idle sessions were not packed: %v", err)
		}
		// Packing takes tens of megabytes, which an idle process would keep.
		debug.FreeOSMemory()
	}
}
