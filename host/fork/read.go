package fork

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Preview says what a fork would send. It changes nothing.
func (f *Forker) Preview(ctx context.Context, request *api.ForkRequest) (*api.ForkPreview, error) {
	p, err := f.plan(ctx, request, false)
	if err != nil {
		return nil, err
	}
	used, err := f.orDefault(ctx, p.model)
	if err != nil {
		return nil, err
	}
	models, err := f.dsh.Models(ctx)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(models, dsh.Selection(used.ForkModel).Names)
	if at < 0 { // no longer listed, and perhaps still served
		at = len(models)
		models = append(models, api.ForkModelInfo{
			Provider: used.Provider, Model: used.Model, Name: used.Model,
			Efforts: slices.DeleteFunc([]string{used.Effort}, api.Blank),
		})
	}
	used.Effort = cmp.Or(used.Effort, models[at].DefaultEffort)
	return &api.ForkPreview{
		Reply: api.Success, Text: jsonstr.String(p.prompt.text()), Shown: jsonstr.String(p.prompt.shown()),
		Attachments: p.prompt.attachments(),
		ForkModel:   used.ForkModel, Models: models, Permission: p.permission.name(),
		Tools: p.tools, Steering: p.steering, Running: p.running,
	}, nil
}

// Turns lists a session's turns from the given one on, each with its versions.
func (f *Forker) Turns(ctx context.Context, id string, from int) (*api.ForkTurns, error) {
	reply := &api.ForkTurns{Reply: api.Success}
	err := f.withLog(ctx, id, func(log *Log) error {
		reply.Turns = log.outline(from)
		reply.Next = log.next
		return nil
	})
	if err != nil {
		return nil, err
	}
	family, exists, err := f.family(ctx, id)
	if err != nil {
		return nil, err
	}
	labels := map[api.ForkModel]string{}
	for i, t := range reply.Turns {
		if _, known := labels[t.ForkModel]; !known {
			labels[t.ForkModel] = f.label(ctx, t.ForkModel)
		}
		reply.Turns[i].Label = labels[t.ForkModel]
		reply.Turns[i].Versions = family.Versions(id, t.Turn, exists)
	}
	return reply, nil
}

// Superseded reports whether DSH is known to have a later prompt in a session than the one of this id.
func (f *Forker) Superseded(ctx context.Context, id, prompt string) (superseded bool) {
	_ = f.withLog(ctx, id, func(log *Log) error { // without DSH or the session, nothing is known
		superseded = log.hasPromptAfter(prompt)
		return nil
	})
	return superseded
}

// Versions tells where a session was forked from, and lists the versions of one of its turns.
// Turn 0 stands for the turn that it was forked at. It also works without DSH.
func (f *Forker) Versions(ctx context.Context, id string, turn int) (*api.ForkVersions, error) {
	family, exists, err := f.family(ctx, id)
	if err != nil {
		return nil, err
	}
	origin, _ := family.Origin(id)
	versions := append([]api.ForkVersion{}, family.Versions(id, cmp.Or(turn, origin.Turn), exists)...)
	return &api.ForkVersions{Reply: api.Success, Parent: origin.Parent, ForkTurn: origin.Turn, Versions: versions}, nil
}

func (f *Forker) family(ctx context.Context, id string) (family *lineage.Forks, exists func(string) bool, err error) {
	f.recording.RLock()
	forks, err := lineage.Read(f.home)
	f.recording.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	family = forks.Family(id)
	exists, err = f.existing(ctx, family)
	return family, exists, err
}

// existing returns a test of whether one of a family's sessions can still be opened.
// The test is nil if the family has no forks, or if there is no DSH to ask.
func (f *Forker) existing(ctx context.Context, family *lineage.Forks) (func(string) bool, error) {
	if len(family.Records()) == 0 {
		return nil, nil
	}
	ids, err := f.dsh.Openable(ctx, family.Sessions())
	if errors.Is(err, dsh.ErrAbsent) {
		return nil, nil
	}
	slices.Sort(ids)
	exists := func(id string) bool {
		_, found := slices.BinarySearch(ids, id)
		return found
	}
	return exists, err
}
