package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// inLedger opens the session that the id parameter names, with the cost and cache use of each call worked out.
func (s *Server) inLedger(handler func(echo.Context, *explain.Session) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		opened, err := s.Explainer.Open(c.QueryParam("id"))
		if err != nil {
			return err
		}
		defer opened.Close()
		return handler(c, opened)
	}
}

// inCall is inLedger with the position of the call that the seq parameter names.
func (s *Server) inCall(handler func(echo.Context, *explain.Session, int) error) echo.HandlerFunc {
	return s.inLedger(func(c echo.Context, opened *explain.Session) error {
		seq, err := seqParam(c)
		if err != nil {
			return err
		}
		i, err := opened.Find(seq)
		if err != nil {
			return err
		}
		return handler(c, opened, i)
	})
}

// inRequest lays out the request that the seq parameter names. Unlike inCall, it need not work out any cost.
func inRequest(handler func(echo.Context, *explain.Request) error) func(echo.Context, *session.Session) error {
	return func(c echo.Context, t *session.Session) error {
		seq, err := seqParam(c)
		if err != nil {
			return err
		}
		request, err := explain.RequestOf(t, seq)
		if err != nil {
			return err
		}
		return handler(c, request)
	}
}

// inSession opens the session that the id parameter names for a handler.
func (s *Server) inSession(handler func(echo.Context, *session.Session) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		t, err := s.Library.Open(c.QueryParam("id"))
		if err != nil {
			return err
		}
		defer t.Close()
		return handler(c, t)
	}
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
		return badRequest(text.BadBody, err)
	}
}

// countParam reads a query parameter that is a whole number from 0 up.
func countParam(c echo.Context, name string, absent int) (int, error) {
	if c.QueryParam(name) == "" {
		return absent, nil
	}
	return parseCount(name, c.QueryParam(name))
}

func parseCount(name, digits string) (int, error) {
	value, err := strconv.Atoi(digits)
	if err != nil || value < 0 {
		return 0, badRequest(text.NotACount, name, digits)
	}
	return value, nil
}

// pageParams reads offset and limit as a range within total. Without a limit it runs to the end.
func pageParams(c echo.Context, total int) (from, to int, err error) {
	offset, err := countParam(c, "offset", 0)
	if err != nil {
		return 0, 0, err
	}
	limit, err := countParam(c, "limit", total)
	from = min(offset, total)
	return from, from + min(limit, total-from), err
}

// seqParam reads the parameter seq, which has no default.
func seqParam(c echo.Context) (int, error) { return parseCount("seq", c.QueryParam("seq")) }
