package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (e *exam) settings() {
	e.topic = "settings"
	s := e.library.Settings
	before := len(e.checks)
	if _, err := s.Root(); err != nil {
		e.failed(Problem, err, text.DoctorMendConfig, s.ConfigPath)
	}
	if !s.CaptureOn() {
		e.found(Warning, e.words(text.DoctorCaptureOff), e.words(text.DoctorTurnOn, s.ConfigPath))
	}
	if _, err := s.Prefs(); errors.Is(err, settings.ErrTermsUnreadable) {
		e.failed(Problem, err, text.DoctorMendTerms, s.PrefsPath())
	} else if err != nil {
		e.failed(Warning, err, text.DoctorMendPrefs, s.PrefsPath())
	}
	if problem := prices.Load(s).Pricing().Problem; problem.Exists() {
		e.found(Warning, problem.In(e.lang), e.words(text.DoctorMendPrices, prices.Path(s)))
	}
	for _, problem := range inspector.New(s.Home, nil).State().Problems {
		e.found(Warning, problem.In(e.lang), e.words(text.DoctorMendInspector))
	}
	if len(e.checks) == before {
		e.fine(text.DoctorSettingsFine)
	}
}

func (e *exam) folders() {
	e.topic = "folders"
	root, _ := e.library.Settings.Root() // reported with the settings
	e.folder(text.DoctorDumps, root)
	e.folder(text.DoctorExports, settings.ExportsDir(root))
}

func (e *exam) folder(what text.Phrase, dir string) {
	info, err := os.Stat(dir)
	unwritable := tryWriting(dir)
	switch {
	case unwritable != nil:
		e.found(Problem, e.words(text.DoctorUnwritable, what, dir, unwritable), e.words(text.DoctorMendFolder))
	case err != nil:
		e.fine(text.DoctorWillGoTo, what, dir)
	case runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0:
		e.found(Warning, e.words(text.DoctorOpenToOthers, dir, info.Mode().Perm()), e.words(text.DoctorMakePrivate))
	default:
		e.fine(text.DoctorAreIn, what, dir)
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
