package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

func (s *Server) askAgain(c echo.Context) error { return askFailure(s.experiment(c, false)) }

func (s *Server) findCause(c echo.Context) error { return askFailure(s.experiment(c, true)) }

// experiment asks a stored call again: as the request edits it, or with bisect, in search of an answer's cause.
func (s *Server) experiment(c echo.Context, bisect bool) error {
	var request api.AskRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	prepared, err := s.Lab.Prepare(c.Request().Context(), &request, bisect)
	if err != nil {
		return err
	}
	if request.Estimate {
		return reply(c, prepared.Estimate())
	}
	ctx, work, err := s.jobs.StartOnce(c.Request().Context(), request.Job)
	if err != nil {
		return err
	}
	defer work.End()
	leave, err := s.jobs.Await(ctx, &s.experimenting, request.ID, request.Job)
	if err != nil {
		return err
	}
	defer leave()
	result, err := prepared.Run(ctx, work)
	if err != nil {
		return err
	}
	return reply(c, result)
}

// aboutCall answers a GET that takes a session's id and a call's seq.
func aboutCall(read func(c echo.Context, id string, seq int) (any, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		seq, err := seqParam(c)
		if err != nil {
			return err
		}
		value, err := read(c, c.QueryParam("id"), seq)
		if err != nil {
			return askFailure(err)
		}
		return reply(c, value)
	}
}

func (s *Server) askOptions(c echo.Context, id string, seq int) (any, error) {
	return s.Lab.Options(c.Request().Context(), id, seq)
}

func (s *Server) askText(c echo.Context, id string, seq int) (any, error) {
	i, err := parseCount("i", c.QueryParam("i"))
	if err != nil {
		return nil, err
	}
	text, err := s.Lab.Text(id, seq, api.PartRef{I: i, Name: c.QueryParam("name")})
	return api.EditableText{Reply: api.Success, Text: jsonstr.String(text)}, err
}

func (s *Server) experiments(c echo.Context, id string, seq int) (any, error) {
	limit, err := countParam(c, "limit", 20)
	if err != nil {
		return nil, err
	}
	return s.Lab.List(id, seq, api.Behaviour{Match: c.QueryParam("match"), Tool: c.QueryParam("tool")}, limit)
}

func askFailure(err error) error {
	switch code := worded.Code(err); code {
	case "":
		return err
	case api.AskDamaged, api.AskLostImage:
		return &failure{http.StatusConflict, code, err}
	default:
		return &failure{http.StatusBadRequest, code, err}
	}
}
