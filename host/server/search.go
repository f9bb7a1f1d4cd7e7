package server

import (
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (s *Server) search(c echo.Context) error {
	const usualLimit, mostHits = 1000, 10_000
	query, err := search.NewQuery(c.QueryParam("q"))
	if err != nil {
		return badInput(err)
	}
	ids := slices.DeleteFunc(c.QueryParams()["id"], func(id string) bool { return id == "" })
	options := search.Options{IDs: ids, First: c.QueryParam("first") == "1"}
	options.Offset, err = countParam(c, "offset", 0)
	if err != nil {
		return err
	}
	options.Limit, err = countParam(c, "limit", usualLimit)
	if err != nil {
		return err
	}
	options.Limit = min(options.Limit, mostHits)

	ctx, work, err := s.jobs.Start(c.Request().Context(), c.QueryParam("job"))
	if err != nil {
		return err
	}
	defer work.End()
	if c.QueryParam("job") != "" {
		defer work.Publish(nil) // the reply has the hits, so a job that has ended need not keep them
		options.Progress = func(soFar *api.Search, sessions int) {
			work.Advance(int64(soFar.Searched), int64(sessions))
			work.Publish(soFar)
		}
	}
	found, err := search.Run(ctx, s.Library, query, options)
	if err != nil {
		return err
	}
	return reply(c, found)
}

func trace(c echo.Context, opened *explain.Session, i int) error {
	phrase, err := search.NewPhrase(c.QueryParam("q"))
	if err != nil {
		return badInput(err)
	}
	found, err := search.Trace(c.Request().Context(), opened, i, phrase)
	if err != nil {
		return err
	}
	return reply(c, found)
}
