package library

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// mostLatest is how many of the dumps with the latest calls are followed, since another process may be writing them.
const mostLatest = 8

// sizes is what the last scan found. It is never changed.
type sizes struct {
	epoch  epoch
	total  int64
	dumps  []dump.Summary // in the order of their ids
	latest []string
}

// list scans the dumps, and keeps their sizes for Totals.
func (l *Library) list(sh *shelf) ([]dump.Summary, *sizes, error) {
	found := &sizes{epoch: l.epochOf(sh)}
	summaries, err := sh.store.List()
	if err != nil {
		return nil, nil, err
	}
	found.dumps = summaries
	latestFirst := func(a, b dump.Summary) int { return b.Written.Compare(a.Written) }
	for i, summary := range slices.SortedFunc(slices.Values(summaries), latestFirst) {
		found.total += summary.Bytes
		if i < mostLatest {
			found.latest = append(found.latest, summary.ID)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	sh.sizes = found
	return summaries, found, nil
}

// Totals gives the sizes in the sidebar. Every open page asks all day, so it scans only after a dump has come or gone.
func (l *Library) Totals() (*api.Totals, error) {
	sh := l.shelf()
	total, err := l.totalBytes(sh)
	if err != nil {
		return nil, err
	}
	return &api.Totals{
		Reply:   api.Success,
		Total:   total,
		Exports: sizeOf(settings.ExportsDir(sh.root)),
		Enabled: l.Settings.CaptureOn(),
	}, nil
}

func (l *Library) totalBytes(sh *shelf) (int64, error) {
	now := l.epochOf(sh)
	l.mu.Lock()
	known := sh.sizes
	l.mu.Unlock()
	if known != nil && known.epoch.lastsUntil(now) {
		growth, isKnown := known.growth(sh.store, now.written)
		if isKnown {
			return known.total + growth, nil
		}
	}
	_, found, err := l.list(sh)
	if err != nil {
		return 0, err
	}
	return found.total, nil
}

// growth is what the dumps that are followed have gained since the scan.
// It is not known once a packed one has changed, since a stamp leaves out its share of the pack.
func (s *sizes) growth(store dump.Store, written []string) (bytes int64, isKnown bool) {
	followed := slices.Concat(s.latest, written)
	slices.Sort(followed)
	for _, id := range slices.Compact(followed) {
		before := s.summaryOf(id)
		stamp, _ := store.Stamp(id) // one that is gone has no bytes
		if !before.Packed {
			bytes += stamp.Bytes - before.Bytes
		} else if !stamp.Written.Equal(before.Changed) {
			return 0, false
		}
	}
	return bytes, true
}

func (s *sizes) summaryOf(id string) dump.Summary {
	byID := func(d dump.Summary, id string) int { return cmp.Compare(d.ID, id) }
	at, found := slices.BinarySearchFunc(s.dumps, id, byID)
	if !found {
		return dump.Summary{}
	}
	return s.dumps[at]
}

// SizesChanged makes Totals scan again. It is for work that changes dumps without Index, such as packing.
func (l *Library) SizesChanged() {
	sh := l.shelf()
	l.mu.Lock()
	defer l.mu.Unlock()
	sh.changes.dropped++
}

func sizeOf(dir string) (size api.FolderSize) {
	for _, info := range private.Files(dir) {
		if info.Mode().IsRegular() {
			size.Files++
			size.Bytes += info.Size()
		}
	}
	return size
}
