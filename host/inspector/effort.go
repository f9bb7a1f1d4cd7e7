package inspector

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// override remembers a session's own effort. DSH logs the effort of each
// request and proposes it for the next, so ours would otherwise stay for good.
type override struct {
	Own    string `json:"own"` // "" for the model's default
	Forced string `json:"forced"`
	Since  int64  `json:"since"` // Unix seconds
	// Restored says that the session has its own back. A branch made meanwhile may still start from Forced.
	Restored bool `json:"restored,omitempty"`
}

// mostOverrides bounds the file, since most sessions are never used again.
const mostOverrides = 1000

type effortAnswer struct {
	Effort string `json:"effort"`
	Notice string `json:"notice,omitempty"`
	forced bool   // by the setting
}

func (in *Inspector) overridesFile() string { return filepath.Join(in.dir, "efforts.json") }

// steering tells Node which requests to ask about, so that the others need not wait for the host.
type steering struct {
	Effort string `json:"effort"` // the setting; with one, all requests
	// Sessions were given another effort than their own. They and their children may still need theirs back.
	Sessions []string `json:"sessions"`
}

func (in *Inspector) steering(wanted string) steering {
	var overrides map[string]override
	_ = jsonfile.Read(in.overridesFile(), &overrides) // choosing an effort reports it
	return steering{Effort: wanted, Sessions: slices.AppendSeq([]string{}, maps.Keys(overrides))}
}

func (in *Inspector) chooseEffort(record *link.Record) (any, error) {
	var question dsh.EffortQuestion
	if err := record.Decode(&question); err != nil {
		return nil, err
	}
	var answer effortAnswer
	wanted := in.State().Settings.ReasoningEffort
	err := update(in.overridesFile(), func(overrides map[string]override) bool {
		before, had := overrides[question.Session]
		answer = decide(wanted, &question, overrides)
		after, has := overrides[question.Session]
		if len(overrides) > mostOverrides {
			delete(overrides, slices.MinFunc(slices.Collect(maps.Keys(overrides)), func(a, b string) int {
				return cmp.Compare(overrides[a].Since, overrides[b].Since)
			}))
		}
		return before != after || had != has
	})
	return answer, err
}

// NextEffort tells the effort of a session's next request, if that is forced or is not the one that DSH proposes.
func (in *Inspector) NextEffort(ctx context.Context, client *dsh.Client, id string) (api.NextEffort, error) {
	var overrides map[string]override
	if err := jsonfile.Read(in.overridesFile(), &overrides); err != nil {
		return api.NextEffort{}, err
	}
	wanted := in.State().Settings.ReasoningEffort
	next := api.NextEffort{Reply: api.Success, Steered: wanted != ""}
	if wanted == "" && len(overrides) == 0 {
		return next, nil
	}
	question, err := client.NextEffort(ctx, id)
	if question == nil {
		return next, err
	}
	scratch := map[string]override{} // decide writes to its map, and this question must change nothing
	maps.Copy(scratch, overrides)
	model := question.Model
	proposed := cmp.Or(question.Proposed, model.DefaultEffort)
	answer := decide(wanted, question, scratch)
	sent := cmp.Or(answer.Effort, model.DefaultEffort)
	if answer.forced || sent != proposed {
		next.Effort, next.Name = sent, model.EffortName(sent)
		next.Forced = answer.forced
		next.Steered = true
	}
	return next, nil
}

// decide picks the effort of a request, and notes in overrides what it displaces.
func decide(wanted string, q *dsh.EffortQuestion, overrides map[string]override) effortAnswer {
	proposed, picked := q.Proposed, q.Picked
	isRetake := inRetake(q)
	if isRetake { // on DSH 0.1 the fork's own hook proposes it, but only after ours has run
		proposed, picked = q.Retake.Effort, q.Retake.Picked
	}
	own := proposed
	if last, ok := lastOverride(q, overrides); ok && proposed == last.Forced && !picked {
		own = last.Own // DSH only repeats what was forced
		if !slices.Contains(q.Model.Efforts, own) {
			own = ""
		}
	}

	answer := effortAnswer{Effort: proposed} // an edit or a retry keeps the effort that its control showed
	if !isRetake {
		answer = applySetting(wanted, own, q.Model)
	}
	noteOverride(q, own, answer.Effort, overrides)
	return answer
}

// inRetake reports whether a request is in the turn of an edit or a retry, on a model that has its effort.
// DSH 0.1 logs no end for a turn that is stopped before its reply, so the start of another ends it too.
func inRetake(q *dsh.EffortQuestion) bool {
	retake := q.Retake
	if retake == nil || retake.TurnsEnded > 0 || retake.TurnsStarted > 1 {
		return false
	}
	return slices.Contains(q.Model.Efforts, retake.Effort)
}

// lastOverride is the one that DSH's proposal may come from. A fork or subagent starts from its parent's last request.
func lastOverride(q *dsh.EffortQuestion, overrides map[string]override) (override, bool) {
	if last, ok := overrides[q.Session]; ok {
		return last, !last.Restored
	}
	last, ok := overrides[q.Parent]
	return last, ok
}

// applySetting gives the wanted effort if the model lists it, and else the session's own.
func applySetting(wanted, own string, model api.ForkModelInfo) effortAnswer {
	if wanted == "none" && !slices.Contains(model.Efforts, wanted) {
		wanted = "off"
	}
	switch {
	case wanted == "":
		return effortAnswer{Effort: own}
	case slices.Contains(model.Efforts, wanted):
		return effortAnswer{Effort: wanted, forced: true}
	}
	listed := cmp.Or(strings.Join(model.Efforts, ", "), "no efforts")
	notice := fmt.Sprintf("reasoningEffort %.40q is left out for %s, which lists %s", wanted, model.Model, listed)
	return effortAnswer{Effort: own, Notice: notice}
}

// noteOverride records that a session whose effort is own was given sent.
func noteOverride(q *dsh.EffortQuestion, own, sent string, overrides map[string]override) {
	last, noted := overrides[q.Session]
	switch {
	case sent == own && noted && own != last.Forced:
		last.Restored = true
		overrides[q.Session] = last
	case sent != own || q.Parent != "": // a child without an entry would go on using its parent's
		overrides[q.Session] = override{Own: own, Forced: sent, Since: cmp.Or(last.Since, time.Now().Unix())}
	default:
		delete(overrides, q.Session)
	}
}
