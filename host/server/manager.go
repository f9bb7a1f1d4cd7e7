package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/folders"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) totals(c echo.Context) error {
	totals, err := s.Library.Totals()
	if err != nil {
		return err
	}
	s.warnOfFormat(s.Library.Compatibility())
	return reply(c, totals)
}

// warnOfFormat logs one line, the first time that another writer's format is not ours.
func (s *Server) warnOfFormat(found api.Compatibility) {
	if found.OK {
		return
	}
	s.formatWarning.Do(func() {
		line := fmt.Sprintf("dsh-llm-dump writes dump format %d, and this version reads format %d: "+
			"some of it may not be shown", *found.Found, found.Supported.Max)
		if !s.DSH.Linked() {
			log.Print(line)
		} else {
			go s.DSH.Warn(context.Background(), line) //nolint:errcheck // Without DSH there is no log.
		}
	})
}

// standings asks DSH which of the dumped sessions it still has, and whose they are.
func (s *Server) standings(c echo.Context) error {
	overview, err := s.Library.Overview() // first, so that a session which begins meanwhile is not called gone
	if err != nil {
		return err
	}
	sessions, err := s.DSH.Sessions(c.Request().Context())
	if err != nil {
		return err
	}
	standings := make(map[string]api.Standing, len(overview.Sessions))
	for _, dumped := range overview.Sessions {
		standings[dumped.ID] = api.Standing{Gone: dumped.ID != api.DumpID("")}
	}
	for _, session := range sessions {
		if _, dumped := standings[api.DumpID(session.ID)]; dumped {
			standings[api.DumpID(session.ID)] = api.Standing{Parent: session.Parent, Subagent: session.Subagent}
		}
	}
	return reply(c, api.Standings{Reply: api.Success, Sessions: standings})
}

func notFound(err error) error {
	if errors.Is(err, dump.ErrNotFound) {
		return &failure{http.StatusNotFound, "NOT_FOUND", err}
	}
	return err
}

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
		return notFound(err)
	} else if err != nil {
		result.Failed = worded.Problems(err)
	}
	overview, err := s.Library.Overview()
	if err != nil {
		return err
	}
	result.Overview = *overview
	return reply(c, result)
}

// namesOneDump is true also of a request that names nothing, which must be refused and not taken for all dumps.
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
	for _, session := range all.Sessions {
		ids = append(ids, session.ID)
	}
	return ids, nil
}

func (s *Server) reveal(c echo.Context) (err error) {
	var request api.RevealRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	dir, _ := s.Library.Settings.Root() // the overview reports a broken config.json
	switch {
	case request.Which == "exports":
		dir = settings.ExportsDir(dir)
	case request.ID != "":
		dir, err = s.Library.Store().Place(request.ID)
		if err != nil {
			return notFound(err)
		}
	}
	if err := private.MakeFolder(dir); err != nil {
		return err
	}
	if err := folders.Reveal(dir); err != nil {
		return &failure{http.StatusInternalServerError, "REVEAL", err}
	}
	return reply(c, api.Revealed{Reply: api.Success, Folder: dir})
}

func (s *Server) earlier(c echo.Context) error {
	return reply(c, api.Earlier{Reply: api.Success, Folders: s.Library.Earlier(c.QueryParam("id"))})
}

func (s *Server) moveOver(c echo.Context) error {
	var request api.MoveRequest
	if err := readBody(c, &request); err != nil {
		return err
	}
	ctx, work, err := s.jobs.Start(c.Request().Context(), request.Job)
	if err != nil {
		return err
	}
	defer work.End()
	moved, err := s.Library.MoveOver(ctx, request.From, work.Advance)
	if errors.Is(err, library.ErrNotEarlier) {
		return badRequest(text.InvalidRequest, err)
	} else if err != nil {
		return err
	}
	return reply(c, moved)
}
