package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/job"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

const jsonType = "application/json; charset=utf-8"

// failure is an error with the status and code of its reply. Any other error is a 500.
type failure struct {
	status  int
	code    string
	message string
}

func (f *failure) Error() string { return f.message }

func fail(status int, code, format string, args ...any) error {
	return &failure{status, code, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return fail(http.StatusBadRequest, "BAD_REQUEST", format, args...)
}

func replyWithError(err error, c echo.Context) {
	if c.Response().Committed {
		panic(http.ErrAbortHandler) // breaks the connection, so that half a reply never passes for a whole one
	}
	f := failureOf(err)
	c.Response().Header().Del("Content-Disposition")
	_ = replyWithStatus(c, f.status, api.Reply{Error: f.message, Code: f.code}) // the client is gone
}

func failureOf(err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return &failure{routing.Code, "", strings.ToLower(http.StatusText(routing.Code))}
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return &failure{http.StatusRequestEntityTooLarge, "BAD_REQUEST", "body too large: the limit is 16 MiB"}
	case errors.Is(err, dump.ErrInvalidID), errors.Is(err, job.ErrInvalidName), errors.Is(err, job.ErrUsed):
		return &failure{http.StatusBadRequest, "BAD_REQUEST", err.Error()}
	case errors.Is(err, session.ErrNotFound):
		return &failure{http.StatusNotFound, "NOT_FOUND", err.Error()}
	case errors.Is(err, link.ErrClosed):
		return &failure{http.StatusServiceUnavailable, "NO_DSH", err.Error()}
	case errors.Is(err, context.Canceled):
		return &failure{http.StatusConflict, api.CodeCancelled, "cancelled"}
	default:
		return &failure{http.StatusInternalServerError, "", err.Error()}
	}
}

func reply(c echo.Context, value any) error { return replyWithStatus(c, http.StatusOK, value) }

func replyWithStatus(c echo.Context, status int, value any) error {
	c.Response().Header().Set("Content-Type", jsonType)
	c.Response().Status = status
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// readBody decodes a POST's JSON into value. A blank body leaves value as it is.
func readBody(c echo.Context, value any) error {
	err := json.NewDecoder(c.Request().Body).Decode(value)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return nil
	case tooLarge:
		return err
	default:
		return badRequest("invalid body: %v", err)
	}
}

// count reads a query parameter that is a whole number from 0 up.
func count(c echo.Context, name string, absent int) (int, error) {
	if c.QueryParam(name) == "" {
		return absent, nil
	}
	return parseCount(name, c.QueryParam(name))
}

func parseCount(name, digits string) (int, error) {
	value, err := strconv.Atoi(digits)
	if err != nil || value < 0 {
		return 0, badRequest("invalid request: %s must be a whole number from 0 up, not %.40q", name, digits)
	}
	return value, nil
}

// page reads offset and limit as a range within total. Without a limit it runs to the end.
func page(c echo.Context, total int) (from, to int, err error) {
	offset, err := count(c, "offset", 0)
	if err != nil {
		return 0, 0, err
	}
	limit, err := count(c, "limit", total)
	from = min(offset, total)
	return from, from + min(limit, total-from), err
}
