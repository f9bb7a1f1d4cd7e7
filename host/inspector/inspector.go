// Package inspector holds the inspector's settings, chooses reasoning efforts
// and writes the audit log. The Node half carries its plan out in DSH.
package inspector

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Inspector is safe for concurrent use.
type Inspector struct {
	dir string

	mu      sync.Mutex
	profile json.RawMessage // the plugin's config in cordis.patch.yml
}

// New returns the inspector of a DSH home. With dsh, it answers the Node half.
func New(home string, dsh *link.Link) *Inspector {
	in := &Inspector{dir: filepath.Join(home, "dsh-retake"), profile: json.RawMessage("null")}
	if dsh != nil {
		dsh.Respond("inspector", in.plan)
		dsh.RespondAside("effort", in.chooseEffort)
		dsh.RespondAside("audit", in.writeAudit)
	}
	return in
}

func (in *Inspector) settingsFile() string { return filepath.Join(in.dir, "inspector.json") }

// State is the settings as they apply: the profile's, else the settings page's, else the defaults.
func (in *Inspector) State() *api.Inspector {
	state := &api.Inspector{
		Reply: api.Success, Settings: api.InspectorSettings{TrafficAnalysis: true},
		Locked: []string{}, Efforts: []string{}, Problems: []api.Problem{}, DefaultPrompt: DefaultThinkPrompt,
	}
	complain := func(source string, problems ...api.Problem) {
		for _, problem := range problems {
			state.Problems = append(state.Problems, worded.Problemf(text.Because, source, problem))
		}
	}
	var saved, profile Values
	if err := jsonfile.Read(in.settingsFile(), &saved); err != nil {
		state.Problems = append(state.Problems, worded.Problem(err))
	}
	_, problems := saved.applyTo(&state.Settings)
	complain(in.settingsFile(), problems...)

	in.mu.Lock()
	config := in.profile
	in.mu.Unlock()
	const source = "cordis.patch.yml"
	if json.Unmarshal(config, &profile) != nil {
		complain(source, worded.Problemf(text.ConfigNotAMap))
	}
	locked, problems := profile.applyTo(&state.Settings)
	state.Locked = append(state.Locked, locked...)
	complain(source, problems...)

	dir, err := settings.AbsolutePath(cmp.Or(state.Settings.LogDir, in.defaultLogDir()))
	if err != nil {
		complain("logDir", worded.Problem(err))
	} else {
		state.AuditFile = filepath.Join(dir, auditName)
	}
	return state
}

func (in *Inspector) defaultLogDir() string { return filepath.Join(in.dir, "audit") }

// ErrInvalid marks a change that is refused for what it holds.
var ErrInvalid = worded.New(text.InvalidSettings)

// Save stores changes from the settings page, keeping the file's other keys. A null removes a key.
func (in *Inspector) Save(changes Values) error {
	var checked api.InspectorSettings
	set, problems := changes.applyTo(&checked)
	for _, key := range in.State().Locked {
		if slices.Contains(set, key) {
			problems = append(problems, worded.Problemf(text.SetInProfile, key))
		}
	}
	if checked.LogDir != "" && len(problems) == 0 { // checking it makes the folder
		if err := checkLogDir(checked.LogDir); err != nil {
			problems = append(problems, worded.Problemf(text.Because, "logDir", err))
		}
	}
	if len(problems) > 0 {
		return worded.New(text.Because, ErrInvalid, api.JoinProblems("; ", problems...))
	}
	return update(in.settingsFile(), func(saved Values) bool {
		for key, value := range changes {
			saved[key] = value
			if string(value) == "null" {
				delete(saved, key)
			}
		}
		return true
	})
}

// update changes a JSON map in a file that other hosts share. One that cannot be parsed is left alone.
func update[M ~map[string]V, V any](path string, change func(M) (changed bool)) error {
	unlock, err := appendlog.Lock(path + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	var values M
	if err := jsonfile.Read(path, &values); err != nil {
		return err
	}
	if values == nil {
		values = M{}
	}
	if !change(values) {
		return nil
	}
	return jsonfile.Write(path, values)
}

// plan takes the profile's config and tells Node what to do.
func (in *Inspector) plan(record *link.Record) (any, error) {
	in.mu.Lock()
	in.profile = json.RawMessage(strings.Join(record.Parts, ""))
	in.mu.Unlock()
	state := in.State()
	s := state.Settings
	inChinese := make([]string, len(state.Problems))
	for i, problem := range state.Problems {
		inChinese[i] = problem.In(text.Chinese)
	}
	return map[string]any{
		"steering":          in.steering(s.ReasoningEffort),
		"thinkPrompt":       thinkPrompt(s),
		"trafficAnalysis":   s.TrafficAnalysis,
		"persistSession":    s.PersistSession,
		"problems":          state.Problems,
		"problemsInChinese": inChinese,
	}, nil
}

// thinkPrompt is what asks the model to use the think tool, or "" if there is to be no such tool.
func thinkPrompt(s api.InspectorSettings) string {
	switch {
	case !s.ExternalThinking:
		return ""
	case strings.TrimSpace(s.ThinkPrompt) == "":
		return DefaultThinkPrompt
	default:
		return s.ThinkPrompt
	}
}
