// Package worded has the errors that a user can meet. Each keeps its phrase and its arguments, so that the server and
// the command line can word it in the reader's language. Its Error method gives the English.
package worded

import (
	"errors"
	"fmt"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Error is a phrase with its arguments. It wraps those of them that are errors.
type Error struct {
	phrase text.Phrase
	args   []any
}

// New is fmt.Errorf for a phrase. The verb for an error is %v.
func New(phrase text.Phrase, args ...any) error { return &Error{phrase, args} }

func (e *Error) Error() string { return e.In(text.English) }

// In words the error in a language.
func (e *Error) In(l text.Lang) string { return Sprintf(l, e.phrase, e.args...) }

func (e *Error) Unwrap() (causes []error) {
	for _, arg := range e.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Sprintf is fmt.Sprintf for a phrase. Arguments that are errors, phrases or problems take the same language.
// Unlike text.Lang.T, it leaves numbers as they are, since most of them name something, such as a line or a call.
func Sprintf(l text.Lang, phrase text.Phrase, args ...any) string {
	values := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			values[i] = translate(l, arg)
		case text.Phrase:
			values[i] = arg[l]
		case api.Problem:
			values[i] = arg[l]
		default:
			values[i] = arg
		}
	}
	return fmt.Sprintf(phrase[l], values...)
}

// refusal is an error with one of the API's codes.
type refusal struct {
	error
	code string
}

func (r *refusal) Unwrap() error { return r.error }

// Refuse is New for an error that a program can act on, by its code.
func Refuse(code string, phrase text.Phrase, args ...any) error {
	return WithCode(code, New(phrase, args...))
}

// WithCode gives an error one of the API's codes.
func WithCode(code string, err error) error { return &refusal{err, code} }

// Code is the code that err or one of its causes was given, or "".
func Code(err error) string {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.code
	}
	return ""
}
