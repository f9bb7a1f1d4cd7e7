package api

// FromNow is a From for a table that is posted. It stands for the moment at which the table is stored.
const FromNow = "now"

// PriceTable is what a million tokens cost, as stored in prices.json.
type PriceTable struct {
	Date     string `json:"date"`     // when the prices were read, as 2026-11-15
	Currency string `json:"currency"` // the sign or code that amounts are shown with
	// From is when the prices start to apply: an RFC 3339 time, or a date on the clock of Peak.
	// Without it they always have.
	From    string       `json:"from,omitempty"`
	Peak    PeakHours    `json:"peak"`
	Models  []ModelPrice `json:"models"`
	Earlier []PriceTable `json:"earlier,omitempty"` // the tables that applied before From, oldest first
}

// PeakHours is when the peak prices apply.
type PeakHours struct {
	UTCOffset float64  `json:"utcOffset"` // in hours, of the clock that the rest is read on
	Days      []string `json:"days"`      // "Mon" to "Sun"
	Hours     []string `json:"hours"`     // such as "09:00-12:00"
	Holidays  []string `json:"holidays"`  // dates without peak hours
}

// ModelPrice is the price of the models that are billed alike.
type ModelPrice struct {
	Names   []string    `json:"names"`            // a model, or provider/model, which wins
	Vendor  string      `json:"vendor,omitempty"` // limits the price to this vendor's own API
	OffPeak Rates       `json:"offPeak"`
	Peak    *Rates      `json:"peak,omitempty"`
	Above   []PriceTier `json:"above,omitempty"`
}

// PriceTier prices the whole of a call whose prompt has more than PromptTokens, at any hour.
type PriceTier struct {
	PromptTokens int `json:"promptTokens"`
	Rates
}

// Rates are prices per million tokens. Each but Written must be given.
type Rates struct {
	Cached   *float64 `json:"cached"`
	Uncached *float64 `json:"uncached"`
	Written  *float64 `json:"written,omitempty"` // of input that is written to the cache; Uncached if not given
	Output   *float64 `json:"output"`
}

// Prices is the reply of GET and POST prices.
type Prices struct {
	Reply
	Table   PriceTable   `json:"table"`
	Pending bool         `json:"pending,omitempty"` // Table's From is still to come
	Path    string       `json:"path"`
	Problem Problem      `json:"problem,omitzero"` // why the file cannot be used
	Presets []PriceTable `json:"presets"`          // DeepSeek's tables; the first applies without a file
	Catalog PriceTable   `json:"catalog"`          // other vendors' prices, for the models that Table does not name
	InUse   bool         `json:"catalogInUse"`     // false if Table's currency is not Catalog's
	Vendors []string     `json:"vendors"`          // what a price's Vendor can be
}
