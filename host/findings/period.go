package findings

import (
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a reader's time zone may be one that this machine has no file for

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Period is a run of the reader's days. A zero end is open.
type Period struct {
	Since, Until time.Time // Until is the first moment after it
	Zone         *time.Location
}

// ParsePeriod reads the ends of a period in a time zone, which is the machine's if it is "".
// An end is a date, which is part of the period; a number of days such as 7d, of which today is the last; or a moment.
func ParsePeriod(since, until, zone string, now time.Time) (p Period, err error) {
	p.Zone = time.Local
	if zone != "" {
		p.Zone, err = time.LoadLocation(zone)
		if err != nil {
			return p, worded.New(text.BadZone, zone)
		}
	}
	now = now.In(p.Zone)
	p.Since, _, err = parseEnd("since", since, now)
	if err != nil {
		return p, err
	}
	_, p.Until, err = parseEnd("until", until, now)
	if err != nil {
		return p, err
	}
	if !p.Until.IsZero() && !p.Until.After(p.Since) {
		return p, worded.New(text.PeriodBackwards, until, since)
	}
	return p, nil
}

// parseEnd gives the start and the end of the day that a text names.
func parseEnd(name, typed string, now time.Time) (start, end time.Time, err error) {
	const mostDays = 36500
	if typed == "" {
		return start, end, nil
	}
	moment, err := time.Parse(time.RFC3339, typed)
	if err == nil {
		return moment, moment, nil
	}
	start, err = time.ParseInLocation(time.DateOnly, typed, now.Location())
	digits, inDays := strings.CutSuffix(typed, "d")
	days, _ := strconv.Atoi(digits)
	if inDays && days >= 1 && days <= mostDays {
		start = midnight(now).AddDate(0, 0, 1-days)
	} else if err != nil {
		return start, end, worded.New(text.BadDay, name, typed)
	}
	return start, start.AddDate(0, 0, 1), nil
}

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}

func (p Period) holds(at time.Time) bool {
	return !at.Before(p.Since) && (p.Until.IsZero() || at.Before(p.Until))
}

// previous is the period of as many days that ends where p starts. An open one runs to the end of today.
func (p Period) previous(now time.Time) Period {
	end := p.Until
	if end.IsZero() {
		end = midnight(now.In(p.Zone)).AddDate(0, 0, 1)
	}
	days := int(end.Sub(p.Since).Round(24*time.Hour).Hours() / 24)
	return Period{p.Since.In(p.Zone).AddDate(0, 0, -max(days, 1)), p.Since, p.Zone}
}
