// Package doctor checks an install from its files, with or without DSH running, and says what to do.
package doctor

import (
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Level is how much a finding matters.
type Level string

// The levels.
const (
	Fine    Level = "ok"
	Warning Level = "warning"
	Problem Level = "problem"
)

// Check is one finding.
type Check struct {
	Topic   string `json:"topic"` // install, rivals, settings, folders or capture
	Level   Level  `json:"level"`
	Finding string `json:"finding"`
	Advice  string `json:"advice,omitempty"`
}

type exam struct {
	library *library.Library
	version string
	lang    text.Lang
	topic   string
	checks  []Check
}

// Examine runs every check, and words what it finds in lang. version is that of the running program.
// It leaves no file changed.
func Examine(lib *library.Library, version string, lang text.Lang) []Check {
	e := &exam{library: lib, version: version, lang: lang}
	profiles := e.install()
	e.rivals(profiles)
	e.settings()
	e.folders()
	e.capture()
	return e.checks
}

func (e *exam) words(phrase text.Phrase, args ...any) string {
	return worded.Sprintf(e.lang, phrase, args...)
}

func (e *exam) fine(phrase text.Phrase, args ...any) { e.found(Fine, e.words(phrase, args...), "") }

// failed reports a check that ended in an error.
func (e *exam) failed(level Level, err error, advice text.Phrase, args ...any) {
	e.found(level, worded.In(e.lang, err), e.words(advice, args...))
}

func (e *exam) found(level Level, finding, advice string) {
	e.checks = append(e.checks, Check{e.topic, level, finding, advice})
}
