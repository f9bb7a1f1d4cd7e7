package dump

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// callFiles hold a session's calls, and are what a pack takes. Those that opening a session reads come first.
var callFiles = []string{
	RequestsFile, ResponsesFile, fillingPrefix + RequestsFile, fillingPrefix + ResponsesFile,
	ObjectsFile, fillingPrefix + ObjectsFile, WireFile,
}

// datingFiles tell by their dates when a session made its last call. A ticket is given the date of those that it replaces.
var datingFiles = []string{RequestsFile, fillingPrefix + RequestsFile, ticketFile}

// ownFiles are the names that a dump's folder may hold, besides hidden ones.
var ownFiles = append([]string{metaFile, experimentsFile, ticketFile}, callFiles...)

// listing is what the last List found in a folder, to be reused while its files stay the same.
type listing struct {
	files    folderStat
	lines    lineCount
	requests int

	packPath string // "" unless the dump is packed
	pack     fileState
	share    int64 // of the pack's size
}

func (l *listing) summary(id string) Summary {
	return Summary{
		ID:       id,
		Bytes:    l.files.bytes + l.share,
		Requests: l.requests,
		Written:  l.files.lastCall,
		Changed:  l.files.newest,
		Packed:   l.files.hasTicket && !l.files.hasPlainFiles,
	}
}

// candidates lists the folders whose names can be a session's.
func (s *folderStore) candidates() (ids []string, err error) {
	folders, err := os.ReadDir(s.root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, folder := range folders {
		if folder.IsDir() && listable(folder.Name()) {
			ids = append(ids, folder.Name())
		}
	}
	return ids, nil
}

func listable(id string) bool { return api.ValidID(id) && !strings.HasPrefix(id, "_") }

func (s *folderStore) List() ([]Summary, error) {
	ids, err := s.candidates()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	known := s.listed
	s.mu.Unlock()

	listings := make([]*listing, len(ids))
	parallel.For(len(ids), func(i int) { listings[i] = listFolder(s.dir(ids[i]), known[ids[i]]) })

	summaries := make([]Summary, 0, len(ids))
	listed := make(map[string]*listing, len(ids))
	for i, found := range listings {
		if found != nil {
			listed[ids[i]] = found
			summaries = append(summaries, found.summary(ids[i]))
		}
	}
	s.mu.Lock()
	s.listed = listed
	s.mu.Unlock()
	return summaries, nil
}

// listFolder describes one folder, or returns nil if it holds no dump.
func listFolder(dir string, before *listing) *listing {
	now := listing{files: statFolder(dir)}
	switch {
	case !now.files.isDump, before == nil && !hasRecords(dir):
		return nil
	case before != nil && before.files == now.files && (before.packPath == "" || stateOf(before.packPath) == before.pack):
		return before
	case before != nil:
		now.lines = before.lines
	}
	files := openSessionFiles(dir, ignoreDamage)
	defer files.close()
	if files.packed != nil {
		now.packPath = files.packed.path
		now.pack = files.packed.state
		now.share = files.packed.member.Share
		now.requests = files.packed.member.Calls
	}
	if now.files.hasPlainFiles {
		now.requests = now.lines.calls(files)
	}
	return &now
}

func (s *folderStore) Recent() ([]string, error) {
	candidates, err := s.candidates()
	if err != nil {
		return nil, err
	}
	var ids []string
	calledAt := make(map[string]time.Time, len(candidates))
	for _, id := range candidates {
		for _, name := range datingFiles {
			info, err := os.Stat(filepath.Join(s.dir(id), name))
			if err == nil {
				calledAt[id] = later(calledAt[id], info.ModTime())
			}
		}
		// A dump that has lost its calls is still to be verified, and kept from being overwritten.
		if !calledAt[id].IsZero() || stateOf(filepath.Join(s.dir(id), ObjectsFile)) != (fileState{}) {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return calledAt[b].Compare(calledAt[a]) })
	return ids, nil
}

func (s *folderStore) Holds(id string) bool { return api.ValidID(id) && hasRecords(s.dir(id)) }

// Place gives only what List would: a real dump directly under the root, and no link.
func (s *folderStore) Place(id string) (string, error) {
	if !listable(id) {
		return "", ErrInvalidID
	}
	dir := s.dir(id)
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() || !statFolder(dir).isDump || !hasRecords(dir) {
		return "", ErrNotFound
	}
	return dir, nil
}

func (s *folderStore) Owns(file fs.FileInfo) bool {
	ids, _ := s.Recent() // a root that cannot be listed has no file to compare with
	for _, id := range ids {
		for _, name := range ownFiles {
			stored, err := os.Stat(filepath.Join(s.dir(id), name))
			if err == nil && os.SameFile(file, stored) {
				return true
			}
		}
	}
	isIt := func(stored fs.FileInfo) bool {
		stored, err := os.Stat(filepath.Join(s.root, packsFolder, stored.Name())) // a listed one has no identity on Windows
		return err == nil && os.SameFile(file, stored)
	}
	return slices.ContainsFunc(private.Files(filepath.Join(s.root, packsFolder)), isIt)
}

// IsSessionFolder reports whether a folder that a user named is one session's dump, and so no dump root.
func IsSessionFolder(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, RequestsFile))
	return err == nil || packNamedIn(dir) != ""
}

type folderStat struct {
	bytes         int64
	newest        time.Time
	lastCall      time.Time // a new title or an experiment makes no session younger
	isDump        bool
	hasTicket     bool
	hasPlainFiles bool
}

func statFolder(dir string) (stat folderStat) {
	entries := private.Files(dir)
	for _, info := range entries {
		name := info.Name()
		if !info.Mode().IsRegular() || strings.HasPrefix(name, digestFile) || name == lockFile {
			continue
		}
		stat.bytes += info.Size()
		stat.newest = later(stat.newest, info.ModTime())
		stat.hasTicket = stat.hasTicket || name == ticketFile
		stat.hasPlainFiles = stat.hasPlainFiles || slices.Contains(callFiles, name)
		if slices.Contains(datingFiles, name) {
			stat.lastCall = later(stat.lastCall, info.ModTime())
		}
	}
	if stat.lastCall.IsZero() { // it has lost its calls
		stat.lastCall = stat.newest
	}
	stat.isDump = stat.hasTicket || hasDumpFiles(entries)
	return stat
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// hasDumpFiles tells a dump from a folder that just has a file of the same name, as a project with a requests.jsonl.
func hasDumpFiles(entries []fs.FileInfo) bool {
	core := 0
	foreign := false
	for _, info := range entries {
		switch name := info.Name(); {
		case info.Mode().IsRegular() && (name == RequestsFile || name == ObjectsFile):
			core++
		case info.IsDir() || (!slices.Contains(ownFiles, name) && name[0] != '.'):
			foreign = true
		}
	}
	return core == 2 || (core == 1 && !foreign)
}
