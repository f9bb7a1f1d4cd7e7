package experiment

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// restored reads the earlier requests that messages are to come back from: those of other sessions, which are
// its ancestors, and then its own in the order that they were made.
func (l *Lab) restored(id string, wanted []api.Restoration) ([]ask.Restored, error) {
	byCall := map[api.CallRef][]int{}
	for _, piece := range wanted {
		ref := api.CallRef{ID: cmp.Or(piece.ID, id), Seq: piece.Seq}
		byCall[ref] = append(byCall[ref], piece.I)
	}
	ancestorsFirst := func(a, b api.CallRef) int {
		switch {
		case a.ID == b.ID:
			return cmp.Compare(a.Seq, b.Seq)
		case a.ID == id:
			return 1
		case b.ID == id:
			return -1
		default:
			return strings.Compare(a.ID, b.ID)
		}
	}
	var sources []ask.Restored
	for _, ref := range slices.SortedFunc(maps.Keys(byCall), ancestorsFirst) {
		source, err := l.restoredFrom(ref, byCall[ref])
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// restoredFrom reads the messages of one earlier request. wanted has indexes among all of that request's pieces.
func (l *Lab) restoredFrom(ref api.CallRef, wanted []int) (source ask.Restored, err error) {
	s, err := l.library.Open(ref.ID)
	if err != nil {
		return source, err
	}
	defer s.Close()
	request, err := explain.RequestOf(s, ref.Seq)
	if err != nil {
		return source, err
	}
	for i := range request.Len() {
		content := request.LoadBody(i)
		isMessage := content.Kind != api.KindSystem && content.Kind != api.KindTools && len(content.Message.Blocks) > 0
		switch {
		case content.Damage.Exists():
			return source, worded.Refuse(api.AskDamaged, text.RestoreFromDamaged, ref.Seq)
		case isMessage && slices.Contains(wanted, i):
			source.Wanted = append(source.Wanted, len(source.Messages))
			wanted = slices.DeleteFunc(wanted, func(other int) bool { return other == i })
		}
		if isMessage || content.Kind == api.KindTool {
			source.Messages = append(source.Messages, content.Raw)
		}
	}
	if len(wanted) > 0 {
		return source, invalid(text.NothingToRestore, ref.Seq, wanted[0])
	}
	return source, nil
}
