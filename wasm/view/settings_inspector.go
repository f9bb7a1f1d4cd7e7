package view

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

func inspectorNotices(l text.Lang, problems []api.Problem) *ui.Node {
	lines := api.JoinProblems("\n", problems...)
	return problemNotice(toneWarn, l.T(text.InspectorProblem), lines)
}

// mountInspectorSettings folds the switches away. What is wrong, and which are on, shows without unfolding them.
func mountInspectorSettings(scope *loop.Scope) loop.Render {
	in := state.LoadInspector(scope)
	return func(l text.Lang) *ui.Node {
		failure := errorNotice(l.T(text.InspectorFailed), in.Err, retryButton(l, in.Reload))
		summary := ui.El("summary", "", ui.Text(l.T(text.SettingsAdvanced)))
		rows := ui.Fragment(ui.If(in.Err == nil, loading(l)))
		var problems []api.Problem
		if in.Stored != nil {
			summary.With(switchedOn(l, &in.Stored.Settings))
			rows = ui.Fragment(inspectorRows(l, scope, in))
			problems = in.Stored.Problems
		}
		return ui.Div("rt-settings-section",
			ui.El("details", "rt-advanced", summary, settingsSection(l.T(text.Inspector), rows)),
			failure, inspectorNotices(l, problems))
	}
}

// switchedOn names the switches that change what is sent or stored.
func switchedOn(l text.Lang, s *api.InspectorSettings) *ui.Node {
	var names []string
	if s.ReasoningEffort != "" {
		names = append(names, l.T(text.InspectorEffort))
	}
	if s.ExternalThinking {
		names = append(names, l.T(text.InspectorThink))
	}
	if s.PersistSession {
		names = append(names, l.T(text.InspectorAudit))
	}
	return ui.If(len(names) > 0, ui.Span("rt-hint", ui.Text(l.T(text.SettingsSwitchedOn, wording.Dotted(names...)))))
}

func inspectorRows(l text.Lang, scope *loop.Scope, in *state.Inspector) ui.Group {
	s := in.Stored.Settings
	// A key that the profile sets is shown, and cannot be changed here.
	lockable := func(key string, row *ui.Node) *ui.Node {
		locked := slices.Contains(in.Stored.Locked, key)
		return ui.El("fieldset", "rt-setting", ui.Set("disabled", locked),
			row.With(ui.If(locked, ui.Div("rt-settings-wide rt-hint", ui.Text(l.T(text.InspectorLocked))))))
	}
	toggle := func(key string, title text.Phrase, hint string, on bool) *ui.Node {
		return lockable(key, settingsSwitch(l.T(title), hint, on, func() { in.Set(key, !on) }))
	}
	typed := func(key string, title, hint text.Phrase, input *ui.Node, field *state.Field, saved string) *ui.Node {
		unchanged := strings.TrimSpace(field.Text) == strings.TrimSpace(saved)
		save := action("", l.T(text.InspectorSave), func() { in.Set(key, field.Text) }, ui.Set("disabled", unchanged))
		return lockable(key, settingsRow(l.T(title), l.T(hint), ui.Div("rt-settings-wide rt-typed", input, save)))
	}

	prompt := ui.El("textarea", "rt-input", ui.Set("aria-label", l.T(text.InspectorPrompt)),
		ui.Set("defaultValue", in.ThinkPrompt.Text), ui.Set("placeholder", in.Stored.DefaultPrompt),
		ui.On("Input", func(e *ui.Event) { in.ThinkPrompt.Text = string(e.Value) }))
	promptRow := typed("thinkPrompt", text.InspectorPrompt, text.InspectorPromptHint,
		prompt, &in.ThinkPrompt, s.ThinkPrompt)
	saveFolder := func() { in.Set("logDir", in.LogDir.Text) }
	folder := lineField(scope.ID("logDir"), l.T(text.InspectorLogDir), &in.LogDir, saveFolder)
	return ui.Group{
		lockable("reasoningEffort",
			settingsRow(l.T(text.InspectorEffort), l.T(text.InspectorEffortHint), effortChoice(l, in))),
		toggle("externalThinking", text.InspectorThink, l.T(text.InspectorThinkHint), s.ExternalThinking),
		ui.If(s.ExternalThinking, promptRow),
		toggle("trafficAnalysis", text.InspectorTraffic, l.T(text.InspectorTrafficHint), s.TrafficAnalysis),
		toggle("persistSession", text.InspectorAudit, l.T(text.InspectorAuditHint, in.Stored.AuditFile),
			s.PersistSession),
		typed("logDir", text.InspectorLogDir, text.InspectorLogDirHint, folder, &in.LogDir, s.LogDir),
	}
}

func effortChoice(l text.Lang, in *state.Inspector) *ui.Node {
	chosen, efforts := in.Stored.Settings.ReasoningEffort, in.Stored.Efforts
	if chosen != "" && !slices.Contains(efforts, chosen) {
		efforts = append(slices.Clip(efforts), chosen)
	}
	options := []option{{"", l.T(text.InspectorEffortOwn)}}
	for _, effort := range efforts {
		options = append(options, option{effort, effort})
	}
	return dropdown(l.T(text.InspectorEffort), options, chosen,
		func(effort string) { in.Set("reasoningEffort", effort) })
}
