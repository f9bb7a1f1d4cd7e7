package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestEarlierFoldersStayListedUntilTheyAreMovedOver(t *testing.T) {
	h := servertest.New(t)
	second, third := t.TempDir(), t.TempDir()
	setRoot := func(dir string) {
		servertest.Call[api.Reply](h, http.StatusOK, "capture", fmt.Sprintf(`{"outputDir":%q}`, dir))
	}
	move := func(status int, from, job string) api.Moved {
		return servertest.Call[api.Moved](h, status, "move", fmt.Sprintf(`{"from":%q,"job":%q}`, from, job))
	}
	wantListed := func(route string, want ...any) {
		t.Helper()
		var got []any
		for _, folder := range servertest.Get[api.Earlier](h, route).Folders {
			got = append(got, folder.Path, folder.Sessions, folder.Movable)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", route, got, want)
		}
	}

	h.Session("old").Chat(2)
	h.Session("both").Chat(1)
	wantListed("earlier")
	setRoot(second)
	dt.NewSession(t, filepath.Join(second, "middle")).Chat(1)
	foreign := putFile(t, "{}", second, "batch", "requests.jsonl")
	setRoot(third)
	dt.NewSession(t, filepath.Join(third, "both")).Chat(3)
	wantListed("earlier", second, 1, 1, h.Root, 2, 1)
	wantListed("earlier?id=old", h.Root, 2, 1)

	move(http.StatusBadRequest, t.TempDir(), "")
	move(http.StatusBadRequest, third, "")
	servertest.Call[api.Reply](h, http.StatusOK, "cancel", `{"job":"cancelled"}`)
	move(http.StatusConflict, h.Root, "cancelled")
	moved := move(http.StatusOK, h.Root, "first")
	progress := servertest.Get[api.Progress[any]](h, "progress?job=first")
	if moved.Moved != 1 || moved.Kept != 1 || progress.Total == 0 || progress.Done != progress.Total {
		t.Errorf("%+v, %+v", moved, progress)
	}
	move(http.StatusOK, second, "")
	wantListed("earlier", h.Root, 1, 0)
	calls := map[string]int{}
	for _, session := range servertest.Get[api.Overview](h, "overview").Sessions {
		calls[session.ID] = session.Requests
	}
	if fmt.Sprint(calls) != "map[both:3 middle:1 old:2]" || fileText(foreign) != "{}" {
		t.Errorf("%v, and another program's file has %q", calls, fileText(foreign))
	}

	link := filepath.Join(second, "link")
	err := os.Symlink(third, link)
	if err != nil {
		t.Fatal(err)
	}
	setRoot(link)
	wantListed("earlier", h.Root, 1, 0)
}
