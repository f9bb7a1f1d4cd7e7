package view

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// clockTime is the time of a call, to the second. Like all times here, it is in the browser's time zone.
func clockTime(at time.Time) string {
	if at.IsZero() {
		return wording.Unknown
	}
	return at.Local().Format("01-02 15:04:05")
}

func dateAndTime(at time.Time) string {
	if at.IsZero() {
		return wording.Unknown
	}
	return at.Local().Format("2006-01-02 15:04")
}
