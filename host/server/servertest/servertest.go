// Package servertest runs the real HTTP API over a temporary DSH home.
package servertest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/server"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Host is a server and its files.
type Host struct {
	*server.Server
	Home, Root string
	Language   string // that its requests ask for

	t *testing.T
}

// New returns a host that runs without DSH.
func New(t *testing.T) *Host { return Linked(t, t.TempDir(), nil) }

// Linked returns a host over home that asks dsh for what only DSH knows.
func Linked(t *testing.T, home string, dsh *link.Link) *Host {
	lib := library.New(settings.New(home))
	return &Host{Server: server.New(server.NewServices(lib, dsh)), Home: home, Root: lib.Settings.DefaultRoot(), t: t}
}

// Session writes the dump of that id.
func (h *Host) Session(id string) *dumptest.Session {
	return dumptest.NewSession(h.t, filepath.Join(h.Root, id))
}

// Do sends a GET to a route, or a POST if there is a body.
func (h *Host) Do(route, body string) *httptest.ResponseRecorder {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request := httptest.NewRequest(method, "/"+api.Prefix+route, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+h.Token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(api.LanguageHeader, h.Language)
	response := httptest.NewRecorder()
	h.ServeHTTP(response, request)
	return response
}

// Call is Do that wants the given status and decodes the reply.
func Call[T any](h *Host, status int, route, body string) (reply T) {
	h.t.Helper()
	response := h.Do(route, body)
	if err := json.Unmarshal(response.Body.Bytes(), &reply); err != nil || response.Code != status {
		h.t.Fatalf("%s: status %d, want %d (%v): %.500s", route, response.Code, status, err, response.Body)
	}
	return reply
}

// Get is Call for a GET that succeeds.
func Get[T any](h *Host, route string) T {
	h.t.Helper()
	return Call[T](h, http.StatusOK, route, "")
}
