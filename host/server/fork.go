package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

var errForkWithoutID = badRequest(text.NoSessionID)

func (s *Server) fork(c echo.Context) error {
	request, err := readForkRequest(c)
	if err != nil {
		return err
	}
	forked, err := s.Forker.Fork(c.Request().Context(), request)
	return forkReply(c, forked, err)
}

func (s *Server) forkPreview(c echo.Context) error {
	id := c.QueryParam("id")
	if id == "" {
		return errForkWithoutID
	}
	turn, turnErr := countParam(c, "turn", 0)
	step, stepErr := countParam(c, "step", 0)
	time, timeErr := countParam(c, "time", 0)
	if err := cmp.Or(turnErr, stepErr, timeErr); err != nil {
		return err
	}
	request := &api.ForkRequest{ID: id, Turn: turn, Step: step, Time: int64(time)}
	preview, err := s.Forker.Preview(c.Request().Context(), request)
	return forkReply(c, preview, err)
}

func readForkRequest(c echo.Context) (*api.ForkRequest, error) {
	var body struct {
		api.ForkRequest
		Text json.RawMessage `json:"text"` // as a jsonstr.String, any other value would pass for ""
	}
	if err := readBody(c, &body); err != nil {
		return nil, err
	}
	switch raw := string(body.Text); {
	case body.ID == "":
		return nil, errForkWithoutID
	case body.Turn < 1:
		return nil, badRequest(text.BadTurn)
	case body.Step < 0:
		return nil, badRequest(text.BadStep)
	case strings.HasPrefix(raw, `"`):
		body.ForkRequest.Text = new(jsonstr.String(jsonstr.Unquote(raw)))
	case raw != "" && raw != "null":
		return nil, badRequest(text.TextNotString)
	}
	return &body.ForkRequest, nil
}

// forkQuery answers a GET that takes a session's id and a turn.
func forkQuery[T any](
	turnParameter string, read func(ctx context.Context, id string, turn int) (T, error),
) echo.HandlerFunc {
	return func(c echo.Context) error {
		turn, err := countParam(c, turnParameter, 0)
		if err != nil {
			return err
		}
		if c.QueryParam("id") == "" {
			return errForkWithoutID
		}
		value, err := read(c.Request().Context(), c.QueryParam("id"), turn)
		return forkReply(c, value, err)
	}
}

var forkStatuses = map[string]int{
	api.CodeBadRequest:   http.StatusBadRequest,
	api.ForkEmpty:        http.StatusBadRequest,
	api.ForkBadModel:     http.StatusBadRequest,
	api.ForkNoImages:     http.StatusBadRequest,
	api.ForkNotFound:     http.StatusNotFound,
	api.ForkUnsupported:  http.StatusNotImplemented,
	api.ForkWrongHistory: http.StatusBadGateway,
	api.ForkUnsent:       http.StatusBadGateway,
}

func forkReply(c echo.Context, value any, err error) error {
	if code := worded.Code(err); code != "" {
		return &failure{cmp.Or(forkStatuses[code], http.StatusConflict), code, err}
	}
	if err != nil {
		return err
	}
	return reply(c, value)
}
