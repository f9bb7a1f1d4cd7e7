package explain

import (
	"math"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// countImages replaces the guess at each part's images with what the provider's count grew by when they came,
// less the text that came with them. guessed has the guess for each part. It returns the tokens that are now known.
func (s *Session) countImages(i int, request *session.Session, pieces []api.Piece, guessed []int) (known []int) {
	known = make([]int, len(pieces))
	parts := map[*dump.Object]int{}
	for n := range pieces {
		if guessed[n] > 0 {
			parts[request.Entry(n).Object] = n
		}
	}
	sameRoute := func(a, b *api.Call) bool { return a.Provider == b.Provider && a.Model == b.Model }
	for later := i; later >= 0 && len(parts) > 0; later-- {
		call := &s.Accounts[later]
		if !onlyGrew(call) || !sameRoute(call, &s.Accounts[i]) {
			continue
		}
		arrived := s.imagesAdded(later, parts)
		if len(arrived.parts) == 0 {
			continue
		}
		guess := 0
		for _, n := range arrived.parts {
			guess += guessed[n]
		}
		for _, n := range arrived.parts {
			known[n] = max(arrived.tokens*guessed[n]/guess, 1)
			pieces[n].Tokens += known[n] - guessed[n]
			delete(parts, request.Entry(n).Object)
		}
	}
	return known
}

// onlyGrew reports whether a counted call just adds to one of its own session.
func onlyGrew(call *api.Call) bool {
	cache := call.Cache
	return call.Tokens != nil && cache != nil && cache.Against > 0 && cache.AgainstID == "" &&
		(cache.Verdict == api.VerdictIntact || cache.Verdict == api.VerdictProvider)
}

// arrival is the images that one call brought.
type arrival struct {
	parts  []int // that hold them
	tokens int   // by which the prompt grew, less the text
}

func (s *Session) imagesAdded(i int, parts map[*dump.Object]int) (arrived arrival) {
	before := i - 1
	for before >= 0 && s.Calls[before].Seq != s.Accounts[i].Cache.Against {
		before--
	}
	if before < 0 || s.Accounts[before].Tokens == nil {
		return arrived
	}
	added := s.Calls[i].Messages(s.Between(before, i).New)
	for _, object := range added {
		if n, ok := parts[object]; ok {
			arrived.parts = append(arrived.parts, n)
		}
	}
	if len(arrived.parts) == 0 {
		return arrived
	}
	arrived.tokens = s.Accounts[i].Tokens.Prompt() - s.Accounts[before].Tokens.Prompt()
	for _, object := range added {
		m, _ := session.Parse(s.Dump, object) // one that cannot be read has no text
		arrived.tokens -= session.TextTokens(m.Text("\n", true))
	}
	return arrived
}

// apportion scales the parts' estimates to the provider's count, apart from the tokens in each that are known.
// Estimates that are far from the count stay as they are: the provider then read something other than these parts.
func apportion(seen *api.Seen, counted *api.Tokens, known []int) {
	estimated, fixed := 0, 0
	for n, piece := range seen.Pieces {
		estimated += piece.Tokens - known[n]
		fixed += known[n]
	}
	target := estimated
	if counted != nil && !seen.Damage.Exists() { // with a part missing, the others must not be given its tokens
		seen.Reported = counted.Prompt()
		seen.Counted = near(estimated, seen.Reported-fixed)
	}
	if seen.Counted {
		target = seen.Reported - fixed
	}
	seen.Tokens = target + fixed

	before, given := 0, 0
	for n := range seen.Pieces {
		piece := &seen.Pieces[n]
		before += piece.Tokens - known[n]
		// Rounding the running sum makes the parts add up to the whole.
		sum := int(math.Round(float64(before) / float64(max(estimated, 1)) * float64(target)))
		piece.Tokens = sum - given + known[n]
		piece.Share = float64(piece.Tokens) / float64(max(seen.Tokens, 1))
		given = sum
	}
}

// near allows for what tokenizers differ by, and for a template's own few words.
func near(estimate, count int) bool {
	const ratio, template = 1.5, 100
	return count >= 0 && float64(max(estimate, count)) <= ratio*float64(min(estimate, count))+template
}

func sharesByKind(pieces []api.Piece) []api.KindShare {
	shares := []api.KindShare{}
	for _, kind := range api.Kinds {
		sum := api.KindShare{Kind: kind}
		for i := range pieces {
			if piece := &pieces[i]; piece.Kind == kind {
				sum.Count++
				sum.Tokens += piece.Tokens
				sum.Share += piece.Share
			}
		}
		if sum.Count > 0 {
			shares = append(shares, sum)
		}
	}
	return shares
}
