package explain

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// notOptions are the fields that are shown as parts, or that are DSH's own bookkeeping.
var notOptions = []string{"system", "tools", "toolHistory", "sessionId", "signal"}

func optionsOf(fields []dump.Field) []dump.Field {
	return slices.DeleteFunc(fields, func(field dump.Field) bool { return slices.Contains(notOptions, field.Key) })
}

func optionValue(raw string) jsonstr.String {
	const most = 500
	if len(raw) > most {
		raw = jsonstr.Cut(raw, most) + "…"
	}
	return jsonstr.String(raw)
}

// Seen lists every part of the call at position i, with its share of the tokens.
func (s *Session) Seen(i int) *api.Seen {
	request := s.Parts(s.Calls[i])
	pieces := make([]api.Piece, request.Len())
	images := make([]int, request.Len())
	parallel.For(len(pieces), func(n int) {
		content := request.Load(n)
		pieces[n] = PieceOf(content)
		images[n] = session.ImageTokens(&content.Message)
	})
	seen := &api.Seen{Reply: api.Success, Options: []api.Option{}, Pieces: pieces[:request.Sent()], Total: request.Sent()}
	if len(pieces) > seen.Total {
		seen.Answer = &pieces[seen.Total]
	}
	fields, err := s.Fields(s.Calls[i])
	if err != nil {
		seen.Damage = worded.Problem(err)
	}
	for _, field := range optionsOf(fields) {
		seen.Options = append(seen.Options, api.Option{Name: field.Key, Value: optionValue(field.Raw)})
	}
	if before := s.Previous(i); before >= 0 && s.Accounts[i].Purpose == api.PurposeChat {
		held := session.Hashes(layOut(s.Session, s.Calls[before]).objects(0))
		for n := range seen.Pieces {
			object := request.Entry(n).Object
			seen.Pieces[n].New = object != nil && !held[object.Hash]
		}
	}
	for _, piece := range seen.Pieces {
		seen.Damage = cmp.Or(seen.Damage, piece.Damage)
	}
	apportion(seen, s.Accounts[i].Tokens, s.countImages(i, request, seen.Pieces, images))
	seen.Kinds = sharesByKind(seen.Pieces)
	return seen
}
