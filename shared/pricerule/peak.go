package pricerule

import (
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// MostOffset is how many hours a clock can be from UTC.
const MostOffset = 14

// DayMinutes is the length of a day.
const DayMinutes = 24 * 60

var chineseDays = []string{"日", "一", "二", "三", "四", "五", "六"}

// DayName is the short name of a day. A table stores the English one.
func DayName(l text.Lang, day time.Weekday) string {
	if l == text.Chinese {
		return "周" + chineseDays[day]
	}
	return day.String()[:3]
}

// Days reads a day, such as Mon or 周一, or a range of days, such as Mon-Fri.
func Days(typed string) ([]time.Weekday, error) {
	first, last, isRange := strings.Cut(plain(typed), "-")
	if !isRange {
		last = first
	}
	from, to := weekday(first), weekday(last)
	if from < 0 || to < 0 {
		return nil, &ValueError{text.PricesNotDay, typed}
	}
	days := []time.Weekday{from}
	for day := from; day != to; {
		day = (day + 1) % 7
		days = append(days, day)
	}
	return days, nil
}

// weekday is -1 for what names no day.
func weekday(name string) time.Weekday {
	name = strings.TrimSpace(name)
	for _, week := range []string{"周", "星期", "礼拜"} {
		number, found := strings.CutPrefix(name, week)
		if found {
			return time.Weekday(slices.Index(chineseDays, strings.Replace(number, "天", "日", 1)))
		}
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if strings.EqualFold(name, day.String()) || strings.EqualFold(name, DayName(text.English, day)) {
			return day
		}
	}
	return -1
}

// Hours is a span in minutes from the start of a day. One that runs past midnight ends after DayMinutes.
type Hours struct{ From, To int }

// ReadHours reads a span such as 09:00-12:00 or 22:00-02:00.
func ReadHours(typed string) (Hours, error) {
	start, end, _ := strings.Cut(plain(typed), "-")
	from, to := minuteOfDay(start), minuteOfDay(end)
	if from < 0 || from == DayMinutes || to < 0 || to == from {
		return Hours{}, &ValueError{text.PricesNotHours, typed}
	}
	if to < from {
		to += DayMinutes
	}
	return Hours{from, to}, nil
}

// Holds reports whether the span includes a minute.
func (h Hours) Holds(minute int) bool { return h.From <= minute && minute < h.To }

// minuteOfDay is -1 for what is no time of day.
func minuteOfDay(clock string) int {
	clock = strings.TrimSpace(clock)
	if clock == "24:00" {
		return DayMinutes
	}
	at, err := time.Parse("15:04", clock)
	if err != nil {
		return -1
	}
	return at.Hour()*60 + at.Minute()
}
