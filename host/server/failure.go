package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/job"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// failure is an error with the status and code of its reply.
type failure struct {
	status int
	code   string
	cause  error
}

func (f *failure) Error() string { return f.cause.Error() }

func fail(status int, code string, phrase text.Phrase, args ...any) error {
	return &failure{status, code, worded.New(phrase, args...)}
}

func badRequest(phrase text.Phrase, args ...any) error { return badInput(worded.New(phrase, args...)) }

func badInput(cause error) error { return &failure{http.StatusBadRequest, api.CodeBadRequest, cause} }

func replyWithError(err error, c echo.Context) {
	if c.Response().Committed {
		panic(http.ErrAbortHandler) // breaks the connection, so that half a reply never passes for a whole one
	}
	f := failureOf(err)
	c.Response().Header().Del("Content-Disposition")
	refusal := api.Reply{Error: worded.In(language(c), f.cause), Code: f.code}
	_ = replyWithStatus(c, f.status, refusal) // it fails only if the client is gone
}

// failureOf gives a status to the errors that any route can meet. One that it does not know is a 500.
func failureOf(err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return &failure{http.StatusNotFound, "", worded.New(text.NotFound)}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &failure{http.StatusMethodNotAllowed, "", worded.New(text.WrongMethod)}
	case tooLarge:
		return &failure{http.StatusRequestEntityTooLarge, api.CodeBadRequest, worded.New(text.BodyTooLarge)}
	case errors.Is(err, dump.ErrInvalidID), errors.Is(err, job.ErrInvalidName), errors.Is(err, job.ErrUsed):
		return &failure{http.StatusBadRequest, api.CodeBadRequest, err}
	case errors.Is(err, session.ErrNotFound):
		return &failure{http.StatusNotFound, api.CodeNotFound, err}
	case errors.Is(err, link.ErrClosed):
		return &failure{http.StatusServiceUnavailable, api.CodeNoDSH, err}
	case errors.Is(err, context.Canceled):
		return &failure{http.StatusConflict, api.CodeCancelled, worded.New(text.WasCancelled)}
	default:
		return &failure{http.StatusInternalServerError, "", err}
	}
}
