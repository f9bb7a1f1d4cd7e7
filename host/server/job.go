package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/job"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// long gives a route a queue of its own, so that its memory is bounded and it holds up no other route.
func (s *Server) long(handler echo.HandlerFunc) echo.HandlerFunc {
	queue := new(job.Queue)
	return func(c echo.Context) error {
		work, err := workOf(c)
		if err != nil {
			return err
		}
		leave, err := s.jobs.Await(c.Request().Context(), queue, work.ID, work.Job)
		if err != nil {
			return err
		}
		defer leave()
		return handler(c)
	}
}

// workNames are the session and the job of a request for long work. Either may be "".
type workNames struct{ ID, Job string }

// workOf reads the names from a GET's query or a POST's body, and leaves the body for the handler to read again.
// Reading it before the wait also lets net/http notice a client that leaves meanwhile.
func workOf(c echo.Context) (workNames, error) {
	request := c.Request()
	if request.Method == http.MethodGet {
		return workNames{c.QueryParam("id"), c.QueryParam("job")}, nil
	}
	body, err := io.ReadAll(request.Body)
	request.Body = io.NopCloser(bytes.NewReader(body))
	var names workNames
	_ = json.Unmarshal(body, &names) // the handler says what is wrong with the body
	return names, err
}

func (s *Server) jobProgress(c echo.Context) error {
	progress, err := s.jobs.Progress(c.QueryParam("job"))
	if err != nil {
		return err
	}
	return reply(c, progress)
}

func (s *Server) cancelJob(c echo.Context) error {
	var request struct{ Job string }
	if err := readBody(c, &request); err != nil {
		return err
	}
	if err := s.jobs.Cancel(request.Job); err != nil {
		return err
	}
	return reply(c, api.Success)
}
