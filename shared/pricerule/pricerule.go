// Package pricerule reads the values of a price table as people write them, in English or Chinese.
// The form and the host both use it, so they accept the same and refuse in the same words.
package pricerule

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// MostPrice is the highest price of a million tokens.
const MostPrice = 1e9

// ValueError says how a value must be written.
type ValueError struct {
	Rule  text.Phrase // takes the value
	Value string
}

// In words the error in a language.
func (e *ValueError) In(l text.Lang) string {
	const longest = 40
	value := []rune(e.Value)
	return l.T(e.Rule, string(value[:min(len(value), longest)]))
}

func (e *ValueError) Error() string { return e.In(text.English) }

// plain turns what a Chinese input method types into ASCII, and each way to write "to" into a hyphen.
func plain(typed string) string {
	const fullWidthShift = '！' - '!'
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("~～〜–—−至到", r):
			return '-'
		case r == '。':
			return '.'
		case r >= '！' && r <= '～':
			return r - fullWidthShift
		}
		return r
	}, typed))
}

// Names splits a typed list at commas and spaces.
func Names(typed string) []string {
	return strings.Fields(strings.NewReplacer(",", " ", "，", " ", "、", " ", ";", " ", "；", " ").Replace(typed))
}

// Ranges is Names for a list whose items may have a hyphen, with or without spaces round it.
func Ranges(typed string) []string {
	spaced := strings.Join(Names(plain(typed)), " ")
	return strings.Fields(strings.NewReplacer(" - ", "-", " -", "-", "- ", "-").Replace(spaced))
}

// Number reads a decimal number from least to most.
func Number(typed string, least, most float64, rule text.Phrase) (float64, error) {
	value, err := strconv.ParseFloat(plain(typed), 64)
	if err == nil && value >= least && value <= most {
		return value, nil
	}
	return 0, &ValueError{rule, typed}
}

// Tokens reads a count above 0, such as 200,000.
func Tokens(typed string) (int, error) {
	count, err := strconv.Atoi(strings.Join(Ranges(typed), ""))
	if err != nil || count <= 0 {
		return 0, &ValueError{text.PricesNotCount, typed}
	}
	return count, nil
}

// Date reads a day such as 2027-01-01, 2027/1/1 or 2027年1月1日, and gives its start in a zone.
func Date(typed string, zone *time.Location) (time.Time, error) {
	dashed := strings.NewReplacer("年", "-", "月", "-", "日", "", "/", "-").Replace(plain(typed))
	day, err := time.ParseInLocation("2006-1-2", dashed, zone)
	if err != nil {
		return time.Time{}, &ValueError{text.PricesNotDate, typed}
	}
	return day, nil
}

// Start reads a Date or an RFC 3339 time.
func Start(typed string, zone *time.Location) (time.Time, error) {
	start, err := time.Parse(time.RFC3339, strings.TrimSpace(typed))
	if err != nil {
		return Date(typed, zone)
	}
	return start, nil
}

// currencies lists the spellings of each currency that has several, its sign first.
var currencies = [][]string{
	{"$", "US$", "USD", "＄", "美元", "美金"},
	{"¥", "￥", "CNY", "RMB", "元", "人民币"},
}

func signOf(currency string) string {
	for _, spellings := range currencies {
		if slices.Contains(spellings, strings.ToUpper(strings.TrimSpace(currency))) {
			return spellings[0]
		}
	}
	return strings.TrimSpace(currency)
}

// SameCurrency reports whether two spellings mean one currency.
func SameCurrency(a, b string) bool { return signOf(a) == signOf(b) }

// Currency gives what to put before an amount. A Chinese name becomes the sign, since it cannot stand there.
func Currency(typed string) (string, error) {
	const longest = 8
	currency := strings.TrimSpace(typed)
	length := utf8.RuneCountInString(currency)
	switch {
	case length == 0 || length > longest:
		return "", &ValueError{text.PricesNotCurrency, typed}
	case length < len(currency): // it is not ASCII
		return signOf(currency), nil
	}
	return currency, nil
}
