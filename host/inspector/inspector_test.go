package inspector

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func save(in *Inspector, changes string) error {
	var values Values
	return errors.Join(json.Unmarshal([]byte(changes), &values), in.Save(values))
}

func TestByDefaultOnlyTrafficIsOn(t *testing.T) {
	home := t.TempDir()
	state := New(home, nil).State()
	if state.Settings != (api.InspectorSettings{TrafficAnalysis: true}) || len(state.Problems) > 0 || !strings.HasPrefix(state.AuditFile, home) {
		t.Errorf("got %+v", state)
	}
}

func TestTheProfileWinsOverThePageAndAWrongValueOverNeither(t *testing.T) {
	in := New(t.TempDir(), nil)
	write(t, in.settingsFile(), "\uFEFF{\r\n"+`"reasoningEffort":"low","persistSession":true,"thinkPrompt":"saved"}`+"\r\n")
	in.profile = json.RawMessage(`{"reasoningEffort":"none","persistSession":"no","thinkPrompt":null,"logDir":7,"extra":1}`)
	state := in.State()
	want := api.InspectorSettings{ReasoningEffort: "none", PersistSession: true, ThinkPrompt: "saved", TrafficAnalysis: true}
	if state.Settings != want || !slices.Equal(state.Locked, []string{"reasoningEffort"}) {
		t.Errorf("got %+v", state)
	}
	for i, problem := range []string{`unknown key "extra"`, "logDir must be a string, not 7", `persistSession must be true or false, not "no"`} {
		if !strings.HasPrefix(state.Problems[i].String(), "cordis.patch.yml: "+problem) {
			t.Errorf("got %q, want %q", state.Problems[i], problem)
		}
	}
}

func TestSaveRefusesWhatCannotWorkAndLosesNothing(t *testing.T) {
	in := New(t.TempDir(), nil)
	in.profile = json.RawMessage(`{"trafficAnalysis":false}`)
	write(t, in.settingsFile(), `{"later":[1],"thinkPrompt":"x"}`)
	underAFile, _ := json.Marshal(filepath.Join(in.settingsFile(), "logs"))
	for changes, want := range map[string]string{
		`{"persistSession":1}`: "true or false", `{"nope":1}`: "unknown key", `{"trafficAnalysis":true}`: "set in cordis.patch.yml",
		`{"logDir":"relative"}`: "must be absolute", `{"logDir":"~logs"}`: "must be absolute", `{"logDir":` + string(underAFile) + "}": "logDir: ",
		`{"thinkPrompt":"` + strings.Repeat("x", longestText) + `"}`: "longer than",
	} {
		if err := save(in, changes); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v", changes, err)
		}
	}
	if err := save(in, `{"thinkPrompt":null,"persistSession":true}`); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(strings.Fields(read(t, in.settingsFile())), ""); got != `{"later":[1],"persistSession":true}` {
		t.Errorf("stored %s", got)
	}

	write(t, in.settingsFile(), "{broken")
	if err := save(in, `{"persistSession":false}`); err == nil || read(t, in.settingsFile()) != "{broken" || len(in.State().Problems) != 1 {
		t.Errorf("got %v, problems %q", err, in.State().Problems)
	}
}

func TestRollingOverAndResendingKeepEachLineOnceInOrder(t *testing.T) {
	dir := t.TempDir()
	log := auditLog{path: filepath.Join(dir, auditName), rollAt: 100}
	var want string
	for batch := range 30 {
		lines := []string{fmt.Sprintf(`{"seq":%d}`, 2*batch), fmt.Sprintf(`{"seq":%d}`, 2*batch+1)}
		want += strings.Join(lines, "\n") + "\n"
		if err := errors.Join(log.write(lines[:batch%3], false, false), log.write(lines, batch == 29, true)); err != nil {
			t.Fatal(err)
		}
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	var got string
	for _, file := range files {
		got += read(t, file)
	}
	if got != want || len(files) < 5 {
		t.Errorf("%d files hold:\n%s", len(files), got)
	}
}

func TestAnExistingGitignoreGainsOnlyOurFiles(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, ".gitignore"), "node_modules\r\nout")
	log := auditLog{path: filepath.Join(dir, auditName), rollAt: rollAt, mayBeInWorkspace: true}
	if err := errors.Join(log.write([]string{"1"}, false, false), log.write([]string{"2"}, false, false)); err != nil {
		t.Fatal(err)
	}
	if got := read(t, filepath.Join(dir, ".gitignore")); got != "node_modules\r\nout\n/audit*.jsonl\n/audit.lock\n" {
		t.Errorf("got %q", got)
	}
}

func TestARefusedChangeMakesNoLogDir(t *testing.T) {
	in, dir := New(t.TempDir(), nil), filepath.Join(t.TempDir(), "logs")
	quoted, _ := json.Marshal(dir)
	err := save(in, `{"nope":1,"logDir":`+string(quoted)+"}")
	if _, absent := os.Stat(dir); err == nil || absent == nil {
		t.Errorf("got %v, and the folder was made", err)
	}
}
