package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// modelOptions has each model's position as its value, and names providers only where there are several.
func modelOptions(models []api.ForkModelInfo) (options []option) {
	hasOtherProvider := func(m api.ForkModelInfo) bool { return m.Provider != models[0].Provider }
	severalProviders := slices.ContainsFunc(models, hasOtherProvider)
	for i, model := range models {
		if severalProviders {
			model.Name += " (" + model.Provider + ")"
		}
		options = append(options, option{strconv.Itoa(i), model.Name})
	}
	return options
}

// effortOptions lists a model's efforts, after the chosen one if that is not among them.
func effortOptions(l text.Lang, model api.ForkModelInfo, chosen string) (options []option) {
	offered := model.Efforts
	if len(offered) > 0 && !slices.Contains(offered, chosen) {
		options = append(options, option{chosen, cmp.Or(chosen, l.T(text.RetakeDefault))})
	}
	for _, effort := range offered {
		options = append(options, option{effort, model.EffortName(effort)})
	}
	return options
}
