package server

import (
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"
)

const jsonType = "application/json; charset=utf-8"

func reply(c echo.Context, value any) error { return replyWithStatus(c, http.StatusOK, value) }

func replyWithStatus(c echo.Context, status int, value any) error {
	c.Response().Header().Set("Content-Type", jsonType)
	c.Response().Status = status
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(inReadersLanguage(c, value))
}
