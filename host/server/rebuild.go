package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/rebuild"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) rebuild(c echo.Context) error {
	var request api.RebuildRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	ctx, work, err := s.jobs.Start(c.Request().Context(), request.Job)
	if err != nil {
		return err
	}
	defer work.End()
	result, err := s.Rebuilder.Run(ctx, &request, work.Advance)
	if err != nil {
		return rebuildFailure(err)
	}
	work.Publish(result)
	return reply(c, result)
}

func (s *Server) past(c echo.Context) error {
	id := c.QueryParam("id")
	if id == "" {
		return badRequest(text.NoSessionID)
	}
	past, err := s.Rebuilder.Past(c.Request().Context(), id)
	if err != nil {
		return rebuildFailure(err)
	}
	return reply(c, past)
}

func rebuildFailure(err error) error {
	switch {
	case errors.Is(err, rebuild.ErrNoTarget):
		return badInput(err)
	case errors.Is(err, dsh.ErrNoSession):
		return &failure{http.StatusNotFound, api.CodeNotFound, err}
	case errors.Is(err, context.Canceled):
		return fail(http.StatusConflict, api.CodeCancelled, text.RebuildWasCancelled)
	default:
		return err
	}
}
