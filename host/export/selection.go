package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Why a selection gives nothing to export.
var (
	ErrNoneSelected = worded.New(text.NothingSelected)
	ErrNoneFound    = worded.New(text.SelectionNotFound)
)

// selected lists the entries that a request names, once each and in order. Indexes that name none are dropped.
func selected(in *session.Session, request *api.ExportRequest) (chosen document.Selection, err error) {
	total := in.Len()
	var spans [][2]int
	named := false
	add := func(first, last int) {
		if first < 0 || last < first {
			return
		}
		named = true
		spans = append(spans, [2]int{first, min(last, total-1)})
	}
	if request.All {
		add(0, total)
	}
	if request.Reply > 0 {
		named = true
		if index, found := in.ReplyEntry(request.Reply); found {
			add(index, index)
		}
	}
	for _, span := range request.Ranges {
		add(span[0], span[1])
	}
	r := rawjson.NewReader(string(request.Entries))
	for range r.Items() {
		raw := r.Raw()
		number, err := strconv.ParseFloat(strings.TrimSpace(cmp.Or(jsonstr.Unquote(raw), raw)), 64)
		if err == nil && number == float64(int(number)) {
			add(int(number), int(number))
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	next := 0
	for _, span := range spans {
		first := max(span[0], next)
		if first <= span[1] {
			next = span[1] + 1
			chosen.Add(document.Run{Item: document.Item{Index: first}, Count: next - first})
		}
	}
	switch {
	case !named:
		return chosen, ErrNoneSelected
	case chosen.Len() == 0:
		return chosen, ErrNoneFound
	}
	return chosen, nil
}
