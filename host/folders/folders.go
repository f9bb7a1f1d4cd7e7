// Package folders browses the host's file system and shows a folder in its file manager.
package folders

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pkg/browser"

	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const mostListed = 1000

// Roots lists where browsing can start.
func Roots() (api.Roots, error) {
	started := time.Now()
	home, _ := os.UserHomeDir() // without one there is no shortcut to it
	roots, err := drives()
	return api.Roots{
		Reply: api.Success, Home: home, Roots: roots, Platform: platform,
		ProbedAt: started.UnixMilli(), DurationMs: time.Since(started).Milliseconds(),
	}, err
}

// ValidHost reports whether host can name a computer whose shares are asked for.
func ValidHost(host string) bool { return len(host) <= 64 && api.ValidID(host) }

// List names the folders in a path that a user typed. For \\host those are its shares.
func List(typed string) (api.Folder, error) {
	trimmed := strings.TrimRight(strings.TrimSpace(typed), `\`)
	host, onNetwork := strings.CutPrefix(trimmed, `\\`)
	if onNetwork && ValidHost(host) {
		shares, err := Shares(host)
		return api.Folder{Reply: api.Success, Path: `\\` + host, Folders: shares}, err
	}
	dir, err := settings.TypedPath(typed)
	if err != nil {
		return api.Folder{}, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return api.Folder{}, err
	}
	found := []api.Place{}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); isFolder(entry, path) {
			found = append(found, api.Place{Name: entry.Name(), Path: path})
		}
	}
	slices.SortStableFunc(found, func(a, b api.Place) int { return cmp.Compare(sortKey(a.Name), sortKey(b.Name)) })
	listed := min(len(found), mostListed)
	return api.Folder{Reply: api.Success, Path: dir, Parent: parent(dir), Folders: found[:listed],
		More: len(found) - listed}, nil
}

// sortKey ignores case and puts hidden folders last.
func sortKey(name string) string {
	if strings.HasPrefix(name, ".") {
		name = "\U0010FFFF" + name
	}
	return strings.ToLower(name)
}

func isFolder(entry fs.DirEntry, path string) bool {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir()
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// parent is the folder above dir, or "" at a root. That of a network share is its computer.
func parent(dir string) string {
	if above := filepath.Dir(dir); len(above) < len(dir) {
		return above
	}
	if share, ok := strings.CutPrefix(dir, `\\`); ok {
		host, _, _ := strings.Cut(share, `\`)
		return `\\` + host
	}
	return ""
}

// Make adds a folder to a typed path and lists the new one.
func Make(typed, name string) (api.Folder, error) {
	dir, err := settings.TypedPath(typed)
	if err != nil {
		return api.Folder{}, err
	}
	name = strings.TrimSpace(name)
	if !filepath.IsLocal(name) || name == "." || strings.ContainsAny(name, `/\`) {
		return api.Folder{}, worded.New(text.BadFolderName, name)
	}
	dir = filepath.Join(dir, name)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return api.Folder{}, err
	}
	return List(dir)
}

func init() {
	// The host's standard output is the link to DSH, so the file manager must not write to it.
	browser.Stdout, browser.Stderr = nil, nil
}

// Reveal shows an absolute folder in the system's file manager.
func Reveal(dir string) error {
	failed := make(chan error, 1)
	go func() { failed <- browser.OpenURL(dir) }()
	select {
	case err := <-failed:
		if err != nil {
			return worded.New(text.NoFileManager, dir, err)
		}
	case <-time.After(1500 * time.Millisecond): // some openers last as long as their window
	}
	return nil
}
