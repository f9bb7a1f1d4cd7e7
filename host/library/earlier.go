package library

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrNotEarlier refuses to move dumps out of a folder that was never the dump root.
var ErrNotEarlier = worded.New(text.NotEarlier)

// earlierRoots lists the former dump roots that can be reached now, each once whatever links lead to it.
func (l *Library) earlierRoots(current string) (roots []string) {
	var seen []os.FileInfo
	if info, err := os.Stat(current); err == nil {
		seen = append(seen, info)
	}
	for _, root := range l.Settings.EarlierRoots() {
		info, err := os.Stat(root)
		if err != nil || slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		seen = append(seen, info)
		roots = append(roots, root)
	}
	return roots
}

func (l *Library) earlierStore(root string) dump.Store {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.earlier[root] == nil {
		l.earlier[root] = dump.InFolder(root)
	}
	return l.earlier[root]
}

// Earlier lists the former dump roots that still hold dumps or, given an id, that hold that one.
func (l *Library) Earlier(id string) []api.EarlierFolder {
	sh := l.shelf()
	folders := []api.EarlierFolder{}
	for _, root := range l.earlierRoots(sh.root) {
		store := l.earlierStore(root)
		if id != "" && !store.Holds(id) {
			continue
		}
		folder := api.EarlierFolder{Path: root}
		dumps, err := store.List()
		if err != nil {
			folder.Problem = worded.Problem(err)
		}
		for _, summary := range dumps {
			folder.Sessions++
			folder.Bytes += summary.Bytes
			if !sh.store.Holds(summary.ID) {
				folder.Movable++
			}
		}
		if folder.Sessions > 0 || err != nil {
			folders = append(folders, folder)
		}
	}
	return folders
}

// MoveOver moves the dumps of a former root to the current one, one at a time, and tells progress in bytes.
// A session that has a dump in both keeps both. If ctx ends, each dump is whole in one of the two roots.
func (l *Library) MoveOver(ctx context.Context, from string, progress func(done, total int64)) (*api.Moved, error) {
	sh := l.shelf()
	if !slices.Contains(l.earlierRoots(sh.root), from) {
		return nil, ErrNotEarlier
	}
	source := l.earlierStore(from)
	dumps, err := source.List()
	if err != nil {
		return nil, err
	}
	var done, total int64
	for _, summary := range dumps {
		total += summary.Bytes
	}
	result := &api.Moved{Reply: api.Success}
	for _, summary := range dumps {
		if ctx.Err() != nil {
			break
		}
		unlock := l.deleting.lock(summary.ID)
		err := source.MoveTo(summary.ID, sh.store)
		unlock()
		switch {
		case err == nil:
			result.Moved++
		case errors.Is(err, dump.ErrTaken):
			result.Kept++
		default:
			result.Failed = append(result.Failed, worded.Problemf(text.Because, summary.ID, err))
		}
		done += summary.Bytes
		progress(done, total)
	}
	err = source.FinishDeletes() // takes what was moved out of the packs that stay
	if err != nil {
		result.Failed = append(result.Failed, worded.Problem(err))
	}
	return result, ctx.Err()
}
