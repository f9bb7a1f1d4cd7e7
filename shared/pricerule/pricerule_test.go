package pricerule_test

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// reads checks what each typed value is read as. "" stands for a refusal.
func reads[T any](t *testing.T, read func(string) (T, error), cases map[string]string) {
	t.Helper()
	for typed, want := range cases {
		value, err := read(typed)
		got := fmt.Sprint(value)
		if err != nil {
			got = ""
		}
		if got != want {
			t.Errorf("%q is read as %q (%v), want %q", typed, got, err, want)
		}
	}
}

func TestValuesAreReadInEitherLanguage(t *testing.T) {
	reads(t, pricerule.Currency, map[string]string{"人民币": "¥", "美元": "$", " CNY ": "CNY", "€": "€", " ": ""})
	reads(t, pricerule.Days, map[string]string{
		"周一": "[Monday]", "星期天": "[Sunday]", "friday": "[Friday]", "周六至周一": "[Saturday Sunday Monday]",
		"周八": "", "Mon-": "", "": "",
	})
	reads(t, pricerule.ReadHours, map[string]string{
		"09:00 - 12:00": "{540 720}", "22:00-02:00": "{1320 1560}", "9：00～24：00": "{540 1440}", "22:00-00:00": "{1320 1440}",
		"09:00-09:00": "", "09:00": "", "24:00-01:00": "", "09:00-25:00": "",
	})
	reads(t, pricerule.Tokens, map[string]string{"200,000": "200000", "２００": "200", "0": "", "200k": ""})
	reads(t, func(typed string) (string, error) {
		day, err := pricerule.Date(typed, time.UTC)
		return day.Format(time.DateOnly), err
	}, map[string]string{"2027年1月2日": "2027-01-02", "2027/1/2": "2027-01-02", "2027-02-30": ""})
	reads(t, func(typed string) (float64, error) {
		return pricerule.Number(typed, 0, pricerule.MostPrice, text.PricesNotNumber)
	}, map[string]string{"０。５": "0.5", "NaN": "", "Inf": "", "-1": ""})
	reads(t, func(typed string) ([]string, error) { return pricerule.Ranges(typed), nil },
		map[string]string{"09:00  -  12:00，14:00 至 18:00": "[09:00-12:00 14:00-18:00]"})
}

func TestAnyHoursThatAreReadLastUpToADay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringMatching(`[0-2]?\d[:：][0-6]0 ?[-～至] ?[0-2]?\d:[0-6]0`).Draw(t, "hours")
		hours, err := pricerule.ReadHours(typed)
		length := hours.To - hours.From
		if err == nil && (length <= 0 || length > pricerule.DayMinutes) {
			t.Fatalf("%+v", hours)
		}
	})
}
