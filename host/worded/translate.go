package worded

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"syscall"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// In gives the message of any error in a language. If none of it can be translated, the English follows
// text.SomethingFailed, so that the reader at least learns that it is a failure.
func In(l text.Lang, err error) string {
	words := translate(l, err)
	if l != text.English && words == err.Error() {
		return Sprintf(l, text.SomethingFailed, words)
	}
	return words
}

// translate translates each layer of an error that it can, and leaves the others in English.
func translate(l text.Lang, err error) string {
	if l == text.English {
		return err.Error()
	}
	switch layer := err.(type) { //nolint:errorlint // Each layer of a wrapped error is worded by itself.
	case interface{ In(text.Lang) string }:
		return layer.In(l)
	case *fs.PathError: // without the name of the system call
		return Sprintf(l, text.Because, layer.Path, layer.Err)
	case interface{ Unwrap() error }:
		return translateCauses(l, err.Error(), layer.Unwrap())
	case interface{ Unwrap() []error }:
		return translateCauses(l, err.Error(), layer.Unwrap()...)
	}
	for _, known := range systemCauses {
		if errors.Is(err, known.cause) {
			return known.phrase[l]
		}
	}
	return err.Error()
}

// translateCauses is for a wrapper with no phrase, such as that of errors.Join, whose message quotes its causes.
func translateCauses(l text.Lang, message string, causes ...error) string {
	var translated strings.Builder
	for _, cause := range causes {
		if cause == nil {
			continue
		}
		before, after, quoted := strings.Cut(message, cause.Error())
		if quoted {
			translated.WriteString(before + translate(l, cause))
			message = after
		}
	}
	return translated.String() + message
}

// The errors that Windows has for a full disk. Its syscall.ENOSPC is never returned.
const windowsDiskFull, windowsHandleDiskFull = syscall.Errno(112), syscall.Errno(39)

// systemCauses are the common errors of the operating system and the standard library. The first that fits is taken.
var systemCauses = append(platformCauses(), []systemCause{
	{syscall.ENOSPC, text.SystemNoSpace},
	{syscall.EDQUOT, text.SystemOverQuota},
	{syscall.EFBIG, text.SystemFileTooLarge},
	{syscall.EROFS, text.SystemReadOnly},
	{syscall.ENOTEMPTY, text.SystemNotEmpty},
	{fs.ErrPermission, text.SystemDenied},
	{fs.ErrNotExist, text.SystemNotFound},
	{fs.ErrExist, text.SystemExists},
	{syscall.ENOTDIR, text.SystemNotFolder},
	{syscall.EISDIR, text.SystemIsFolder},
	{syscall.ENAMETOOLONG, text.SystemNameTooLong},
	{syscall.EIO, text.SystemIOError},
	{syscall.ECONNREFUSED, text.SystemRefused},
	{syscall.EADDRINUSE, text.SystemPortTaken},
	{io.ErrUnexpectedEOF, text.SystemEndsEarly},
	{context.DeadlineExceeded, text.SystemTimedOut},
	{context.Canceled, text.WasCancelled},
}...)

type systemCause struct {
	cause  error
	phrase text.Phrase
}

func platformCauses() []systemCause {
	if runtime.GOOS != "windows" {
		return nil
	}
	return []systemCause{{windowsDiskFull, text.SystemNoSpace}, {windowsHandleDiskFull, text.SystemNoSpace}}
}
