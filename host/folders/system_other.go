//go:build !windows

package folders

import (
	"runtime"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const platform = runtime.GOOS

func drives() ([]api.Place, error) { return []api.Place{{Name: "/", Path: "/"}}, nil }

// Shares lists the folders that a computer shares.
func Shares(string) ([]api.Place, error) {
	return nil, worded.New(text.SharesNeedWindows)
}
