package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"syscall"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// The exit codes. The last two are those that a shell gives for the signal.
const (
	exitFinding     = 1
	exitUsage       = 2
	exitNotFound    = 3
	exitFailure     = 4
	exitUnsent      = 5
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// exitError ends the process with a code of its own. Without a cause, no message is printed.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

func (e *exitError) Unwrap() error { return e.cause }

// fail makes an error that ends the process with a code.
func fail(code int, phrase text.Phrase, args ...any) error {
	return &exitError{code, worded.New(phrase, args...)}
}

// errFinding ends a command whose output has already told what it found.
var errFinding = &exitError{code: exitFinding}

// exitOf gives the exit code for a command's result, and the error to print, which may be nil.
func exitOf(err error) (code int, message error) {
	exit, hasCode := errors.AsType[*exitError](err)
	switch {
	case err == nil:
		return 0, nil
	case errors.Is(err, context.Canceled):
		return exitInterrupted, nil
	case errors.Is(err, session.ErrNotFound):
		return exitNotFound, err
	case !hasCode:
		return exitFailure, err
	case exit.cause == nil:
		return exit.code, nil
	default:
		return exit.code, err
	}
}

// isClosedPipe tells that the output's reader has left. Usually SIGPIPE ends the process first, but not on Windows.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE)
}
