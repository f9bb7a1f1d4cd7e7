package fork

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// orDefault is the model that was used, or DSH's default for a turn that failed before DSH had logged one.
func (f *Forker) orDefault(ctx context.Context, used usedModel) (usedModel, error) {
	if used.Model != "" {
		return used, nil
	}
	chosen, err := f.dsh.DefaultModel(ctx)
	return usedModel{ForkModel: api.ForkModel(chosen)}, err
}

// chooseModel settles what the child runs on, before there is a child that a bad choice would leave behind.
func (f *Forker) chooseModel(
	ctx context.Context, p *plan, wanted api.ForkModel,
) (chosen dsh.Selection, effort string, err error) {
	used, err := f.orDefault(ctx, p.model)
	if err != nil {
		return chosen, "", err
	}
	chosen = dsh.Selection{Provider: cmp.Or(wanted.Provider, used.Provider), Model: cmp.Or(wanted.Model, used.Model)}
	switched := chosen.Provider != used.Provider || chosen.Model != used.Model
	if switched { // DescribeModel accepts any name, so a new one must also be listed
		models, err := f.dsh.Models(ctx)
		if err != nil {
			return chosen, "", err
		}
		if !slices.ContainsFunc(models, chosen.Names) {
			return chosen, "", worded.Refuse(api.ForkBadModel, text.ModelNotOffered, chosen.Model, chosen.Provider)
		}
	}
	info, err := f.dsh.DescribeModel(ctx, chosen)
	if err != nil {
		return chosen, "", worded.Refuse(api.ForkBadModel, text.ModelUnavailable, chosen.Model, err)
	}
	if info.TextOnly && slices.ContainsFunc(p.prompt.blocks, isImage) {
		return chosen, "", worded.Refuse(api.ForkNoImages, text.ModelTakesNoImages, chosen.Model)
	}

	effort = cmp.Or(wanted.Effort, used.Effort)
	if effort != "" && !slices.Contains(info.Efforts, effort) {
		if wanted.Effort != "" || !switched {
			return chosen, "", worded.Refuse(api.ForkBadModel, text.ModelLacksEffort,
				chosen.Model, effort, cmp.Or(strings.Join(info.Efforts, ", "), "none"))
		}
		effort = ""
	}
	// An effort that was the model's default stays a default, so that the child's later turns follow the settings.
	if wanted.Effort != "" || !used.defaulted || effort != info.DefaultEffort {
		chosen.Effort = effort
	}
	return chosen, cmp.Or(effort, info.DefaultEffort), nil
}

// label names a model and its effort as DSH's picker does, or by their ids if DSH no longer knows the model.
func (f *Forker) label(ctx context.Context, model api.ForkModel) string {
	if model.Model == "" {
		return ""
	}
	info, _ := f.dsh.DescribeModel(ctx, dsh.Selection(model))
	name := cmp.Or(info.Name, model.Model)
	if model.Effort == "" {
		return name
	}
	return name + " · " + info.EffortName(model.Effort)
}
