package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

func (e *exam) settings() {
	e.topic = "settings"
	s, before := e.library.Settings, len(e.checks)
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
		e.found(Warning, problem.String(), "Mend or delete that file. Until then, the inspector ignores what is wrong in it.")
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
	switch unwritable := tryWriting(dir); {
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
	} else if err != nil {
		return errors.Unwrap(err) // without the probe's name
	}
	_, err = probe.Write([]byte{0})
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

func (e *exam) capture() {
	e.topic = "capture"
	const seeStatus = "Restart DSH and send a message. " +
		"If nothing is captured, the LLM Dump tab and DSH's standard error say why."
	ids, err := e.library.Store().Recent()
	if err != nil {
		e.found(Problem, err.Error(), "Mend the folder's permissions.")
		return
	} else if len(ids) == 0 {
		e.found(Warning, "nothing has been captured yet", seeStatus)
		return
	}
	id := e.library.Latest(ids)
	t, err := e.library.Open(id)
	if err != nil {
		e.found(Problem, err.Error(), "Mend the permissions of that session's files.")
		return
	}
	defer t.Close()
	if len(t.Calls) > 0 {
		last := t.Calls[len(t.Calls)-1]
		age := max(time.Since(last.At), 0)
		finding := fmt.Sprintf("the last call was captured %s ago: call %d of %s",
			wording.Duration(new(float64(age.Milliseconds()))), last.Seq, id)
		if !last.Answered() && age > time.Hour {
			e.found(Warning, finding+", and its end was never recorded",
				"DSH may have been killed during that call. "+seeStatus)
		} else {
			e.fine("%s", finding)
		}
	}
	switch audit, err := t.Index().Audit(context.Background(), func(float64) {}); {
	case err != nil:
		e.found(Problem, err.Error(), "Mend the permissions of that session's files.")
	case len(audit.Damage) > 0:
		first := audit.Damage[0]
		e.found(Problem, fmt.Sprintf("%s is damaged at %s:%d: %s", id, first.File, first.Line, first.Reason),
			"The rest stays readable. Run dsh-retake verify to check every session.")
	default:
		e.fine("every hash of %s matches", id)
	}
}
