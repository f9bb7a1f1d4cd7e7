package doctor_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/doctor"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func TestBrokenInspectorSettingsAreNamed(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, "dsh-retake", "inspector.json")
	if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("{broken"), 0o600)); err != nil {
		t.Fatal(err)
	}
	checks := doctor.Examine(library.New(settings.New(home)), "1", text.English)
	checks = slices.DeleteFunc(checks, func(c doctor.Check) bool { return c.Topic != "settings" })
	if len(checks) != 1 || checks[0].Level != doctor.Warning || !strings.Contains(checks[0].Finding, path) {
		t.Errorf("got %+v", checks)
	}
}
