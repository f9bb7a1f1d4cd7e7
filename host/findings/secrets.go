package findings

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// leak is one secret and one provider that it went to.
type leak struct{ secret, provider string }

// AddSecrets adds to findings which secrets went to which provider.
// It looks in one session or, if id is "", in those of a scope.
// It reads all of every session, so it runs only on request, and nothing of it is stored.
func (f *Finder) AddSecrets(ctx context.Context, found *api.Findings, id string, scope Scope, progress Progress) error {
	ids := []string{id}
	if id == "" {
		ids = nil
		err := f.newSummaryLoader().each(ctx, new(api.Coverage), progress, func(s *summary) {
			if scope.holds(s) {
				ids = append(ids, s.ID)
			}
		})
		if err != nil {
			return err
		}
	}
	search := secrets.New(f.library)
	earliest := map[leak]*api.Waste{}
	for n, id := range ids {
		progress(int64(n), int64(len(ids)))
		leaks, err := f.leaksOf(ctx, search, id)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			found.Unread = append(found.Unread, worded.Problemf(text.Because, id, err))
		}
		for key, sent := range leaks {
			if known := earliest[key]; known != nil {
				sent = slices.MinFunc([]*api.Waste{known, sent}, sentFirst)
				sent.Sessions = known.Sessions + 1
			}
			earliest[key] = sent
		}
	}
	for _, sent := range slices.SortedFunc(maps.Values(earliest), sentFirst) {
		sent.Advice = jsonstr.String(wording.Finding(text.English, sent, ""))
		found.Findings = append(found.Findings, *sent)
	}
	found.SecretsSought = true
	return nil
}

func sentFirst(a, b *api.Waste) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Provider, b.Provider))
}

func (f *Finder) leaksOf(ctx context.Context, search *secrets.Finder, id string) (map[leak]*api.Waste, error) {
	s, err := f.library.Open(id)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	masker, err := search.For(ctx, s, mask.Options{}, nil)
	if err != nil {
		return nil, err
	}
	leaks := map[leak]*api.Waste{}
	held := map[*dump.Object][]api.Finding{}
	forwards := s.Forwards()
	for i, call := range s.Calls {
		if _, passedOn := forwards[i]; passedOn || ctx.Err() != nil {
			continue
		}
		from := 0
		if i > 0 && s.Calls[i-1].Provider == call.Provider { // the provider has had the kept messages already
			from = call.Kept
		}
		for _, object := range append(call.Messages(from), call.System, call.Tools) {
			if _, searched := held[object]; !searched {
				held[object] = certainSecrets(s, object, masker)
			}
			for _, secret := range held[object] {
				if key := (leak{secret.ID, call.Provider}); leaks[key] == nil {
					leaks[key] = &api.Waste{
						Kind: api.FindSecretSent, Subject: nameOf(secret, masker), Provider: call.Provider, At: call.At,
						Count: 1, Sessions: 1, Evidence: api.CallRef{ID: id, Seq: call.Seq},
					}
				}
			}
		}
	}
	return leaks, nil
}

// certainSecrets leaves out what is only suspect, and personal data, which cannot be rotated.
func certainSecrets(s *session.Session, object *dump.Object, masker *mask.Masker) []api.Finding {
	raw, _ := s.Read(object) // one that cannot be read shows none
	if raw == "" || masker.MaskJSON(raw).String() == raw {
		return nil
	}
	counting := masker.Clone()
	counting.MaskJSON(raw)
	return slices.DeleteFunc(counting.Report().Findings, func(secret api.Finding) bool {
		return secret.Doubtful || secret.Count == 0 || secret.Why == api.WhyPersonal || secret.Why == api.WhyContact
	})
}

// nameOf tells a secret by its kind and by what labels it. Unlike a masking hint, it has no part of the value.
func nameOf(secret api.Finding, masker *mask.Masker) jsonstr.String {
	return jsonstr.String(wording.Dotted(secret.Kind, masker.MaskTitle(secret.Label).String()))
}
