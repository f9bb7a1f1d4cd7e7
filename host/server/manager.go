package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/folders"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/settings"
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

// warnOfFormat logs one line, the first time that dsh-llm-dump is found to write a format that we cannot read.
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

// standings asks DSH which of the dumped sessions it still has, and which session each is a fork or subagent of.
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
		hasSession := dumped.ID != api.DumpID("")             // one dump gathers the calls that belong to no session
		standings[dumped.ID] = api.Standing{Gone: hasSession} // unless DSH lists it below
	}
	for _, live := range sessions {
		id := api.DumpID(live.ID)
		if _, dumped := standings[id]; dumped {
			standings[id] = api.Standing{Parent: live.Parent, Subagent: live.Subagent}
		}
	}
	return reply(c, api.Standings{Reply: api.Success, Sessions: standings})
}

// notFoundAs404 gives a missing dump its status, and leaves any other error as it is.
func notFoundAs404(err error) error {
	if errors.Is(err, dump.ErrNotFound) {
		return &failure{http.StatusNotFound, api.CodeNotFound, err}
	}
	return err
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
			return notFoundAs404(err)
		}
	}
	if err := private.MakeFolder(dir); err != nil {
		return err
	}
	if err := folders.Reveal(dir); err != nil {
		return &failure{http.StatusInternalServerError, api.CodeReveal, err}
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
	}
	if err != nil {
		return err
	}
	return reply(c, moved)
}

func (s *Server) overview(c echo.Context) error {
	overview, err := s.Library.Overview()
	if err != nil {
		return err
	}
	return reply(c, overview)
}
