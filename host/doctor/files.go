package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/settings"
)

func (e *exam) settings() {
	e.topic = "settings"
	s := e.library.Settings
	before := len(e.checks)
	if _, err := s.Root(); err != nil {
		e.found(Problem, err.Error(),
			"Mend or delete "+s.ConfigPath+". Until then, dumps may go to the default folder.")
	}
	if !s.CaptureOn() {
		e.found(Warning, "capture is turned off",
			`Turn it on under Settings, LLM Dump, or remove "enabled" from `+s.ConfigPath)
	}
	if _, err := s.Prefs(); errors.Is(err, settings.ErrTermsUnreadable) {
		e.found(Problem, err.Error(), "Mend "+s.PrefsPath()+". Until then, masked exports are refused.")
	} else if err != nil {
		e.found(Warning, err.Error(), "Mend or delete "+s.PrefsPath()+". Until then, exports use the default options.")
	}
	if problem := prices.Load(s).Pricing().Problem; problem.Exists() {
		e.found(Warning, problem.String(), "Mend or delete "+prices.Path(s)+". Until then, costs are unknown.")
	}
	for _, problem := range inspector.New(s.Home, nil).State().Problems {
		const advice = "Mend or delete that file. Until then, the inspector ignores what is wrong in it."
		e.found(Warning, problem.String(), advice)
	}
	if len(e.checks) == before {
		e.fine("capture is on, and every settings file can be read")
	}
}

func (e *exam) folders() {
	e.topic = "folders"
	root, _ := e.library.Settings.Root() // reported with the settings
	e.folder("dumps", root)
	e.folder("exports", settings.ExportsDir(root))
}

func (e *exam) folder(what, dir string) {
	info, err := os.Stat(dir)
	unwritable := tryWriting(dir)
	switch {
	case unwritable != nil:
		e.found(Problem, fmt.Sprintf("%s cannot be written to %s: %v", what, dir, unwritable),
			"Free some space or mend its permissions, or choose another folder under Settings, LLM Dump.")
	case err != nil:
		e.fine("%s will go to %s", what, dir)
	case runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0:
		e.found(Warning, fmt.Sprintf("other users can look into %s (mode %o)", dir, info.Mode().Perm()),
			"Make it private with chmod 700.")
	default:
		e.fine("%s are in %s", what, dir)
	}
}

// tryWriting writes a byte in dir, or in the nearest folder above it that exists.
func tryWriting(dir string) error {
	probe, err := os.CreateTemp(dir, ".dsh-retake-probe-")
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir {
		return tryWriting(filepath.Dir(dir))
	}
	if err != nil {
		return errors.Unwrap(err) // without the probe's name
	}
	_, err = probe.Write([]byte{0})
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}
