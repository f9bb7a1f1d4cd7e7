package experiment

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// chooseModel settles the model and the effort. What wanted leaves out is as in the call.
func (x *Experiment) chooseModel(ctx context.Context, wanted api.ForkModel) error {
	used := x.subject.used()
	x.plan.Provider = cmp.Or(wanted.Provider, used.Provider)
	x.plan.Model = cmp.Or(wanted.Model, used.Model)
	info, err := x.lab.offeredModel(ctx, dsh.Selection{Provider: x.plan.Provider, Model: x.plan.Model})
	if err != nil {
		return err
	}
	if x.switchesModel() && info.TextOnly && len(x.images()) > 0 {
		return worded.Refuse(api.ForkNoImages, text.LeaveOutImages, info.Model)
	}
	effort := cmp.Or(wanted.Effort, used.Effort)
	switch {
	case slices.Contains(info.Efforts, effort):
		x.plan.Effort = effort
	case wanted.Effort != "":
		efforts := cmp.Or(strings.Join(info.Efforts, ", "), "none")
		return worded.Refuse(api.ForkBadModel, text.ModelLacksEffort, info.Model, wanted.Effort, efforts)
	}
	return nil
}

func (x *Experiment) switchesModel() bool {
	return x.plan.Provider != x.subject.call.Provider || x.plan.Model != x.subject.call.Model
}

// offeredModel describes a model that DSH lists or has as its default, and refuses any other.
// That DSH can describe a model proves nothing, because providers describe any name.
func (l *Lab) offeredModel(ctx context.Context, model dsh.Selection) (api.ForkModelInfo, error) {
	models, err := l.dsh.Models(ctx)
	if err != nil {
		return api.ForkModelInfo{}, err
	}
	if listed := slices.IndexFunc(models, model.Names); listed >= 0 {
		return models[listed], nil
	}
	info, err := l.dsh.DescribeModel(ctx, model)
	if errors.Is(err, dsh.ErrAbsent) || ctx.Err() != nil {
		return info, err
	}
	usual, _ := l.dsh.DefaultModel(ctx) // without one, only listed models will do
	if err != nil || !usual.Names(info) {
		return info, worded.Refuse(api.ForkBadModel, text.ModelGone, model.Model, model.Provider)
	}
	return info, nil
}

func (x *Experiment) images() []string {
	images := slices.Clone(x.edited.Images)
	if x.control != nil {
		images = append(images, x.control.Images...)
	}
	slices.Sort(images)
	return slices.Compact(images)
}

func (x *Experiment) checkImages(ctx context.Context) error {
	images := x.images()
	if len(images) == 0 {
		return nil
	}
	lost, err := x.lab.dsh.LostImages(ctx, images)
	if err != nil || len(lost) == 0 {
		return err
	}
	image := message.ParseBlock(images[lost[0]]).Attachment
	return worded.Refuse(api.AskLostImage, text.LeaveOutLostImage, image.Label())
}

// requestOf adds the options to an edited request.
func (x *Experiment) requestOf(edited *ask.Edited) dsh.Request {
	request := dsh.Request{Messages: edited.Messages}
	add := func(key, value string) {
		if value != "" && value != `""` {
			request.Options = append(request.Options, dsh.Option{Key: key, Value: value})
		}
	}
	add("provider", jsonstr.Quote(x.plan.Provider))
	add("model", jsonstr.Quote(x.plan.Model))
	add("reasoningEffort", jsonstr.Quote(x.plan.Effort))
	// A conversation's limit on output is that of its model, and may be more than another allows.
	dropsLimit := x.switchesModel() && x.subject.call.Purpose == ""
	for _, option := range x.subject.options {
		if option.Key != "maxTokens" || !dropsLimit {
			add(option.Key, option.Value)
		}
	}
	add("system", edited.System)
	add("tools", edited.Tools)
	add("toolHistory", edited.ToolHistory)
	return request
}
