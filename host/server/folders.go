package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/folders"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func folderRoots(c echo.Context) error {
	roots, err := folders.Roots()
	if err != nil {
		return err
	}
	return reply(c, roots)
}

// folderShares lists a computer's shared folders. If it cannot be asked, the reply says so with status 200,
// as dsh-llm-dump's does.
func folderShares(c echo.Context) (err error) {
	result := api.Shares{Reply: api.Success, Host: c.QueryParam("host")}
	if !folders.ValidHost(result.Host) {
		return fail(http.StatusBadRequest, api.CodeShares, text.BadHostName)
	}
	result.Shares, err = folders.Shares(result.Host)
	if err != nil {
		result.Reply = api.Reply{Error: worded.In(language(c), err), Code: api.CodeShares}
	}
	return reply(c, result)
}

func listFolder(c echo.Context) error {
	folder, err := folders.List(c.QueryParam("path"))
	if err != nil {
		return badInput(err)
	}
	return reply(c, folder)
}

func makeFolder(c echo.Context) error {
	var place api.Place
	if err := readBody(c, &place); err != nil {
		return err
	}
	folder, err := folders.Make(place.Path, place.Name)
	if err != nil {
		return badInput(err)
	}
	return reply(c, folder)
}
