package experiment

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// earlierRequest is a request that messages come back from.
type earlierRequest struct {
	ask.Restored
	ref          api.CallRef
	sessionBegan time.Time
}

// restored reads the earlier requests that messages are to come back from, oldest first: those of the session's
// ancestors, each of which began before its forks, and then its own.
func (l *Lab) restored(id string, wanted []api.Restoration) ([]ask.Restored, error) {
	var refs []api.CallRef
	byCall := map[api.CallRef][]int{}
	for _, piece := range wanted {
		ref := api.CallRef{ID: cmp.Or(piece.ID, id), Seq: piece.Seq}
		if byCall[ref] == nil {
			refs = append(refs, ref)
		}
		byCall[ref] = append(byCall[ref], piece.I)
	}
	var inherited, own []earlierRequest
	for _, ref := range refs {
		request, err := l.restoredFrom(ref, byCall[ref])
		if err != nil {
			return nil, err
		}
		if ref.ID == id {
			own = append(own, request)
		} else {
			inherited = append(inherited, request)
		}
	}
	slices.SortFunc(inherited, olderFirst)
	slices.SortFunc(own, olderFirst)
	var sources []ask.Restored
	for _, request := range slices.Concat(inherited, own) {
		sources = append(sources, request.Restored)
	}
	return sources, nil
}

func olderFirst(a, b earlierRequest) int {
	return cmp.Or(
		a.sessionBegan.Compare(b.sessionBegan),
		strings.Compare(a.ref.ID, b.ref.ID),
		cmp.Compare(a.ref.Seq, b.ref.Seq),
	)
}

// restoredFrom reads the messages of one earlier request. wanted has indexes among all of that request's pieces.
func (l *Lab) restoredFrom(ref api.CallRef, wanted []int) (source earlierRequest, err error) {
	s, err := l.library.Open(ref.ID)
	if err != nil {
		return source, err
	}
	defer s.Close()
	request, err := explain.RequestOf(s, ref.Seq)
	if err != nil {
		return source, err
	}
	source.ref = ref
	source.sessionBegan = s.Calls[0].At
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
