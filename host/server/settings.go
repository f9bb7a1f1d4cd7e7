package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/folders"
	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) prefs(c echo.Context) error {
	prefs, err := s.Library.Settings.Prefs()
	result := api.PrefsReply{Reply: api.Success, Prefs: prefs, Defaults: settings.DefaultPrefs()}
	if err != nil {
		result.Warning = worded.Problem(err)
	}
	return reply(c, result)
}

func (s *Server) changePrefs(c echo.Context) error {
	var change jsonfile.Object
	if err := readBody(c, &change); err != nil {
		return err
	}
	err := s.Library.Settings.ChangePrefs(change)
	if errors.Is(err, settings.ErrTooManyTerms) || errors.Is(err, settings.ErrNotATerm) {
		return badInput(err)
	} else if err != nil {
		return &failure{http.StatusInternalServerError, "WRITE", err}
	}
	return s.prefs(c)
}

func (s *Server) captureSettings(c echo.Context) error {
	root, err := s.Library.Settings.Root()
	result := api.CaptureReply{Reply: api.Success, ExportsDir: settings.ExportsDir(root)}
	result.Capture.OutputDir, result.Capture.Enabled = root, s.Library.Settings.CaptureOn()
	result.Capture.HTTPBodies = s.Library.Settings.BodiesOn()
	result.Capture.PackIdle = s.Library.Settings.PackingOn()
	result.Defaults.OutputDir = s.Library.Settings.DefaultRoot()
	if err != nil {
		result.Warning = worded.Problem(err)
	}
	return reply(c, result)
}

func (s *Server) changeCapture(c echo.Context) error {
	var change api.CaptureChange
	if err := readBody(c, &change); err != nil {
		return err
	}
	if err := s.Library.Settings.ChangeCapture(change); err != nil {
		return badInput(err)
	}
	return s.captureSettings(c)
}

func folderRoots(c echo.Context) error {
	roots, err := folders.Roots()
	if err != nil {
		return err
	}
	return reply(c, roots)
}

// folderShares answers a computer that cannot be asked with status 200, as format 1's route does.
func folderShares(c echo.Context) (err error) {
	result := api.Shares{Reply: api.Success, Host: c.QueryParam("host")}
	if !folders.ValidHost(result.Host) {
		return fail(http.StatusBadRequest, "SHARES", text.BadHostName)
	}
	if result.Shares, err = folders.Shares(result.Host); err != nil {
		result.Reply = api.Reply{Error: worded.In(language(c), err), Code: "SHARES"}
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
