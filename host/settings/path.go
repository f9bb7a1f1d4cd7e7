package settings

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// AbsolutePath resolves a path, with a leading ~ for the user's home folder.
func AbsolutePath(path string) (string, error) {
	if startsAtHome(path) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = filepath.Join(home, path[min(2, len(path)):])
	}
	return filepath.Abs(path)
}

// IsAbsolute reports whether AbsolutePath resolves a path without the working directory.
func IsAbsolute(path string) bool { return filepath.IsAbs(path) || startsAtHome(path) }

func startsAtHome(path string) bool {
	return path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)
}

const longestPath = 1024

// TypedPath cleans a path that a user typed or pasted. It must be absolute, or start with ~.
func TypedPath(path string) (string, error) {
	path = strings.TrimSpace(path)
	if len(path) > 1 && path[0] == '"' && path[len(path)-1] == '"' {
		path = path[1 : len(path)-1] // as Windows copies a path
	}
	switch {
	case path == "":
		return "", worded.New(text.PathBlank)
	case jsonstr.Units(path) > longestPath:
		return "", worded.New(text.PathTooLong, longestPath)
	case !IsAbsolute(path):
		return "", worded.New(text.PathRelative, path)
	}
	return AbsolutePath(path)
}
