package server

import (
	"errors"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (s *Server) changeInspector(c echo.Context) error {
	var changes inspector.Values
	if err := readBody(c, &changes); err != nil {
		return err
	}
	err := s.Inspector.Save(changes)
	if errors.Is(err, inspector.ErrInvalid) {
		return badInput(err)
	}
	if err != nil {
		return err
	}
	return s.inspectorState(c)
}

func (s *Server) traffic(c echo.Context) error {
	traffic, err := s.DSH.Traffic(c.Request().Context(), c.QueryParam("id"))
	if err != nil {
		return err
	}
	traffic.Reply = api.Success
	return reply(c, traffic)
}

func (s *Server) nextEffort(c echo.Context) error {
	next, err := s.Inspector.NextEffort(c.Request().Context(), s.DSH, c.QueryParam("id"))
	if err != nil {
		return err
	}
	return reply(c, next)
}

// inspectorState waits until DSH has applied the settings, so that any model call after the reply follows them.
func (s *Server) inspectorState(c echo.Context) error {
	state := s.Inspector.State()
	if !s.DSH.Linked() {
		return reply(c, state)
	}
	problems, err := s.DSH.ApplyInspector(c.Request().Context())
	if err != nil {
		return err
	}
	// DSH lists its own problems, and also those that the host has told it, in English.
	for _, problem := range problems {
		isSame := func(known api.Problem) bool { return known.String() == problem }
		if !slices.ContainsFunc(state.Problems, isSame) {
			state.Problems = append(state.Problems, api.Verbatim(problem))
		}
	}
	models, err := s.DSH.Models(c.Request().Context())
	if err != nil {
		return err
	}
	for _, model := range models {
		for _, effort := range model.Efforts {
			if !slices.Contains(state.Efforts, effort) {
				state.Efforts = append(state.Efforts, effort)
			}
		}
	}
	return reply(c, state)
}
