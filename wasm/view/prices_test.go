package view_test

import (
	"fmt"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// openPrices opens the form over one call that had a million uncached tokens.
func openPrices(t *testing.T, provider, model, total string) *viewerTab {
	t.Helper()
	tab := newViewerTab(t)
	call := explainBilled(0, 1_000_000, dt.User("a"))
	call.Provider = provider
	call.Model = model
	tab.host.Session("s").Add(call)
	tab.openCalls("s").Want(total)
	tab.Find("Prices of 2026-11-15").Click()
	return tab
}

func (tab *viewerTab) typeLast(fields map[string]string) {
	for label, typed := range fields {
		all := tab.All(label)
		explainType(all[len(all)-1], typed)
	}
}

func TestPricesKeepWhatWasTypedUntilTheyAreSaved(t *testing.T) {
	tab := openPrices(t, "local", "mine", "1 call without a price")
	tab.Find("+ Add a model").Click()
	tab.typeLast(map[string]string{
		"Models": "mine", "Standard · Cached": "0", "Standard · Uncached": "two", "Standard · Output": "0",
	})
	tab.Find("Save").Click()
	tab.Want("“two” is not a number from 0")
	tab.typeLast(map[string]string{"Standard · Uncached": "2"})
	tab.All("+ Long prompts")[2].Click()
	tab.typeLast(map[string]string{
		"Prompt above": "200k", "Prompt above · Cached": "0", "Prompt above · Uncached": "3", "Prompt above · Output": "0",
	})
	tab.Find("Save").Click()
	tab.Want("“200k” is not a number of tokens.")
	tab.typeLast(map[string]string{"Prompt above": "200,000"})
	tab.Find("Save").Click()
	tab.Find(".rt-calls-totals").Want("$3.00")
}

func TestOlderCallsAreRepricedOnlyWhenAsked(t *testing.T) {
	tab := openPrices(t, "openai", "gpt-4o", "$2.50")
	tab.Find("Change the price of gpt-4o").Click()
	tab.typeLast(map[string]string{"Standard · Uncached": "7", "Standard · Output": "0"})
	tab.Find("Save").Click()
	tab.Find(".rt-calls-totals").Want("$2.50")

	tab.Find("Prices of 2026-11-15").Click()
	tab.Find("Calls since…").Click()
	tab.typeLast(map[string]string{"Start date": " "})
	tab.Find("Save").Click()
	tab.Want("Type the date from which the prices apply.")
	tab.Find("All calls").Click()
	tab.Find("Save").Click()
	tab.Find(".rt-calls-totals").Want("$7.00")
}

func TestAPriceTableIsTypedAndCorrectedInChinese(t *testing.T) {
	tab := openPrices(t, "openai", "gpt-4o", "$2.50")
	tab.page.SetLanguage("zh")
	tab.typeLast(map[string]string{"货币": "人民币", "高峰日": "周一、周八", "高峰时段": "09:00 - 12:00，22:00-02:00"})
	tab.Want("所有调用都会重新计价")
	tab.Find("保存").Click()
	days := tab.Find("高峰日")
	fault := tab.Find(".rt-prices-fault")
	fault.Want("“周八”不是星期")
	if len(tab.All(".rt-prices-fault")) != 1 || days.Props["aria-describedby"] != fault.Props["id"] {
		t.Errorf("the fault is not that of the days alone: %s", tab.Text())
	}
	tab.typeLast(map[string]string{"高峰日": "周一 至 周三"})
	tab.Find("保存").Click()
	stored := servertest.Get[api.Prices](tab.host, "prices").Table
	got := fmt.Sprint(stored.Currency, stored.Peak.Days, stored.Peak.Hours)
	if got != "¥[Mon Tue Wed] [09:00-12:00 22:00-02:00]" {
		t.Error(got)
	}
}
