package server

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/findings"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func periodParams(c echo.Context) (findings.Period, error) {
	p, err := findings.ParsePeriod(c.QueryParam("since"), c.QueryParam("until"), c.QueryParam("tz"), time.Now())
	if err != nil {
		return p, badRequest(text.InvalidRequest, err)
	}
	return p, nil
}

func (s *Server) findings(c echo.Context) error {
	p, err := periodParams(c)
	if err != nil {
		return err
	}
	ctx, work, err := s.jobs.Start(c.Request().Context(), c.QueryParam("job"))
	if err != nil {
		return err
	}
	defer work.End()
	id := c.QueryParam("id")
	scope := findings.Scope{Period: p, Workspace: c.QueryParam("workspace"), Model: c.QueryParam("model")}
	var found *api.Findings
	if c.QueryParams().Has("id") {
		found, err = s.Finder.InSession(id, c.QueryParam("revision"))
	} else {
		found, err = s.Finder.Across(ctx, scope, work.Advance)
	}
	if err == nil && c.QueryParam("secrets") == "1" && !found.Unchanged {
		err = s.Finder.AddSecrets(ctx, found, id, scope, work.Advance)
	}
	if err != nil {
		return err
	}
	return reply(c, found)
}

func (s *Server) putBack(c echo.Context) error {
	var request api.PutBackRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	if request.ID == "" || api.Blank(request.Text) {
		return badRequest(text.BadPutBack)
	}
	ctx := c.Request().Context()
	openable, err := s.DSH.Openable(ctx, []string{request.ID})
	if err != nil {
		return err
	}
	if len(openable) == 0 {
		return fail(http.StatusNotFound, api.CodeNotFound, text.SessionGoneOrArchived, request.ID)
	}
	if err := s.DSH.Prompt(ctx, request.ID, request.Text); err != nil {
		return err
	}
	return reply(c, api.Success)
}

func (s *Server) spend(c echo.Context) error {
	p, err := periodParams(c)
	if err != nil {
		return err
	}
	ctx, work, err := s.jobs.Start(c.Request().Context(), c.QueryParam("job"))
	if err != nil {
		return err
	}
	defer work.End()
	spend, err := s.Finder.Spend(ctx, p, c.QueryParam("by"), work.Advance)
	if errors.Is(err, findings.ErrBadGrouping) {
		return badRequest(text.InvalidChoice, err, c.QueryParam("by"))
	}
	if err != nil {
		return err
	}
	return reply(c, spend)
}

func (s *Server) upkeep(c echo.Context, opened *explain.Session, i int) error {
	return reply(c, s.Finder.Upkeep(opened.Session, opened.Ledger, i))
}
