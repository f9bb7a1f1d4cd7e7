package inspector

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// DefaultThinkPrompt allows for DSH's ptc mode, in which tools are called only from code.
const DefaultThinkPrompt = "Begin every turn by calling the `think` tool, before any answer or other tool, " +
	"and write your reasoning in `thoughts`. If tools can only be called from code, call it from there."

const longestText = 32 << 10

// Values are some of the settings, as JSON by key.
type Values map[string]json.RawMessage

func fieldsOf(s *api.InspectorSettings) map[string]any {
	return map[string]any{
		"reasoningEffort": &s.ReasoningEffort, "externalThinking": &s.ExternalThinking, "thinkPrompt": &s.ThinkPrompt,
		"trafficAnalysis": &s.TrafficAnalysis, "persistSession": &s.PersistSession, "logDir": &s.LogDir,
	}
}

// applyTo sets each value that is right, and names the others. A null sets nothing.
func (v Values) applyTo(s *api.InspectorSettings) (set []string, problems []api.Problem) {
	fields := fieldsOf(s)
	for _, key := range slices.Sorted(maps.Keys(v)) {
		field, known := fields[key]
		_, isSwitch := field.(*bool)
		switch raw := v[key]; {
		case !known:
			keys := strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
			problems = append(problems, worded.Problemf(text.UnknownKey, key, keys))
		case len(raw) > longestText:
			problems = append(problems, worded.Problemf(text.SettingTooLong, key))
		case string(raw) == "null":
		case json.Unmarshal(raw, field) == nil:
			set = append(set, key)
		case isSwitch:
			problems = append(problems, worded.Problemf(text.NotASwitch, key, raw))
		default:
			problems = append(problems, worded.Problemf(text.NotAString, key, raw))
		}
	}
	s.ReasoningEffort, s.LogDir = strings.TrimSpace(s.ReasoningEffort), strings.TrimSpace(s.LogDir)
	return set, problems
}
