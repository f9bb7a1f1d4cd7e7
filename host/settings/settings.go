// Package settings finds DSH's home, and reads and changes the settings files in it.
package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Settings reads the files anew on each use, so edits apply at once. It is safe for concurrent use.
type Settings struct {
	Home       string
	ConfigPath string
	FixedRoot  string // if set, the dump root, whatever config.json says

	mu       sync.Mutex
	lastRoot string
	writing  sync.Mutex // held from reading a file to replacing it
}

// New returns the settings of a DSH home.
func New(home string) *Settings {
	return &Settings{Home: home, ConfigPath: filepath.Join(home, "llm-dumps", "config.json")}
}

// FromEnvironment finds the home as DSH does, and honours DSH_LLM_DUMP_CONFIG.
func FromEnvironment() (*Settings, error) {
	home := os.Getenv("DSH_HOME")
	if strings.TrimSpace(home) == "" {
		home = "~/.dsh"
	}
	home, err := AbsolutePath(home)
	if err != nil {
		return nil, worded.New(text.NoHome, err)
	}
	s := New(home)
	s.ConfigPath = cmp.Or(os.Getenv("DSH_LLM_DUMP_CONFIG"), s.ConfigPath)
	return s, nil
}

// DefaultRoot is where dumps go unless config.json says otherwise.
func (s *Settings) DefaultRoot() string { return filepath.Join(s.Home, "llm-dumps") }

// Root is the folder that holds the dumps. If config.json cannot be read, the
// error says why and the folder is the last one that it named, else the default.
func (s *Settings) Root() (string, error) {
	if s.FixedRoot != "" {
		return s.FixedRoot, nil
	}
	var config jsonfile.Object
	err := jsonfile.Read(s.ConfigPath, &config)
	var root string
	if err == nil {
		root, err = s.rootIn(config)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.lastRoot = root
	}
	return cmp.Or(s.lastRoot, s.DefaultRoot()), err
}

func (s *Settings) rootIn(config jsonfile.Object) (string, error) {
	dir := strings.TrimSpace(jsonstr.Unquote(config.Get(outputDirKey)))
	if dir == "" {
		return s.DefaultRoot(), nil
	}
	return AbsolutePath(dir)
}

// ExportsDir is the folder for exports of the dumps under root.
func ExportsDir(root string) string { return filepath.Join(filepath.Dir(root), "exports") }

// unparsed is the text of a file that is not JSON, without the zero bytes that it has if it was saved as UTF-16.
func unparsed(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.ReplaceAll(string(data), "\x00", ""), err
}

// update changes some keys of a file. One that cannot be parsed is left as it is.
func (s *Settings) update(path string, change func(*jsonfile.Object) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	var file jsonfile.Object
	if err := jsonfile.Read(path, &file); err != nil {
		return worded.New(text.NothingChanged, err)
	}
	if err := change(&file); err != nil {
		return err
	}
	return jsonfile.Write(path, file)
}
