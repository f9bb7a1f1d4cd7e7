package prices

import (
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Revise gives the table that results from new prices. Calls before their From keep the prices that they have in t.
// Without a From, the new prices apply to all calls. The Earlier of change is not read.
func (t *Table) Revise(change api.PriceTable, now time.Time) (*Table, error) {
	if change.From == api.FromNow {
		change.From = now.UTC().Format(time.RFC3339Nano)
	}
	next, err := newList(change)
	if err != nil {
		return nil, err
	}
	change.Earlier = nil
	for _, table := range append(slices.Clone(t.Earlier), t.PriceTable) {
		// A table with a fault has priced nothing, so there is nothing to keep of it.
		earlier, err := newList(table)
		if err == nil && earlier.start.Before(next.start) {
			change.Earlier = append(change.Earlier, earlier.source)
		}
	}
	// Saving the same prices again starts no new period.
	last := len(change.Earlier) - 1
	if last >= 0 && samePrices(change.Earlier[last], change) {
		change.From = change.Earlier[last].From
		change.Earlier = change.Earlier[:last]
	}
	return New(change)
}

func samePrices(a, b api.PriceTable) bool {
	return encode([]any{a.Currency, a.Peak, a.Models}) == encode([]any{b.Currency, b.Peak, b.Models})
}

// Save stores the table as the user's. The file keeps every other key that it has.
// A file that cannot be parsed was never shown in the form, so it is kept as prices.json.bak.
func (t *Table) Save(s *settings.Settings) error {
	var file jsonfile.Object
	var stored api.PriceTable
	if jsonfile.Read(Path(s), &stored) != nil || jsonfile.Read(Path(s), &file) != nil {
		err := os.Rename(Path(s), Path(s)+".bak")
		if err != nil {
			return err
		}
		stored = api.PriceTable{}
	}
	var entries []jsonfile.Object
	_ = json.Unmarshal([]byte(file.Get("models")), &entries) // there may be none
	models := make([]jsonfile.Object, len(t.Models))
	for i, model := range t.Models {
		old := slices.IndexFunc(stored.Models, func(old api.ModelPrice) bool {
			return slices.ContainsFunc(old.Names, func(name string) bool { return slices.Contains(model.Names, name) })
		})
		if old < 0 || old >= len(entries) {
			models[i] = object(model)
		} else {
			models[i] = update(entries[old], object(stored.Models[old]), object(model))
		}
	}
	file = update(file, object(stored), object(t.PriceTable))
	file.Set("models", encode(models))
	return jsonfile.Write(Path(s), file)
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // all came from JSON
	return string(encoded)
}

func object(value any) jsonfile.Object {
	var o jsonfile.Object
	_ = o.UnmarshalJSON([]byte(encode(value))) // all callers pass objects
	return o
}

// update changes a stored object from before to after, at every depth. before is what we read of it,
// so members that we do not know are in neither, and stay.
func update(stored, before, after jsonfile.Object) jsonfile.Object {
	updated := object(stored) // a copy, since two rows can come from one entry
	for _, key := range before.Keys() {
		if after.Get(key) == "" {
			updated.Delete(key)
		}
	}
	for _, key := range after.Keys() {
		value := after.Get(key)
		if value[0] == '{' {
			value = update(stored.Child(key), before.Child(key), after.Child(key)).String()
		}
		updated.Set(key, value)
	}
	return updated
}
