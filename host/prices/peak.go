package prices

import (
	"math"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// schedule tells peak hours from the others.
type schedule struct {
	zone     *time.Location
	days     [7]bool
	hours    []pricerule.Hours
	holidays map[date]bool
}

type date struct{ year, dayOfYear int }

func dateOf(t time.Time) date { return date{t.Year(), t.YearDay()} }

func newSchedule(peak api.PeakHours) (*schedule, error) {
	if math.Abs(peak.UTCOffset) > pricerule.MostOffset {
		return nil, worded.New(text.BadUTCOffset)
	}
	s := &schedule{zone: time.FixedZone("", int(peak.UTCOffset*3600)), holidays: map[date]bool{}}
	for _, name := range peak.Days {
		days, err := pricerule.Days(name)
		if err != nil {
			return nil, worded.New(text.InPeakDay, err)
		}
		for _, day := range days {
			s.days[day] = true
		}
	}
	for _, span := range peak.Hours {
		hours, err := pricerule.ReadHours(span)
		if err != nil {
			return nil, worded.New(text.InPeakHours, err)
		}
		s.hours = append(s.hours, hours)
	}
	for _, holiday := range peak.Holidays {
		day, err := pricerule.Date(holiday, s.zone)
		if err != nil {
			return nil, worded.New(text.InHoliday, err)
		}
		s.holidays[dateOf(day)] = true
	}
	return s, nil
}

// isPeak counts hours that run past midnight to the day on which they began.
func (s *schedule) isPeak(at time.Time) bool {
	at = at.In(s.zone)
	minute := at.Hour()*60 + at.Minute()
	return s.isPeakOf(at, minute) || s.isPeakOf(at.Add(-24*time.Hour), minute+pricerule.DayMinutes)
}

func (s *schedule) isPeakOf(day time.Time, minute int) bool {
	inHours := slices.ContainsFunc(s.hours, func(hours pricerule.Hours) bool { return hours.Holds(minute) })
	return inHours && s.days[day.Weekday()] && !s.holidays[dateOf(day)]
}
