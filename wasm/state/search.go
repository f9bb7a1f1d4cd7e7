package state

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

const (
	firstHits = 100
	// MostHits is as many as a page can list and stay quick.
	MostHits = 1000
)

// Search looks through one session or all of them, and shows hits as they come. The zero value has been asked nothing.
type Search struct {
	ID         string // of the session whose tab shows it
	Typed      string
	Everywhere bool

	Found    *api.Search
	Sessions int  // how many are to be searched
	Finished bool // Found is all that there is
	Limit    int
	Err      error
	OpenErr  error
	Previews // its Query is the one that Found answers

	job     job[api.Search]
	request task
}

// attach shows the search in a session's tab. The hits of a search in another session only are dropped.
func (s *Search) attach(scope *loop.Scope, id string) {
	if id != s.ID && !s.Everywhere {
		*s = Search{Typed: s.Typed}
	}
	s.ID = id
	s.OpenErr = nil
	s.Previews = Previews{scope: scope, Query: s.Query}
}

// FieldID is the id of the query's field.
func (s *Search) FieldID() string { return s.scope.ID("search-field") }

// Show gives the field the keyboard.
func (s *Search) Show() { s.scope.Focus(s.FieldID()) }

// Start searches for what is typed. A blank field clears the results.
func (s *Search) Start() {
	s.Stop()
	s.closeAll()
	s.Query = cutForURL(strings.TrimSpace(s.Typed))
	s.Limit = firstHits
	s.Found = nil
	s.Err = nil
	s.OpenErr = nil
	if s.Query != "" {
		s.run()
	}
}

// SetEverywhere changes where to search, and searches there for what is typed.
func (s *Search) SetEverywhere(everywhere bool) {
	s.Everywhere = everywhere
	s.Start()
}

// More lists more of the hits.
func (s *Search) More() {
	s.Stop()
	s.Limit = min(3*s.Limit, MostHits)
	s.run()
}

// Running reports whether the host is at work.
func (s *Search) Running() bool { return s.job.running() }

// Stop ends the search and keeps what it has found.
func (s *Search) Stop() {
	s.job.abandon(s.scope)
	s.request.stop()
}

func (s *Search) run() {
	where := s.ID
	if s.Everywhere {
		where = ""
	}
	s.Finished = false
	s.Err = nil
	name := s.job.begin(s.scope, func(progress *api.Progress[api.Search]) {
		if progress.Result != nil {
			s.Found = progress.Result
			s.Sessions = int(progress.Total)
		}
	})
	route := Route("search", "q", s.Query, "id", where, "limit", s.Limit, "job", name)
	s.request.set(get(s.scope, route, func(found *api.Search, err error) {
		s.job.end()
		s.Err = err
		if err == nil {
			s.Found = found
			s.Sessions = found.Searched
			s.Finished = true
		}
	}))
}

// HitRoute is the route of a hit's content.
func HitRoute(hit *api.Hit) string {
	if hit.Purpose != "" {
		return PartRoute(hit.ID, hit.Seq, hit.Index)
	}
	return Route("entry", "id", hit.ID, "i", hit.Index)
}
