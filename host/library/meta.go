package library

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Meta describes a session. DSH's own cache wins, since it follows renames made while we were off.
func (l *Library) Meta(id string) api.Meta { return l.metaIn(l.Store(), id) }

func (l *Library) metaIn(store dump.Store, id string) api.Meta {
	if !api.ValidID(id) {
		return api.Meta{}
	}
	var cache struct {
		Record struct {
			Rows     struct{ Title any }
			Identity struct{ Cwd string }
		}
	}
	_ = jsonfile.Read(l.projectionCache(id), &cache) // the dump reads the same without a title
	meta := store.Meta(id)
	meta.Title = cmp.Or(strings.TrimSpace(cachedTitle(cache.Record.Rows.Title)), meta.Title)
	meta.Workspace = cmp.Or(cache.Record.Identity.Cwd, meta.Workspace)
	return meta
}

// renamedAt is when DSH last wrote its cache of a session, and so may have changed the title. It is zero without one.
func (l *Library) renamedAt(id string) time.Time {
	info, err := os.Stat(l.projectionCache(id))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (l *Library) projectionCache(id string) string {
	return filepath.Join(l.Settings.Home, "storages", "session_projcache", "sessions", id+".json")
}

func cachedTitle(row any) string {
	switch row := row.(type) {
	case map[string]any:
		title, _ := row["val"].(string)
		return title
	case string:
		if _, value, ok := strings.Cut(row, "val="); ok && strings.HasSuffix(value, "}") {
			return strings.TrimSuffix(value, "}")
		}
		return row
	default:
		return ""
	}
}
