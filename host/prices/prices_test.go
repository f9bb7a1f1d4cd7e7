package prices_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestPeakHours(t *testing.T) {
	table := prices.Load(settings.New(t.TempDir()))
	for at, peak := range map[string]bool{
		"2026-11-16T00:59:59Z": false, "2026-11-16T01:00:00Z": true, "2026-11-16T04:00:00Z": false, "2026-11-16T09:59:00Z": true,
		"2026-11-15T02:00:00Z": false,                               // a Sunday
		"2026-10-01T02:00:00Z": false,                               // National Day
		"2026-10-07T02:00:00Z": false, "2026-10-08T02:00:00Z": true, // the end of its week off
		"2027-02-12T02:00:00Z": false, "2027-05-03T02:00:00Z": false, // Spring Festival and Labour Day
	} {
		when, _ := time.Parse(time.RFC3339, at)
		rate, known := table.Rate("deepseek-official", "deepseek-v4-pro", when, 0)
		if wanted := map[bool]float64{false: 0.66, true: 1.32}[peak] / 1e6; !known || rate.Peak != peak || rate.Uncached != wanted {
			t.Errorf("%s: %+v", at, rate)
		}
	}
	if _, known := table.Rate("deepseek-official", "deepseek-v4-pro", time.Time{}, 0); known {
		t.Error("a call at an unknown time has a price")
	}
}

func TestAProvidersOwnPriceWins(t *testing.T) {
	source := prices.Presets()[0]
	source.Models = append(source.Models, api.ModelPrice{Names: []string{"local/deepseek-flash"}, OffPeak: api.Rates{Cached: new(0.0), Uncached: new(0.0), Output: new(0.0)}})
	table, err := prices.New(source)
	if err != nil {
		t.Fatal(err)
	}
	if rate, known := table.Rate("local", "deepseek-flash", time.Now(), 0); !known || rate != (prices.Rate{}) {
		t.Errorf("%+v", rate)
	}
}

func TestBadTablesNameTheirFault(t *testing.T) {
	for fault, spoil := range map[string]func(*api.PriceTable){
		"date":                    func(p *api.PriceTable) { p.Date = "yesterday" },
		"currency":                func(p *api.PriceTable) { p.Currency = "" },
		"name":                    func(p *api.PriceTable) { p.Models[0].Names = nil },
		"two prices":              func(p *api.PriceTable) { p.Models[1].Names = p.Models[0].Names },
		"from 0":                  func(p *api.PriceTable) { p.Models[0].Peak.Output = new(-1.0) },
		"vendor":                  func(p *api.PriceTable) { p.Models[0].Vendor = "acme" },
		"1,000,000,000":           func(p *api.PriceTable) { p.Models[0].OffPeak.Written = new(-1.0) },
		"prompt size":             func(p *api.PriceTable) { p.Models[0].Above = []api.PriceTier{{Rates: p.Models[0].OffPeak}} },
		"an output price":         func(p *api.PriceTable) { p.Models[0].Above = []api.PriceTier{{PromptTokens: 9}} },
		"the start":               func(p *api.PriceTable) { p.From = "tomorrow" },
		"must be later":           func(p *api.PriceTable) { p.Earlier = prices.Presets()[:1] },
		"must apply to all calls": func(p *api.PriceTable) { p.Earlier = prices.Presets()[1:] },
		"earlier table 1":         func(p *api.PriceTable) { p.Earlier = []api.PriceTable{{}} },
		"offset":                  func(p *api.PriceTable) { p.Peak.UTCOffset = 99 },
		"peak day":                func(p *api.PriceTable) { p.Peak.Days = []string{"Someday"} },
		"peak hours":              func(p *api.PriceTable) { p.Peak.Hours = []string{"12:00-25:00"} },
		"holiday":                 func(p *api.PriceTable) { p.Peak.Holidays = []string{"2027-02-30"} },
	} {
		table := prices.Presets()[0]
		spoil(&table)
		if _, err := prices.New(table); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: %v", fault, err)
		}
	}
}

func TestABrokenFileLeavesCostsUnknown(t *testing.T) {
	s := settings.New(t.TempDir())
	if err := os.MkdirAll(filepath.Dir(prices.Path(s)), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(prices.Path(s), []byte(`{"date":`), 0o600); err != nil {
		t.Fatal(err)
	}
	table := prices.Load(s)
	if _, known := table.Rate("deepseek-official", "deepseek-flash", time.Now(), 0); known || !strings.Contains(table.Pricing().Problem.String(), "prices.json") {
		t.Errorf("known %v, %+v", known, table.Pricing())
	}
	if err := table.Save(s); err != nil {
		t.Fatal(err)
	}
	if kept, _ := os.ReadFile(prices.Path(s) + ".bak"); string(kept) != `{"date":` || prices.Load(s).Problem != nil {
		t.Errorf("saving kept %q", kept)
	}
}

func TestSavingKeepsUnknownKeys(t *testing.T) {
	s := settings.New(t.TempDir())
	rates := `{"cached":1,"uncached":1,"output":1,"unit":"kept"}`
	file := `{"note":"kept","date":"2027-01-01","currency":"$","peak":{"zone":"kept"},"models":[{"names":["a"],"comment":"deleted","offPeak":` + rates +
		`},{"names":["b"],"comment":"kept","offPeak":` + rates + `,"peak":` + rates + `}]}`
	if err := jsonfile.Write(prices.Path(s), json.RawMessage(file)); err != nil {
		t.Fatal(err)
	}
	table := prices.Load(s)
	table.Models = table.Models[1:]
	table.Models[0].Peak, table.Models[0].OffPeak.Output = nil, new(7.0)
	if err := table.Save(s); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(prices.Path(s))
	if strings.Count(string(saved), "kept") != 4 || strings.Contains(string(saved), "deleted") || !reflect.DeepEqual(prices.Load(s).PriceTable, table.PriceTable) {
		t.Errorf("saved %s", saved)
	}
}

func TestHoursPastMidnightBelongToTheDayBefore(t *testing.T) {
	source := prices.Presets()[0]
	source.Peak = api.PeakHours{Days: []string{"周一"}, Hours: []string{"22:00 - 02:00"}, Holidays: []string{"2026-11-23"}}
	table, err := prices.New(source)
	if err != nil {
		t.Fatal(err)
	}
	for at, peak := range map[string]bool{
		"2026-11-16 01:00:00": false, // a Monday, but Sunday's night
		"2026-11-16 22:00:00": true,
		"2026-11-17 01:59:00": true,
		"2026-11-17 02:00:00": false,
		"2026-11-24 01:00:00": false, // the night of the holiday
	} {
		when, _ := time.Parse(time.DateTime, at)
		rate, _ := table.Rate("deepseek-official", "deepseek-v4-pro", when, 0)
		if rate.Peak != peak {
			t.Errorf("%s: %+v", at, rate)
		}
	}
}
