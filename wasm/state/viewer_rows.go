package state

import (
	"maps"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

const (
	prefetchRows = 60
	// Decoding runs on the page's main thread, so a reply stays small.
	rowsPerRequest = 120
	mostCachedRows = 2000
)

type rowCache struct {
	entries map[int]*cachedRow
	loading task
	failed  bool // the last request did; the next poll tries again
}

// cachedRow stays on show when it has expired, until it has been fetched again.
type cachedRow struct {
	api.Entry
	expired bool
}

// unsettled reports whether an entry may read differently once the dump has grown.
func unsettled(entry *api.Entry) bool { return entry.Tail || entry.Damage.Exists() }

func (c *rowCache) expireUnsettled() {
	c.loading.stop()
	for _, row := range c.entries {
		row.expired = row.expired || unsettled(&row.Entry)
	}
}

// Row describes an entry, or is nil while that is loading.
func (v *Viewer) Row(entry int) *api.Entry {
	if row := v.rows.entries[entry]; row != nil {
		return &row.Entry
	}
	return nil
}

// missingRows lists the rows within margin of the view that have to be fetched.
func (v *Viewer) missingRows(margin int) (indexes []string) {
	from, to := v.around(margin)
	for _, entry := range v.visible[from:to] {
		if row := v.rows.entries[entry]; entry != FoldRow && (row == nil || row.expired) {
			indexes = append(indexes, strconv.Itoa(entry))
		}
	}
	return indexes
}

func (v *Viewer) fetchRows() {
	if v.rows.loading.running() {
		return
	}
	// Nothing is fetched until half the margin has run out, so that scrolling asks for batches and not for single rows.
	if len(v.missingRows(prefetchRows/2)) == 0 {
		v.rows.failed = false // no request will follow to clear it
		return
	}
	indexes := v.missingRows(prefetchRows)
	if len(indexes) > rowsPerRequest {
		if inView := v.missingRows(overscan); len(inView) > 0 {
			indexes = inView
		}
		indexes = indexes[:min(len(indexes), rowsPerRequest)]
	}
	route := Route("rows", "id", v.ID, "indexes", strings.Join(indexes, ","))
	v.rows.loading.set(get(v.scope, route, func(rows *api.Rows, err error) {
		v.rows.loading.stop()
		v.Err = err
		v.rows.failed = err != nil
		if err != nil {
			return
		}
		v.cacheRows(rows.Entries)
		if len(rows.Entries) == len(indexes) { // else the dump has shrunk, which the next poll will tell
			v.fetchRows()
		}
	}))
}

func (v *Viewer) cacheRows(entries []api.Entry) {
	if v.rows.entries == nil {
		v.rows.entries = map[int]*cachedRow{}
	}
	if len(v.rows.entries) > mostCachedRows {
		from, to := v.around(prefetchRows)
		maps.DeleteFunc(v.rows.entries, func(entry int, _ *cachedRow) bool {
			at, listed := v.position(entry)
			return !listed || at < from || at >= to
		})
	}
	for _, entry := range entries {
		v.rows.entries[entry.Index] = &cachedRow{Entry: entry}
	}
}
