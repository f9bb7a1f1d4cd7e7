package prices

import (
	"time"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/pricerule"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// history is the lists of a table and of its earlier ones, oldest first.
type history []*list

func newHistory(source api.PriceTable) (history, error) {
	current, err := newList(source)
	if err != nil {
		return nil, err
	}
	var lists history
	for i, table := range source.Earlier {
		earlier, err := newList(table)
		if err != nil {
			return nil, worded.New(text.InEarlierTable, i+1, err)
		}
		if !pricerule.SameCurrency(table.Currency, source.Currency) {
			return nil, worded.New(text.CurrencyChanged, table.Currency, source.Currency)
		}
		lists = append(lists, earlier)
	}
	lists = append(lists, current)
	for i := 1; i < len(lists); i++ {
		if !lists[i].start.After(lists[i-1].start) {
			return nil, worded.New(text.TablesOutOfOrder)
		}
	}
	return lists, nil
}

// since is the list that applied at a time, and those after it.
func (h history) since(at time.Time) history {
	for len(h) > 1 && !at.Before(h[1].start) {
		h = h[1:]
	}
	return h
}
