package prices

import (
	"math"
	"slices"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

const (
	catalogCurrency = "$"
	catalogDate     = "2027-01-04"
)

var catalogHistory = sync.OnceValue(func() history { return builtIn(Catalog()) })

// Catalog is the standard prices on Anthropic's, OpenAI's and Google's own APIs. docs/prices.md names the sources.
// DSH's pi-ai adapter has a catalog too, but hands none of its prices to plugins.
//
// An earlier table lists only the models whose price then differed.
func Catalog() api.PriceTable {
	flashOffer := gemini(0.075, 0.75, 3.75, "gemini-3.8-flash", "gemini-3.7-flash", "gemini-3.6-flash")
	table := dated("2027-01-01", slices.Concat(claudePrices(), gptPrices(), geminiPrices())...)
	table.Earlier = []api.PriceTable{
		dated("",
			flashOffer,
			gemini(0.10, 2, 10, "gemini-4-carbon", "gemini-4-argon"),
			// No price had been published for the time after this offer.
			dearerAbove272k(gptWithWrites(0.40, 4, 20, "gpt-5.6-sol")),
		),
		dated("2026-12-01", flashOffer),
	}
	return table
}

func dated(from string, models ...api.ModelPrice) api.PriceTable {
	return api.PriceTable{Date: catalogDate, Currency: catalogCurrency, From: from, Models: models}
}

// The figures below are cached input, uncached input and output.

func claudePrices() []api.ModelPrice {
	return []api.ModelPrice{
		claude(0.20, 8, 40, "claude-fable-5-2"),
		claude(0.25, 10, 50, "claude-fable-5-1"),
		claude(1, 10, 50, "claude-fable-5"),
		claude(0.20, 4, 20, "claude-opus-5-5"),
		claude(0.50, 5, 25, "claude-opus-5", "claude-opus-4-8", "claude-opus-4-7", "claude-opus-4-6",
			"claude-opus-4-5", "claude-opus-4-5-20251101"),
		claude(1.50, 15, 75, "claude-opus-4-1", "claude-opus-4-1-20250805"),
		claude(0.10, 2, 10, "claude-sonnet-5-5"),
		claude(0.20, 2, 10, "claude-sonnet-5"),
		claude(0.30, 3, 15, "claude-sonnet-4-6", "claude-sonnet-4-5", "claude-sonnet-4-5-20250929"),
		dearerAbove(100_000, 5, 5, claude(0.01, 0.10, 0.50, "claude-haiku-5-5")),
		claude(0.10, 1, 5, "claude-haiku-4-5", "claude-haiku-4-5-20251001"),
	}
}

func gptPrices() []api.ModelPrice {
	return []api.ModelPrice{
		dearerAbove272k(gptWithWrites(0.40, 8, 40, "gpt-6.2-astra")),
		dearerAbove272k(gptWithWrites(0.10, 2, 10, "gpt-6.2-sol", "gpt-6.1-sol")),
		dearerAbove272k(gptWithWrites(0.05, 1, 5, "gpt-6.1-terra")),
		dearerAbove272k(gptWithWrites(1, 10, 50, "gpt-6-astra")),
		dearerAbove272k(gptWithWrites(0.20, 2, 10, "gpt-6-sol")),
		dearerAbove272k(gptWithWrites(0.01, 0.10, 0.50, "gpt-6-luna")),
		dearerAbove272k(gptWithWrites(0.20, 2, 12, "gpt-5.6-terra")),
		dearerAbove272k(gptWithWrites(0.02, 0.20, 1.20, "gpt-5.6-luna")),
		dearerAbove272k(gpt(0.50, 5, 30, "gpt-5.5")),
		dearerAbove272k(gpt(0.25, 2.50, 15, "gpt-5.4")),
		gpt(0.075, 0.75, 4.50, "gpt-5.4-mini"),
		gpt(0.02, 0.20, 1.25, "gpt-5.4-nano"),
		gpt(0.175, 1.75, 14, "gpt-5.3-codex", "gpt-5.2"),
		gpt(0.125, 1.25, 10, "gpt-5.1", "gpt-5"),
		gpt(0.025, 0.25, 2, "gpt-5-mini"),
		gpt(0.005, 0.05, 0.40, "gpt-5-nano"),
		gpt(0.50, 2, 8, "gpt-4.1", "o3"),
		gpt(0.10, 0.40, 1.60, "gpt-4.1-mini"),
		gpt(0.025, 0.10, 0.40, "gpt-4.1-nano"),
		gpt(1.25, 2.50, 10, "gpt-4o"),
		gpt(0.075, 0.15, 0.60, "gpt-4o-mini"),
		gpt(0.275, 1.10, 4.40, "o4-mini"),
	}
}

func geminiPrices() []api.ModelPrice {
	return []api.ModelPrice{
		gemini(0.20, 4, 20, "gemini-4-carbon", "gemini-4-argon"),
		gemini(0.075, 1.50, 7.50, "gemini-4-hydrogen"),
		gemini(0.15, 1.50, 7.50, "gemini-3.8-flash", "gemini-3.7-flash", "gemini-3.6-flash"),
		gemini(0.15, 1.50, 9, "gemini-3.5-flash"),
		gemini(0.03, 0.30, 2.50, "gemini-3.5-flash-lite", "gemini-2.5-flash"),
		dearerAbove(200_000, 2, 1.5,
			gemini(0.20, 2, 12, "gemini-3.1-pro-preview", "gemini-3.1-pro-preview-customtools")),
		gemini(0.025, 0.25, 1.50, "gemini-3.1-flash-lite"),
		gemini(0.05, 0.50, 3, "gemini-3-flash-preview"),
		dearerAbove(200_000, 2, 1.5, gemini(0.125, 1.25, 10, "gemini-2.5-pro")),
		gemini(0.01, 0.10, 0.40, "gemini-2.5-flash-lite"),
	}
}

func claude(cached, uncached, output float64, names ...string) api.ModelPrice {
	return withWrites(listed(vendors.Anthropic, names, cached, uncached, output))
}

func gpt(cached, uncached, output float64, names ...string) api.ModelPrice {
	return listed(vendors.OpenAI, names, cached, uncached, output)
}

func gptWithWrites(cached, uncached, output float64, names ...string) api.ModelPrice {
	return withWrites(gpt(cached, uncached, output, names...))
}

func gemini(cached, uncached, output float64, names ...string) api.ModelPrice {
	return listed(vendors.Gemini, names, cached, uncached, output)
}

func listed(vendor vendors.Vendor, names []string, cached, uncached, output float64) api.ModelPrice {
	rates := api.Rates{Cached: &cached, Uncached: &uncached, Output: &output}
	return api.ModelPrice{Names: names, Vendor: string(vendor), OffPeak: rates}
}

// withWrites adds what both Anthropic and OpenAI charge for a write to their default, short-lived cache.
func withWrites(model api.ModelPrice) api.ModelPrice {
	model.OffPeak.Written = times(model.OffPeak.Uncached, 1.25)
	return model
}

func dearerAbove272k(model api.ModelPrice) api.ModelPrice { return dearerAbove(272_000, 2, 1.5, model) }

// dearerAbove adds a tier at multiples of the model's prices for input and for output.
func dearerAbove(promptTokens int, input, output float64, model api.ModelPrice) api.ModelPrice {
	model.Above = []api.PriceTier{{PromptTokens: promptTokens, Rates: scaled(model.OffPeak, input, output)}}
	return model
}

func scaled(rates api.Rates, input, output float64) api.Rates {
	return api.Rates{
		Cached:   times(rates.Cached, input),
		Uncached: times(rates.Uncached, input),
		Written:  times(rates.Written, input),
		Output:   times(rates.Output, output),
	}
}

// times rounds its product, which would otherwise be shown as 1.7999999999999998.
func times(price *float64, factor float64) *float64 {
	if price == nil {
		return nil
	}
	return new(math.Round(*price*factor*1e6) / 1e6)
}
