package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (s *Server) prefs(c echo.Context) error {
	prefs, err := s.Library.Settings.Prefs()
	result := api.PrefsReply{Reply: api.Success, Prefs: prefs, Defaults: settings.DefaultPrefs()}
	result.Warning = worded.Problem(err)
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
	}
	if err != nil {
		return &failure{http.StatusInternalServerError, api.CodeWrite, err}
	}
	return s.prefs(c)
}

func (s *Server) captureSettings(c echo.Context) error {
	root, err := s.Library.Settings.Root()
	result := api.CaptureReply{Reply: api.Success, ExportsDir: settings.ExportsDir(root)}
	result.Capture.OutputDir = root
	result.Capture.Enabled = s.Library.Settings.CaptureOn()
	result.Capture.HTTPBodies = s.Library.Settings.BodiesOn()
	result.Capture.PackIdle = s.Library.Settings.PackingOn()
	result.Defaults.OutputDir = s.Library.Settings.DefaultRoot()
	result.Warning = worded.Problem(err)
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
