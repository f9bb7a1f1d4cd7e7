package dump

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const asidePrefix = "_deleting-"

// asideName ends in the session's id, which its pack knows it by.
var asideName = regexp.MustCompile("^" + asidePrefix + "[A-Z2-7]{26}(?:-(.+))?$")

func (s *folderStore) aside(id string) string { return s.dir(asidePrefix + rand.Text() + "-" + id) }

func (s *folderStore) Delete(id string, unlessAfter time.Time) error {
	dir, err := s.Place(id)
	if err != nil {
		return err
	}
	if !unlessAfter.IsZero() && statFolder(dir).lastCall.After(unlessAfter) {
		return ErrRecent
	}
	// Moved aside first, so that a session that is being captured starts a whole new dump.
	aside := s.aside(id)
	err = rename(dir, aside)
	if err != nil {
		return err
	}
	err = discard(aside, id)
	if err != nil {
		return errors.Join(err, rename(aside, dir))
	}
	return nil
}

func discard(aside, id string) error {
	err := returnTicket(aside, id)
	if err != nil {
		return err
	}
	return patiently(func() error { return os.RemoveAll(aside) })
}

func (s *folderStore) FinishDeletes() (err error) {
	folders, _ := os.ReadDir(s.root) // List reports a root that cannot be read
	for _, folder := range folders {
		found := asideName.FindStringSubmatch(folder.Name())
		if folder.IsDir() && found != nil {
			_ = discard(s.dir(folder.Name()), found[1]) // another host may be at it; else the next tries again
		}
	}
	for name, leaving := range s.untidyPacks() {
		tidyErr := s.tidy(name, leaving)
		if tidyErr != nil {
			err = errors.Join(err, worded.New(text.StillInPack, tidyErr))
		}
	}
	return err
}

// untidyPacks lists the packs that have a draft or returned tickets beside them, with the ids on those.
func (s *folderStore) untidyPacks() map[string][]string {
	leaving := map[string][]string{}
	files, _ := os.ReadDir(s.dir(packsFolder)) // what cannot be listed stays for the next time
	for _, beside := range files {
		if filepath.Ext(beside.Name()) == packSuffix {
			continue
		}
		ticket := leavingName.FindStringSubmatch(beside.Name())
		draft := draftName.FindStringSubmatch(beside.Name())
		if ticket != nil {
			leaving[ticket[1]] = append(leaving[ticket[1]], ticket[2])
		} else if draft != nil && leaving[draft[1]] == nil {
			leaving[draft[1]] = nil
		}
	}
	return leaving
}

// tidy waits for a pack only if someone has left it. A draft whose pack is locked is being written.
func (s *folderStore) tidy(name string, leaving []string) error {
	waiting, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	if len(leaving) == 0 {
		giveUp()
	}
	r := &rewrite{store: s, name: name, leaving: leaving}
	err := holding(waiting, s.packLock(name), func() error { return r.replace(context.Background()) })
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
