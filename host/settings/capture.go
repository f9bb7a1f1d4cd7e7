package settings

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// The keys of config.json.
const (
	outputDirKey = "outputDir"
	enabledKey   = "enabled"
	bodiesKey    = "httpBodies"
)

const longestPath = 1024

// ChangeCapture writes config.json. A new output folder is made, and must be writable.
func (s *Settings) ChangeCapture(change api.CaptureChange) error {
	if change == (api.CaptureChange{}) {
		return nil
	}
	return s.update(s.ConfigPath, func(config *jsonfile.Object) error {
		if change.Enabled != nil {
			config.Set(enabledKey, strconv.FormatBool(*change.Enabled))
		}
		if change.HTTPBodies != nil {
			config.Set(bodiesKey, strconv.FormatBool(*change.HTTPBodies))
		}
		if change.OutputDir == nil {
			return nil
		}
		dir, err := TypedPath(*change.OutputDir)
		if err != nil {
			return err
		}
		if err := tryWriting(dir); err != nil {
			return fmt.Errorf("the folder cannot be written to: %w", err)
		}
		config.Set(outputDirKey, jsonstr.Quote(dir))
		return nil
	})
}

// TypedPath cleans a path that a user typed or pasted. It must be absolute, or start with ~.
func TypedPath(path string) (string, error) {
	path = strings.TrimSpace(path)
	if len(path) > 1 && path[0] == '"' && path[len(path)-1] == '"' {
		path = path[1 : len(path)-1] // as Windows copies a path
	}
	switch {
	case path == "":
		return "", errors.New("the path is blank")
	case jsonstr.Units(path) > longestPath:
		return "", fmt.Errorf("the path is longer than %d characters", longestPath)
	case !IsAbsolute(path):
		return "", fmt.Errorf("the path must be absolute, and %q is not", path)
	}
	return AbsolutePath(path)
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
