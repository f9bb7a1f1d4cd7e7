package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

const jsonType = "application/json; charset=utf-8"

func reply(c echo.Context, value any) error { return replyWithStatus(c, http.StatusOK, value) }

func replyWithStatus(c echo.Context, status int, value any) error {
	c.Response().Header().Set("Content-Type", jsonType)
	c.Response().Status = status
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(forReader(c, value))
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
		return 0, badRequest(text.NotACount, name, digits)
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
