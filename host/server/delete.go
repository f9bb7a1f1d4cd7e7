package server

import (
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) deleteDumps(c echo.Context) error {
	var request api.DeleteRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	days := request.OlderThanDays
	if days < 0 || days > api.MostAgeDays {
		return badRequest(text.BadAge, api.MostAgeDays)
	}
	var unlessAfter time.Time
	if days > 0 {
		unlessAfter = time.Now().AddDate(0, 0, -days)
	}
	ids, err := s.idsToDelete(&request)
	if err != nil {
		return err
	}
	var result api.Deleted
	result.Deleted, err = s.Library.DeleteAll(ids, unlessAfter)
	if err != nil && namesOneDump(&request) {
		return notFoundAs404(err)
	}
	result.Failed = worded.Problems(err)
	overview, err := s.Library.Overview()
	if err != nil {
		return err
	}
	result.Overview = *overview
	return reply(c, result)
}

// namesOneDump is also true of an empty request. Its id "" is then refused, and never taken to mean all dumps.
func namesOneDump(request *api.DeleteRequest) bool {
	return request.IDs == nil && (request.ID != "" || request.OlderThanDays == 0)
}

func (s *Server) idsToDelete(request *api.DeleteRequest) (ids []string, err error) {
	switch {
	case namesOneDump(request):
		return []string{request.ID}, nil
	case request.IDs != nil:
		return request.IDs, nil
	}
	all, err := s.Library.Overview()
	if err != nil {
		return nil, err
	}
	for _, dumped := range all.Sessions {
		ids = append(ids, dumped.ID)
	}
	return ids, nil
}
