package dump

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// maxListed keeps a file of nothing but noise from filling memory and replies.
const maxListed = 200

// damageLog collects what could not be read, at opening and later on.
type damageLog struct {
	mu       sync.Mutex
	listed   []api.Damage
	unlisted int
}

func (l *damageLog) add(file string, line int32, cause error) {
	l.addPlace(api.Damage{File: file, Line: int(line), Reason: worded.Problem(cause)})
}

func (l *damageLog) addPlace(damage api.Damage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.list(damage)
}

// addOnce is for damage that many reads come upon.
func (l *damageLog) addOnce(damage api.Damage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.listed) < maxListed && !slices.Contains(l.listed, damage) {
		l.list(damage)
	}
}

func (l *damageLog) list(damage api.Damage) {
	if len(l.listed) < maxListed {
		l.listed = append(l.listed, damage)
	} else {
		l.unlisted++
	}
}

// Damage lists the first places that could not be read, by file and line, and
// counts all of them. An altered object is listed once it has been read.
func (d *Dump) Damage() (listed []api.Damage, total int) {
	d.damage.mu.Lock()
	defer d.damage.mu.Unlock()
	listed = append(append([]api.Damage{}, d.damage.listed...), d.passing...)
	slices.SortStableFunc(listed, func(a, b api.Damage) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return listed, len(listed) + d.damage.unlisted + d.passingUnlisted
}

func (l *damageLog) lineTooLong(file string) func(line int32) {
	return func(line int32) { l.add(file, line, ErrLineTooLong) }
}
