package packing_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/packing"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

type loneDSH struct{}

func (loneDSH) Linked() bool { return true }

func (loneDSH) Rivals(context.Context) (api.Rivals, error) { return api.Rivals{}, nil }

func TestSessionsArePackedOnceIdleAndOnlyWhileThatIsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const day = 24 * time.Hour
		check := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		lib := library.New(settings.New(t.TempDir()))
		chat := func(id string) {
			dir := filepath.Join(lib.Settings.DefaultRoot(), id)
			dumptest.NewSession(t, dir).Chat(1)
			files, _ := filepath.Glob(filepath.Join(dir, "*"))
			for _, file := range files {
				check(os.Chtimes(file, time.Time{}, time.Now())) // the test's clock
			}
		}
		packedAfter := func(pause time.Duration) (ids string) {
			time.Sleep(pause)
			summaries, err := lib.Store().List()
			check(err)
			for _, summary := range summaries {
				if summary.Packed {
					ids += summary.ID
				}
			}
			return ids
		}
		go packing.New(lib, loneDSH{}).KeepPacking(t.Context())

		chat("a")
		whileOff := packedAfter(9 * day)
		check(lib.Settings.ChangeCapture(api.CaptureChange{PackIdle: new(true)}))
		chat("b")
		onceOn := packedAfter(6 * day)
		later := packedAfter(2 * day)
		if whileOff != "" || onceOn != "a" || later != "ab" {
			t.Errorf("packed while off: %q; once on: %q; later: %q", whileOff, onceOn, later)
		}
	})
}
