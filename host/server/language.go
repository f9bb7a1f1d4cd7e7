package server

import (
	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// language is the one that a request asks for. Accept-Language does not count: a browser sends it for any script,
// and it need not be the language of DSH's page.
func language(c echo.Context) text.Lang {
	return text.ParseLang(c.Request().Header.Get(api.LanguageHeader))
}
