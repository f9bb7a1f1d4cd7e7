// Package wording puts calls, costs and findings into words, for the page, the command line and reports alike.
package wording

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Unknown stands in a table for a figure that is not known, which is not zero.
const Unknown = "–"

// leastMoney is the smallest amount that is shown as a figure. One below it is shown as a bound.
const leastMoney = 0.0001

// Money words an amount with enough decimals for one cheap call.
func Money(amount *float64, currency string) string {
	if amount == nil {
		return Unknown
	}
	if strings.TrimRightFunc(currency, unicode.IsLetter) != currency {
		currency += " "
	}
	switch {
	case *amount == 0:
		return currency + "0"
	case *amount < leastMoney:
		return "<" + currency + "0.0001"
	case *amount < 1:
		return fmt.Sprintf("%s%.4f", currency, *amount)
	default:
		return fmt.Sprintf("%s%.2f", currency, *amount)
	}
}

// TotalCost is unknown if no call has a cost, and a lower bound if some with tokens have no price.
func TotalCost(totals *api.CallTotals, currency string) string {
	cost := partialSum(totals, totals.Cost, currency)
	if cost == Unknown && totals.Experiments.Cost > 0 {
		return "≥ " + Money(&totals.Cost, currency)
	}
	return cost
}

// Experiments says how much of a total cost went on experiments, or is "".
func Experiments(l text.Lang, totals *api.CallTotals, currency string) string {
	switch spent := totals.Experiments; {
	case spent.Calls == 0:
		return ""
	case spent.Uncounted == spent.Calls:
		return l.T(text.AskSpent, spent.Calls, Unknown)
	case spent.Uncounted > 0:
		return l.T(text.AskSpent, spent.Calls, "≥ "+Money(&spent.Cost, currency))
	default:
		return l.T(text.AskSpent, spent.Calls, Money(&spent.Cost, currency))
	}
}

// TotalLoss is what the misses cost, or their tokens where no call has a price.
func TotalLoss(l text.Lang, totals *api.CallTotals, currency string) string {
	if totals.LostTokens == 0 && totals.CacheCounted == 0 {
		return Unknown
	}
	if totals.LostTokens > 0 && totals.LostCost == 0 {
		return l.T(text.CallsTokenCount, totals.LostTokens)
	}
	return partialSum(totals, totals.LostCost, currency)
}

func partialSum(totals *api.CallTotals, sum float64, currency string) string {
	switch {
	case totals.Uncounted+totals.Unpriced == totals.Calls && sum == 0:
		return Unknown
	case totals.Unpriced > 0:
		return "≥ " + Money(&sum, currency)
	default:
		return Money(&sum, currency)
	}
}

// LeftOut says which calls a total cost does not cover, or is "".
func LeftOut(l text.Lang, totals *api.CallTotals) string {
	var gaps []string
	if totals.Unpriced > 0 {
		gaps = append(gaps, l.T(text.CallsUnpriced, totals.Unpriced))
	}
	if totals.Uncounted > 0 {
		gaps = append(gaps, l.T(text.CallsUncounted, totals.Uncounted))
	}
	if totals.Searches > 0 {
		gaps = append(gaps, l.T(text.CallsSearches, totals.Searches))
	}
	if gaps == nil {
		return ""
	}
	return l.T(text.CallsLeftOut, strings.Join(gaps, l.T(text.Phrase{"; ", "；"})))
}

// Count words a number of tokens.
func Count(count *int) string {
	if count == nil {
		return Unknown
	}
	return text.Number(*count)
}

// Percent words a share from 0 to 1.
func Percent(share float64) string {
	if share > 0 && share < 0.001 {
		return "<0.1%"
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

// HitRate is the share of all prompt tokens that came from the cache.
func HitRate(totals *api.CallTotals) string {
	if totals.CacheCounted == 0 || totals.Cached+totals.Uncached == 0 {
		return Unknown
	}
	return Percent(float64(totals.Cached) / float64(totals.Cached+totals.Uncached))
}

// Duration words milliseconds in the units that suit them.
func Duration(ms *float64) string {
	if ms == nil {
		return Unknown
	}
	switch seconds := int(math.Round(*ms / 1000)); {
	case *ms < 999.5:
		return fmt.Sprintf("%.0f ms", *ms)
	case seconds < 60:
		return fmt.Sprintf("%.1f s", *ms/1000)
	case seconds < 3600:
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	case seconds < 48*3600:
		return fmt.Sprintf("%d h %d min", seconds/3600, seconds/60%60)
	default:
		return fmt.Sprintf("%d d %d h", seconds/86400, seconds/3600%24)
	}
}
