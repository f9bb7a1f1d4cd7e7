package settings

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// The keys of config.json.
const (
	outputDirKey   = "outputDir"
	earlierDirsKey = "earlierDirs"
	enabledKey     = "enabled"
	bodiesKey      = "httpBodies"
	packKey        = "packIdle"
)

// ChangeCapture writes config.json. A new output folder is made, and must be writable.
func (s *Settings) ChangeCapture(change api.CaptureChange) error {
	if change == (api.CaptureChange{}) {
		return nil
	}
	var dir string
	if change.OutputDir != nil {
		// Before the settings are locked, since the folder may be on a disk that is slow to answer.
		var err error
		dir, err = writableFolder(*change.OutputDir)
		if err != nil {
			return err
		}
	}
	return s.update(s.ConfigPath, func(config *jsonfile.Object) error {
		if change.Enabled != nil {
			config.Set(enabledKey, strconv.FormatBool(*change.Enabled))
		}
		if change.HTTPBodies != nil {
			config.Set(bodiesKey, strconv.FormatBool(*change.HTTPBodies))
		}
		if change.PackIdle != nil {
			config.Set(packKey, strconv.FormatBool(*change.PackIdle))
		}
		if dir != "" {
			s.moveRoot(config, dir)
		}
		return nil
	})
}

// moveRoot names a new dump root, and remembers the one that is left. The default needs no remembering.
func (s *Settings) moveRoot(config *jsonfile.Object, dir string) {
	left, _ := s.rootIn(*config) // "" if it names no folder
	earlier := slices.DeleteFunc(earlierIn(*config), func(other string) bool { return other == left || other == dir })
	if left != "" && left != dir && left != s.DefaultRoot() {
		earlier = slices.Insert(earlier, 0, left)
	}
	config.Set(outputDirKey, jsonstr.Quote(dir))
	if len(earlier) == 0 {
		config.Delete(earlierDirsKey)
		return
	}
	encoded, _ := json.Marshal(earlier) // strings cannot fail
	config.Set(earlierDirsKey, string(encoded))
}

func earlierIn(config jsonfile.Object) (dirs []string) {
	_ = json.Unmarshal([]byte(config.Get(earlierDirsKey)), &dirs) // a value of the wrong type counts as its default
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

// EarlierRoots lists the folders in which dumps may have been left, the latest first.
// The current root may be among them.
func (s *Settings) EarlierRoots() []string {
	if s.FixedRoot != "" {
		return nil
	}
	var config jsonfile.Object
	_ = jsonfile.Read(s.ConfigPath, &config) // Root reports it
	return append(earlierIn(config), s.DefaultRoot())
}

func writableFolder(typed string) (string, error) {
	dir, err := TypedPath(typed)
	if err != nil {
		return "", err
	}
	err = tryWriting(dir)
	if err != nil {
		return "", worded.New(text.FolderUnwritable, err)
	}
	return dir, nil
}

func tryWriting(dir string) error {
	if err := private.MakeFolder(dir); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(dir, "_probe-")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

// CaptureOn reports whether model calls are stored. They are, unless config.json has "enabled": false,
// even if the rest of it cannot be parsed.
func (s *Settings) CaptureOn() bool { return s.isOn(enabledKey) }

// BodiesOn is CaptureOn for "httpBodies", which says whether a call's HTTP body is stored with it.
func (s *Settings) BodiesOn() bool { return s.isOn(bodiesKey) }

// PackingOn reports whether idle sessions are packed. They are only if config.json can be read and says so.
func (s *Settings) PackingOn() bool {
	var config jsonfile.Object
	return jsonfile.Read(s.ConfigPath, &config) == nil && config.Get(packKey) == "true"
}

// isOn reports whether a switch that is on by default has been left on.
func (s *Settings) isOn(key string) bool {
	var config jsonfile.Object
	err := jsonfile.Read(s.ConfigPath, &config)
	if err != nil { // Root reports it
		stored, _ := unparsed(s.ConfigPath)
		turnedOff := regexp.MustCompile(`"` + key + `"\s*:\s*"?false`)
		return !turnedOff.MatchString(stored)
	}
	return strings.Trim(config.Get(key), `"`) != "false" // in quotes too: whoever wrote that wants nothing stored
}
